import pytest

from decklog.domain.games.tichu_booster import GAME
from decklog.domain.games.tichu_booster.events import BoosterPlayed
from support.tichu import EAST, NORTH, SOUTH, passes
from support.tichu_booster import DEAL, DISPLAY, DOUBLE_WIN, DRAFT, GIVE, boosted, holding, sheet

RAINBOW = "2g 5k 9b Kr"


def exchanging(*lines):
    """North holds pothole, East rainbow, South enough and West content."""
    return sheet(DISPLAY, *DEAL, "North: grand", *DRAFT, "boosters rainbow rainbow rainbow rainbow", *lines)


def test_a_played_booster_leaves_the_seats_hand():
    table = holding({"North": "rainbow rainbow"}, "5g").then("North: boost rainbow")
    assert table.events == [BoosterPlayed(NORTH, "rainbow")]
    assert table.view().held[NORTH] == ("rainbow",)


def test_a_seat_plays_only_boosters_that_it_holds():
    assert "does not hold" in holding({"East": "rainbow"}, "5g").refusal("North: boost rainbow")


def test_a_booster_that_this_version_lacks_is_named():
    assert "no booster 'carousel'" in GAME.parse("boost carousel").reason


def test_a_held_booster_has_no_effect():
    assert not holding({"North": "rainbow"}, RAINBOW).allows(f"North: play {RAINBOW}")


def test_a_seat_plays_any_number_on_its_turn_and_then_plays_or_passes():
    table = holding({"East": "rainbow pothole"}, "5g 6g", "7k 8k").then("North: play 5g")
    assert table.then("East: boost rainbow", "East: boost pothole").legal("East") == ["pass", "play 7k", "play 8k"]


def test_a_booster_is_not_played_out_of_turn():
    assert "on the seat's turn" in holding({"East": "rainbow"}, "5g").refusal("East: boost rainbow")


def test_a_booster_is_not_played_after_the_seats_play():
    assert not holding({"North": "rainbow"}, "5g 6g").then("North: play 5g").allows("North: boost rainbow")


def test_a_seat_that_is_about_to_collect_plays_none():
    table = holding({"North": "rainbow"}, "5g 6g").then("North: play 5g", *passes("East", "South", "West"))
    assert "about to collect" in table.refusal("North: boost rainbow")
    assert table.then("North: collect").allows("North: boost rainbow")


def test_a_seat_without_cards_plays_none():
    table = holding({"North": "rainbow"}, "dragon", "", "", "5r", out=(EAST, SOUTH)).then("North: play dragon")
    assert table.awaited == ["North"]
    assert not table.allows("North: boost rainbow")


def test_in_a_scoresheet_the_next_leaders_booster_implies_collect():
    table = exchanging(*GIVE, "North: play 2g", *passes("East", "South", "West"), "North: boost pothole")
    assert table.view.tichu.trick == ()


def test_only_content_and_enough_are_played_in_the_exchange():
    table = exchanging()
    assert "on the seat's turn" in table.refusal("North: boost pothole")
    assert "boost enough" in table.legal("South")
    assert "boost content" in table.legal("West")


def test_content_and_enough_are_not_played_after_the_seat_has_given():
    table = exchanging(GIVE[2], GIVE[3])
    assert "before the seat gives" in table.refusal("South: boost enough")
    assert "before the seat gives" in table.refusal("West: boost content")


def test_content_is_not_played_on_a_turn():
    assert "in the exchange" in holding({"North": "content"}, "5g").refusal("North: boost content")


def test_with_content_there_is_no_exchange():
    table = exchanging("West: boost content")
    assert table.awaited == ["North"]
    assert table.refusal(GIVE[0]) == "There is no exchange in this hand."


def test_with_content_gifts_already_made_go_back_unseen():
    table = exchanging(GIVE[0], "West: boost content")
    assert table.state.tichu.hands == exchanging().state.tichu.hands
    other = exchanging("North: give Ag Kg Qg", "West: boost content")
    for seat in (None, 1, 2, 3):
        assert GAME.view(table.state, seat) == GAME.view(other.state, seat)


def test_after_enough_nobody_plays_a_booster():
    table = holding({"North": "enough pothole", "East": "rainbow"}, "5g 6g").then("North: boost enough")
    assert "no further booster" in table.refusal("North: boost pothole")
    assert "no further booster" in table.then("North: play 5g").refusal("East: boost rainbow")


def test_enough_in_the_exchange_stops_content_and_lasts_into_play():
    table = exchanging("South: boost enough")
    assert "no further booster" in table.refusal("West: boost content")
    assert "no further booster" in table.then(*GIVE).refusal("North: boost pothole")


def test_boosters_played_before_enough_stay_in_force():
    assert boosted("rainbow enough", RAINBOW).allows(f"North: play {RAINBOW}")


def test_the_display_is_still_drafted_after_enough():
    table = exchanging(*GIVE, *DOUBLE_WIN, *DEAL, "South: boost enough", "North: tichu", *GIVE, *DOUBLE_WIN)
    assert table.legal("North") == ["draft rainbow"]


def test_ignore_the_wish_frees_its_player():
    table = holding({"East": "ignore-the-wish"}, "mahjong Ag", "7k 8k").then("North: play mahjong wish 7")
    assert table.then("East: boost ignore-the-wish").legal("East") == ["pass", "play 7k", "play 8k"]


def test_the_wish_still_binds_the_others():
    table = holding({"East": "ignore-the-wish"}, "mahjong Ag", "7k 8k", "7b 8b")
    table = table.then("North: play mahjong wish 7", "East: boost ignore-the-wish", "East: pass")
    assert table.legal("South") == ["play 7b"]


def test_nobody_is_forced_to_play_a_booster_even_to_meet_the_wish():
    table = holding({"East": "garbage-can"}, "9g Ag", "7k 7b 8k 8b 9k 9b", wish=7).then("North: play 9g")
    assert table.allows("East: pass")
    assert not table.then("East: boost garbage-can").allows("East: pass")


@pytest.mark.parametrize("boosters", ["ignore-the-wish", "rainbow rainbow"])
def test_a_booster_may_be_played_though_it_changes_nothing(boosters):
    assert boosted(boosters, "5g 6g").legal("North") == ["play 5g", "play 6g"]


def test_an_effect_outlasts_the_trick():
    table = boosted("rainbow", f"Ag {RAINBOW}").then("North: play Ag", *passes("East", "South", "West"))
    assert table.then("North: collect").allows(f"North: play {RAINBOW}")


def test_an_effect_ends_with_the_hand():
    pothole = "North: play 2g 3g 5g 6g 7g"
    table = exchanging(*GIVE, "North: boost pothole")
    assert table.then(pothole).awaited == ["East"]
    assert "no combination" in table.then(*DOUBLE_WIN, *DEAL, *GIVE).refusal(pothole)


def test_a_combination_on_the_table_keeps_its_kind():
    table = holding({"East": "rainbow"}, "2g 2r 3k 3b Ag", "4g 7k 9b Kr")
    table = table.then("North: play 2g 2r 3k 3b", "East: boost rainbow")
    assert "does not beat the stairs" in table.refusal("East: play 4g 7k 9b Kr")
