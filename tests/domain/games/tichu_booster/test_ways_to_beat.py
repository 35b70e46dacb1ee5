import pytest

from support.tichu_booster import beats, boosted

CAN, TIES, TEAM = "garbage-can", "ties-are-winners", "ice-hockey-team"


@pytest.mark.parametrize(
    ("longer", "top"),
    [
        ("6k 6b", "6g"),
        ("5k 5b 6k 6b", "6g"),
        ("5k 6k 7b 8r 9k", "6g"),
        ("4g 5g 6g 7r 8b 9g", "5k 6k 7b 8r 9k"),
    ],
)
def test_with_the_garbage_can_a_longer_combination_beats_one_whose_ranks_it_contains(longer, top):
    assert beats(CAN, longer, top)
    assert not beats("", longer, top)


def test_a_longer_combination_without_the_ranks_does_not_beat():
    assert not beats(CAN, "7k 7b", "6g")


def test_the_same_ranks_are_not_longer():
    assert not beats(CAN, "6k 6b", "6g 6r")


def test_each_rank_must_be_contained_as_often():
    assert beats(CAN, "5k 5b 6k 6b", "6g 6r")
    assert not beats(CAN, "5k 6k 7b 8r 9k", "6g 6r")


def test_the_trick_goes_on_in_the_new_kind():
    table = boosted(CAN, "6g Ag", "6k 6b Ak", "7g 7k Ab").then("North: play 6g", "East: play 6k 6b")
    assert table.legal("South") == ["pass", "play 7g 7k"]


def test_inside_a_combination_the_phoenix_counts_as_its_rank():
    assert beats(CAN, "5k phoenix=6 7b 8r 9k", "6g")
    assert beats(CAN, "5k 5b 6k 6b", "6g phoenix")
    assert not beats(CAN, "5k 6k 7b 8r 9k", "6g phoenix")


def test_a_bomb_cannot_be_contained():
    assert not beats(CAN, "4k 5k 6k 7b 8r 9k", "5g 6g 7g 8g 9g")


def test_the_phoenix_alone_cannot_be_contained():
    table = boosted(CAN, "6g Ag", "phoenix Ak", "6k 6b").then("North: play 6g", "East: play phoenix")
    assert table.legal("South") == ["pass"]
    assert not table.allows("South: play 6k 6b")
    assert not beats(CAN, "mahjong 2g 3k 4b 5r", "phoenix")


def test_the_dragon_cannot_be_contained():
    assert not beats(CAN, "Ag phoenix", "dragon")
    assert not beats(CAN, "Tg Jk Qb Kr Ag", "dragon")


def test_a_new_kind_contains_and_is_contained():
    assert beats(f"{CAN} rainbow", "2g 6k 9b Kr", "6g")
    assert beats(f"{CAN} pothole", "2k 3b 4g 5r 6g 7k", "2g 3k 5b 6r 7g")


def test_the_wish_must_be_met_by_containing_too():
    table = boosted(CAN, "9g Ag", "7k 7b 8k 8b 9k 9b", wish=7).then("North: play 9g")
    assert table.legal("East") == ["play 7k 7b 8k 8b 9k 9b"]


@pytest.mark.parametrize(
    ("equal", "top"),
    [
        ("6k", "6g"),
        ("6k 6b", "6g 6r"),
        ("5k 5b 6k 6b", "5g 5r 6g 6r"),
        ("5g 6g 7r 8b 9g", "5k 6k 7b 8r 9k"),
    ],
)
def test_with_ties_as_winners_an_equal_combination_beats(equal, top):
    assert beats(TIES, equal, top)
    assert not beats("", equal, top)


def test_a_lower_combination_is_no_tie():
    assert not beats(TIES, "5k", "6g")


def test_a_tie_is_of_the_same_kind():
    assert not beats(f"{TIES} rainbow", "3g 5k 9b Kr", "2g 2r 3k 3b")


def test_a_tie_is_of_the_same_length():
    assert not beats(TIES, "4g 5g 6g 7r 8b 9g", "5k 6k 7b 8r 9k")


def test_potholes_tie_only_with_the_same_gap():
    assert beats(f"{TIES} pothole", "2k 3b 5r 6g 7k", "2g 3k 5b 6r 7g")
    assert not beats(f"{TIES} pothole", "2k 3b 4r 6g 7k", "2g 3k 5b 6r 7g")


def test_only_the_compared_rank_must_be_equal():
    assert beats(f"{TIES} rainbow", "2k 3g 4b 5r", "2g Qk Kb Ar")


def test_teams_of_different_lengths_tie():
    assert beats(f"{TIES} {TEAM}", "2k 4k 6k 8k Tk", "2g 4g 6g 8g Tg Qg")


def test_bombs_tie_too():
    assert beats(TIES, "5k 6k 7k 8k 9k", "5g 6g 7g 8g 9g")


def test_a_bomb_ties_out_of_turn():
    table = boosted(TIES, "5g 6g 7g 8g 9g Ag", west="5k 6k 7k 8k 9k").then("North: play 5g 6g 7g 8g 9g")
    assert table.legal("West") == ["play 5k 6k 7k 8k 9k"]


def test_a_card_does_not_tie_with_the_phoenix_that_lies_on_its_rank():
    table = boosted(TIES, "6g Ag", "phoenix Ak", "6k").then("North: play 6g", "East: play phoenix")
    assert not table.allows("South: play 6k")


def test_effects_add_up():
    table = boosted(f"{CAN} {TIES}", "6g Ag", "6k Ak", "6b 6r Ab")
    assert table.then("North: play 6g", "East: play 6k", "South: play 6b 6r").awaited == ["West"]
