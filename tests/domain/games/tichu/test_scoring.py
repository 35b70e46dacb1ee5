import pytest

from decklog.domain.games.tichu import GAME
from decklog.domain.games.tichu.cards import DECK, points
from decklog.domain.rules.game import Outcome
from support.tichu import DEAL, EAST, NORTH, SOUTH, WEST, passes, playing

NO = "decline"


def double_win(**fields):
    return playing("5g", south="Kb", **fields).then("North: play 5g", "East: pass", "South: play Kb")


def two_left(north, west, **fields):
    """East went out first and South second."""
    return playing(north, "", "", west, out=(EAST, SOUTH), **fields)


def level_hand(**fields):
    return two_left("2g", "3r", **fields).then("North: play 2g")


def test_the_cards_are_worth_100_in_all():
    assert [points([card]) for card in ("5g", "Tk", "Kb", "Ar", "dragon", "phoenix")] == [5, 10, 10, 0, 25, -25]
    assert points(DECK) == 100


def test_a_double_win_ends_the_hand_with_200_and_no_card_points():
    assert double_win().result.points == (200, 0)
    assert double_win().awaited == []


def test_the_dragon_is_not_given_away_after_a_double_win():
    assert playing("dragon", south="", out=(SOUTH,)).then("North: play dragon").result.points == (200, 0)


def test_the_third_seat_out_takes_the_open_trick_without_collecting():
    assert two_left("Kg", "5r 2r", turn=WEST).then("West: play 5r", "North: play Kg").result.points == (15, 0)


def test_the_last_seats_hand_goes_to_its_opponents():
    assert two_left("2g", "Kr 5r").then("North: play 2g").result.points == (15, 0)


def test_the_last_seats_tricks_go_to_the_seat_that_went_out_first():
    table = two_left("Kg 2g 3g", "4r").then("North: play Kg", *passes("West"), "North: collect")
    assert table.then("North: play 2g", "West: play 4r").result.points == (0, 10)


def test_a_dragon_that_ends_the_hand_is_given_away_and_cannot_be_bombed():
    table = two_left("dragon", "9g 9k 9b 9r").then("North: play dragon")
    assert table.legal("West") == []
    assert "cannot be bombed" in table.refusal("West: play 9g 9k 9b 9r")
    assert table.then("North: dragon 1").result.points == (0, 25)


def test_a_seat_that_has_not_played_may_call_tichu_while_the_last_dragon_waits_to_be_given():
    table = two_left("dragon", DEAL[1]).then("North: play dragon", "West: tichu", "North: dragon 1")
    assert table.result.points == (25, 25 - 100)


def test_the_dog_can_end_the_hand():
    assert two_left("dog", "5r").then("North: play dog").result.out == (EAST, SOUTH, NORTH)


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        (("tichu", NO, NO, NO), (300, 0)),
        (("grand", NO, NO, NO), (400, 0)),
        ((NO, NO, "tichu", NO), (100, 0)),
        ((NO, "grand", NO, "tichu"), (200, -300)),
        (("tichu", NO, "grand", NO), (100, 0)),
    ],
)
def test_each_caller_wins_its_stake_if_it_went_out_first_and_else_loses_it(calls, expected):
    assert double_win(calls=calls).result.points == expected


def test_the_game_ends_with_one_side_ahead_at_the_target():
    assert GAME.outcome(double_win(target=200).state) == Outcome((200, 0, 200, 0), (NORTH, SOUTH))
    assert GAME.due(double_win(target=201).state).purpose == "hand 2 deal"


def test_level_sides_play_on_past_the_target():
    table = two_left("Kg", "2r", target=10, calls=(NO, "tichu", NO, NO))
    level = two_left("Tg Tk Tb Tr", "Kg Kk Kb Kr 5g 5k 5b 5r", target=10, calls=(NO, "tichu", NO, NO))
    assert GAME.outcome(table.then("North: play Kg").state).winners == (EAST, WEST)
    state = level.then("North: play Tg Tk Tb Tr").state
    assert (state.totals, GAME.outcome(state)) == ((100, 100), None)


def test_a_set_number_of_hands_is_played_whatever_the_score():
    assert GAME.outcome(double_win(target=100, hands_to_play=2).state) is None


def test_a_set_number_of_hands_can_end_in_a_draw():
    assert GAME.outcome(level_hand(hands_to_play=1).state) == Outcome((0, 0, 0, 0), ())


def test_nobody_moves_after_the_end():
    assert level_hand(hands_to_play=1).refusal("West: play 3r") == "The game is over."
