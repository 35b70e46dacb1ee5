from random import Random

from decklog.domain.bots.bot import BOTS, next_move
from decklog.domain.games.jolly_roger import GAME
from decklog.domain.games.jolly_roger.state import Ship, State

FLEET = (
    Ship("red", strengths=(4, 4)),
    Ship("blue", strengths=(0, 12), captain=1),
    Ship("yellow", strengths=(0, 12), captain=1),
    Ship("green", strengths=(12, 0), captain=0),
)
SETTLED = (Ship("red", strengths=(12, 0), captain=0), *FLEET[1:])


def choice(phase, bot="heuristic", splitter=1, ships=FLEET, **tiles):
    state = State(False, round=8, phase=phase, splitter=splitter, ships=ships, **tiles)
    return str(next_move(GAME, state, {0: BOTS[bot]}, Random(1))[1])


def test_a_safe_ship_is_boarded_unless_a_close_one_is_worth_more():
    assert choice("playing", hands=(("green5",), ())) == "parrot green5 red"
    assert choice("playing", ships=SETTLED, hands=(("green5",), ())) == "board green5"


def test_a_tile_for_a_lost_ship_is_a_parrot_at_a_close_one():
    assert choice("playing", hands=(("blue2",), ())) == "parrot blue2 red"


def test_the_picker_takes_the_group_that_wins_the_red_ship():
    assert choice("picking", groups=(("green1",), ("blue1", "red2", "red3", "yellow1"))) == "pick 2"


def test_the_splitter_parts_the_two_best_tiles():
    split = choice("splitting", splitter=0, ships=SETTLED, offer=("blue4", "blue5", "green1", "red1", "yellow1"))
    assert [group.count("blue") for group in split.split("/")] == [1, 1]


def test_the_search_sees_that_a_parrot_would_be_overtaken():
    assert choice("playing", hands=(("green2",), ("red5",))) == "parrot green2 red"
    assert choice("playing", "search", hands=(("green2",), ("red5",))) == "board green2"
