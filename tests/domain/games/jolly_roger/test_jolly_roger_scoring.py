from decklog.domain.games.jolly_roger import GAME
from decklog.domain.games.jolly_roger.state import Ship, State

NORTH, SOUTH = 0, 1


def ending(north="", south="", **captains):
    """The outcome, given each seat's treasure and each held ship's captain."""
    ships = tuple(Ship(colour, captain=captains.get(colour)) for colour in ("red", "blue", "yellow", "green"))
    treasures = (tuple(north.split()), tuple(south.split()))
    return GAME.outcome(State(False, round=8, phase="over", ships=ships, treasures=treasures))


def test_a_seat_scores_its_ships_and_its_boarded_tiles():
    assert ending("blue4 red2", "green5", red=NORTH, green=NORTH, blue=SOUTH).scores == (18, 12)


def test_the_higher_total_wins():
    assert ending(south="green5 green5", red=NORTH).winners == (SOUTH,)


def test_with_equal_totals_the_most_valuable_ship_wins():
    outcome = ending(red=SOUTH, green=SOUTH, blue=NORTH, yellow=NORTH)
    assert (outcome.scores, outcome.winners) == ((12, 12), (SOUTH,))


def test_a_ship_that_nobody_holds_breaks_no_tie():
    assert ending(south="red2", blue=NORTH, yellow=SOUTH).winners == (NORTH,)


def test_equal_totals_without_a_ship_draw():
    assert ending("red2", "blue2").winners == ()
