from collections import Counter

import pytest

from decklog.domain.games.jolly_roger import GAME
from support.sheets import Table, random_play

DEAL = "deal red5 blue1 green2 green2 yellow4"
SPLIT = "North: split red5 blue1 / green2 green2 yellow4"
WHOLE_ROUND = (
    f"{SPLIT}; South: pick 1; South: crew red5; South: crew blue1;"
    "North: crew green2; North: crew green2; North: crew yellow4"
)


def given(*lines, options=""):
    return Table("jolly-roger", DEAL, *lines, options=options)


def ship(table, colour):
    return next(each for each in table.view.ships if each.colour == colour)


@pytest.mark.parametrize(
    ("colour", "worth", "copies"),
    [
        ("red", 9, [3, 2, 1, 1, 1]),
        ("blue", 7, [4, 2, 2, 1, 1]),
        ("yellow", 5, [4, 3, 2, 2, 1]),
        ("green", 3, [4, 3, 2, 2, 2]),
    ],
)
def test_each_colour_has_its_ship_and_its_tiles(colour, worth, copies):
    table = Table("jolly-roger")
    pool = Counter(GAME.due(table.state).pool)
    assert ship(table, colour).worth == worth
    assert [pool[f"{colour}{value}"] for value in range(1, 6)] == copies


def test_eight_rounds_leave_three_tiles_aside():
    *_, transcript = random_play("jolly-roger", seed=1)
    table = GAME.view(transcript.state, None)
    assert (table.round, table.undrawn, table.phase) == (8, 3, "over")
    assert GAME.decide(transcript.state, 0, GAME.parse("pick 1")).reason == "The game is over."


def test_nobody_moves_before_the_deal():
    assert "dealt first" in Table("jolly-roger").refusal(SPLIT)


def test_seat_0_splits_first():
    assert given().refusal(SPLIT.replace("North", "South")) == "It is North's turn to split the tiles."


def test_the_roles_swap_each_round():
    table = given(WHOLE_ROUND)
    assert GAME.due(table.state).purpose == "round 2 deal"
    assert table.then("deal red1 red1 red1 red2 red2").awaited == ["South"]


def test_tiles_are_split_four_to_one_or_three_to_two():
    assert "4–1 or 3–2" in given().refusal("North: split red5 blue1 green2 green2 yellow4 /")
    assert given("North: split red5 / blue1 green2 green2 yellow4").awaited == ["South"]


@pytest.mark.parametrize(
    "groups", ["red5 blue1 / green2 yellow4", "red5 red5 / green2 green2 yellow4", "red5 blue1 / red1 red2 red3"]
)
def test_a_split_holds_exactly_the_tiles_dealt(groups):
    assert "exactly the five tiles" in given().refusal(f"North: split {groups}")


@pytest.mark.parametrize(
    ("tiles", "count"),
    [
        ("red1 red2 red3 red4 red5", 30),
        ("red1 red1 red3 red4 red5", 22),
        ("red1 red1 red1 red2 red2", 10),
        ("blue1 blue1 blue1 blue1 red1", 8),
    ],
)
def test_every_split_is_offered_once(tiles, count):
    table = Table("jolly-roger", f"deal {tiles}")
    splits = table.legal("North")
    assert len(splits) == len(set(splits)) == count
    assert all(table.then(f"North: {split}").awaited == ["South"] for split in splits)


def test_the_other_seat_picks():
    assert given(SPLIT).refusal("North: pick 1") == "It is South's turn to pick one of the two groups."
    assert given(SPLIT).legal("South") == ["pick 1", "pick 2"]


def test_a_pick_names_a_group_in_the_order_written():
    short, long = ("blue1", "red5"), ("green2", "green2", "yellow4")
    assert given(SPLIT, "South: pick 1").view.hands == (long, short)
    assert given(SPLIT, "South: pick 2").view.hands == (short, long)


def test_the_picker_plays_all_of_its_group_before_the_splitter():
    table = given(SPLIT, "South: pick 1; South: crew red5")
    assert table.refusal("North: crew green2") == "It is South's turn to play blue1."
    assert table.then("South: crew blue1").awaited == ["North"]


def test_a_seat_plays_only_its_own_tiles():
    table = given(SPLIT, "South: pick 1")
    assert table.refusal("South: crew green2") == "South has blue1 and red5 to play, not green2."


def test_crew_joins_the_ship_of_its_colour_with_its_value():
    table = given(SPLIT, "South: pick 1; South: crew red5")
    assert table.told == ["South adds red5 to the crew of the red ship, making it 5 to 0.", "South takes the red ship."]
    assert ship(table, "red").crews == ((), ("red5",))


@pytest.mark.parametrize("colour", ["red", "blue", "yellow", "green"])
def test_a_parrot_joins_any_ship_with_strength_one(colour):
    table = given(SPLIT, f"South: pick 1; South: parrot red5 {colour}")
    assert ship(table, colour).strengths == (0, 1)


def test_boarding_needs_the_captain_on_the_ship_of_the_tiles_colour():
    table = given(SPLIT, "South: pick 1")
    assert "but nobody holds it" in table.refusal("South: board red5")
    table = table.then("South: crew red5; South: parrot blue1 green")
    assert "but South holds it" in table.refusal("North: board green2")


def test_one_turn_can_take_a_ship_and_then_board_it():
    table = given(SPLIT, "South: pick 1; South: parrot blue1 red")
    assert "board red5" in table.legal("South")
    table = table.then("South: board red5")
    assert (table.view.treasures, ship(table, "red").strengths) == (((), ("red5",)), (0, 1))


def tied_at_green(options=""):
    lines = "South: pick 1; South: crew red5; South: parrot blue1 green; North: parrot yellow4 green"
    return given(SPLIT, lines, options=options)


def test_with_equal_sides_nobody_is_captain():
    assert ship(tied_at_green(), "green").captain is None


def test_with_the_holder_option_a_captain_stays_until_outnumbered():
    table = tied_at_green("tied_ship=holder")
    assert ship(table, "green").captain == 1
    assert table.then("North: crew green2").told[-1] == "North takes the green ship from South."


def test_the_round_ends_with_its_last_tile():
    assert given(WHOLE_ROUND).told[-1] == "After round 1, North has 8 and South has 16."
