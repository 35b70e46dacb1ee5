from collections import Counter

import pytest

from decklog.domain.games.shanghaien import GAME
from support.sheets import Table, random_play

ROW = "deal red1 trick blue4 grey3 red3 cyan2"
NEXT_ROW = "deal green1 green2 green3 green4 yellow1 yellow2"


def given(*lines, options=""):
    return Table("shanghaien", ROW, *lines, options=options)


def placed(north, south, end="left", options=""):
    """The seats take turns to throw and place these dice, North first."""
    lines = []
    for turn in range(len(north) + len(south)):
        name, die = ("South", south[turn // 2]) if turn % 2 else ("North", north[turn // 2])
        lines.append(f"{name}: throw; dice {die} {die}; {name}: place {die} {'' if turn else end}")
    return given(*lines, options=options)


def sailors(table, seat):
    return {sailor for crew in table.view.seats[seat].crews for sailor in crew.sailors}


def test_the_deck_is_forty_sailors_and_eight_tricks():
    pool = Counter(GAME.due(Table("shanghaien").state).pool)
    assert (pool.total(), pool["trick"]) == (48, 8)
    for colour in ("red", "orange", "yellow", "green", "cyan", "blue", "purple", "grey"):
        assert [pool[f"{colour}{value}"] for value in (1, 2, 3, 4)] == [1, 1, 2, 1]


def test_a_game_is_eight_rounds_and_uses_up_the_pile():
    *_, transcript = random_play("shanghaien", seed=1)
    table = GAME.view(transcript.state, None)
    assert (table.round, table.pile_size, table.phase) == (8, 0, "over")
    assert GAME.decide(transcript.state, 0, GAME.parse("throw")).reason == "The game is over."


def test_nobody_moves_while_cards_or_dice_are_due():
    assert "dealt first" in Table("shanghaien").refusal("North: throw")
    throwing = given("North: throw")
    assert "dice have to fall" in throwing.refusal("North: place 1 left")
    assert throwing.awaited == throwing.legal("North") == []


def test_seat_0_starts_the_first_round():
    assert given().refusal("South: throw") == "It is North's turn."
    assert (given().legal("North"), given().legal("South")) == (["throw"], [])


def test_turns_alternate():
    assert placed([5], []).awaited == ["South"]
    assert placed([5], [2]).awaited == ["North"]


def test_one_thrown_die_is_placed_and_the_other_taken_back():
    table = given("North: throw; dice 2 5; North: place 5 left")
    assert table.told == ["North numbers the row from the left.", "North places a 5 at red3."]
    assert table.view.seats[0].dice_left == 5


def test_only_a_thrown_die_is_placed():
    assert "has not thrown" in given().refusal("North: place 3 left")
    assert given("North: throw; dice 2 5").refusal("North: place 3 left") == "North's dice show 2 and 5, not 3."


def test_a_seat_throws_once_in_a_turn():
    assert "must place one" in given("North: throw; dice 2 5").refusal("North: throw")


def test_the_first_placement_must_name_an_end():
    table = given("North: throw; dice 2 5")
    assert table.legal("North") == ["place 2 left", "place 2 right", "place 5 left", "place 5 right"]
    assert "write 'place 5 left' or 'place 5 right'" in table.refusal("North: place 5")
    assert table.game.decide(table.state, 0, table.game.parse("place 5")).code == "ambiguous"


def test_the_row_may_be_numbered_from_the_right():
    table = placed([1], [], end="right")
    assert table.told[-1] == "North places a 1 at cyan2."
    assert [card.number for card in table.view.row] == [6, 5, 4, 3, 2, 1]


def test_later_placements_may_not_name_an_end():
    table = placed([1], []).then("South: throw; dice 3 3")
    assert table.legal("South") == ["place 3"]
    assert "already numbered" in table.refusal("South: place 3 left")


def test_shanghai_takes_two_of_the_callers_own_dice():
    assert "South has 1" in placed([1, 2], [3]).refusal("South: shanghai")
    assert placed([1, 2], [3, 4]).legal("North") == ["throw", "shanghai"]


def test_a_turn_is_a_throw_or_a_call_never_both():
    assert "never both" in placed([1, 2], [3, 4]).then("North: throw; dice 1 1").refusal("North: shanghai")


def test_with_fewer_than_two_dice_left_a_seat_must_call():
    table = placed([1] * 5, [2] * 5)
    assert table.legal("North") == ["shanghai"]
    assert "must call Shanghai" in table.refusal("North: throw")
    assert "must call Shanghai" in table.explanation("North: shanghai")
    assert table.then("North: shanghai").transcript.entries[-1].events[0].forced


def test_the_seat_with_more_dice_takes_the_card():
    table = placed([3, 3], [3, 4]).then("North: shanghai")
    assert (sailors(table, 0), sailors(table, 1)) == ({"blue4"}, {"grey3"})
    assert "North takes blue4 with 2 dice to 1." in table.told


def test_cards_are_taken_by_their_number_from_the_named_end():
    table = placed([1, 1], [6, 6], end="right").then("North: shanghai")
    assert (sailors(table, 0), sailors(table, 1)) == ({"cyan2"}, {"red1"})


def test_with_equal_dice_the_pips_at_the_neighbours_decide():
    table = placed([3, 2], [3, 4]).then("North: shanghai")
    assert "South takes blue4 on equal dice, with 4 pips to 2 at its neighbours." in table.told


def test_the_cards_at_the_ends_are_not_neighbours():
    table = placed([1, 6], [1, 2]).then("North: shanghai")
    assert "red1" in sailors(table, 1)


def test_a_card_that_is_still_tied_leaves_the_game():
    table = placed([3, 2, 2], [3, 4, 6]).then("North: shanghai")
    assert "blue4" in table.view.discarded


def test_a_card_without_dice_leaves_the_game_whatever_lies_beside_it():
    table = placed([4, 4], [1, 1]).then("North: shanghai")
    assert table.view.discarded == ("trick", "blue4", "red3", "cyan2")


def test_the_view_says_who_would_take_each_card_now():
    assert [card.leader for card in placed([3, 2], [3, 4]).view.row] == [None, 0, 1, 1, None, None]


def test_a_new_round_returns_the_dice_and_is_numbered_anew():
    table = placed([1, 2], [3, 4]).then("North: shanghai", NEXT_ROW).view
    assert ([seat.dice_left for seat in table.seats], table.end) == ([6, 6], None)


@pytest.mark.parametrize(
    ("options", "starter"), [("next_starter=non-caller", "North"), ("next_starter=alternate", "South")]
)
def test_the_seat_that_did_not_call_starts_next_unless_starts_alternate(options, starter):
    table = placed([1, 2, 2], [3, 4], options=options).then("South: shanghai", NEXT_ROW)
    assert table.awaited == [starter]


def test_a_throw_is_named_by_its_round_its_seat_and_that_seats_count():
    table = placed([1, 2], [3]).then("South: throw")
    assert GAME.due(table.state).purpose == "round 1 seat 1 throw 2"
    table = placed([1, 2], [3, 4]).then("North: shanghai")
    assert GAME.due(table.state).purpose == "round 2 deal"
    assert GAME.due(table.then(NEXT_ROW, "South: throw").state).purpose == "round 2 seat 1 throw 1"
