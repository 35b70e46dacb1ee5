from collections import Counter

import pytest

from decklog.domain.rules.refusal import InputError
from support.tichu_booster import DEAL, DISPLAY, DOUBLE_WIN, DRAFT, GIVE, deck_of, sheet

NEXT_DISPLAY = "boosters garbage-can garbage-can ties-are-winners ignore-the-wish"
OTHERS_DECLINE = "East: decline; South: decline; West: decline"
GRAND = f"North: grand; {OTHERS_DECLINE}"


def dealt(*lines, options=""):
    return sheet(DISPLAY, *DEAL, *lines, options=options)


def rainbows(count, *lines):
    """A game whose only boosters are so many rainbows."""
    return sheet("boosters" + " rainbow" * min(count, 4), *DEAL, *lines, options=deck_of(rainbow=count))


def take_rainbows(*names):
    return [f"{name}: draft rainbow" for name in names]


def test_the_default_deck_is_57_boosters_of_eight_kinds():
    common = ["pothole", "rainbow", "ice-hockey-team", "garbage-can", "ties-are-winners", "ignore-the-wish"]
    assert Counter(sheet().view.deck) == dict.fromkeys(common, 8) | {"content": 5, "enough": 4}


def test_an_option_sets_a_boosters_copies():
    deck = Counter(sheet(options="rainbow=12, content=0").view.deck)
    assert (deck["rainbow"], deck["content"], deck["pothole"]) == (12, 0, 8)


def test_four_boosters_are_laid_out_before_the_first_deal():
    view = sheet(DISPLAY).view
    assert view.display == ("content", "enough", "pothole", "rainbow")
    assert len(view.deck) == 53
    with pytest.raises(InputError, match="'boosters'"):
        sheet(*DEAL)


def test_the_display_comes_from_the_deck():
    with pytest.raises(InputError, match="content"):
        sheet(DISPLAY, options="content=0")


def test_a_hand_without_a_call_has_no_draft():
    assert dealt(*GIVE, *DOUBLE_WIN, *DEAL).view.held == ((), (), (), ())


def test_a_grand_brings_a_draft_once_all_hold_14_cards():
    table = dealt("North: grand; East: decline; South: decline")
    assert "No draft is under way" in table.refusal("North: draft rainbow")
    drafts = table.then("West: decline").legal("North")
    assert drafts == ["draft content", "draft enough", "draft pothole", "draft rainbow"]


def test_a_grands_draft_comes_before_the_exchange():
    assert "A draft is under way" in dealt(GRAND).refusal(GIVE[0])
    assert dealt(GRAND, *DRAFT, NEXT_DISPLAY, *GIVE).awaited == ["North"]


def test_tichu_may_be_called_during_a_grands_draft():
    assert dealt(GRAND, DRAFT[0], "West: tichu").awaited == ["East"]


def test_a_tichu_brings_a_draft_after_the_hand():
    table = dealt("North: tichu", *GIVE)
    assert "No draft is under way" in table.refusal("North: draft rainbow")
    assert table.then(*DOUBLE_WIN, *DRAFT).view.held == (("pothole",), ("rainbow",), ("enough",), ("content",))


def test_the_first_grand_caller_drafts_first():
    assert dealt("East: decline; East: tichu; West: grand; North: grand; South: decline").awaited == ["West"]


def test_after_a_hand_the_first_tichu_caller_drafts_first_even_if_it_failed():
    assert dealt("West: tichu; North: tichu", *GIVE, *DOUBLE_WIN).awaited == ["West"]


def test_the_others_draft_in_the_order_of_play():
    table = dealt("South: grand; South: draft rainbow")
    assert table.view.drafters == (3, 0, 1)
    assert "West takes a booster next" in table.refusal("North: draft pothole")


def test_a_seat_drafts_only_what_the_display_still_shows():
    assert "no pothole" in dealt(GRAND, "North: draft pothole").refusal("East: draft pothole")


def test_four_new_boosters_are_laid_out_after_a_draft():
    table = dealt(GRAND, *DRAFT)
    assert table.awaited == []
    assert table.then(NEXT_DISPLAY).view.display == (
        "garbage-can",
        "garbage-can",
        "ignore-the-wish",
        "ties-are-winners",
    )


def test_a_tichu_brings_no_draft_if_there_was_a_grand():
    table = dealt(GRAND, *DRAFT, NEXT_DISPLAY, "South: tichu", *GIVE, *DOUBLE_WIN)
    assert table.awaited == []
    assert table.then(*DEAL).view.tichu.number == 2


@pytest.mark.parametrize("options", ["hands=1", "target=300"])
def test_no_draft_follows_the_games_last_hand(options):
    table = dealt("North: tichu", *GIVE, *DOUBLE_WIN, options=options)
    assert table.game.outcome(table.state).scores == (300, 0, 300, 0)
    assert table.legal("North") == []


def test_a_seat_holds_any_number_from_hand_to_hand():
    table = dealt("North: tichu", *GIVE, *DOUBLE_WIN, *DRAFT, NEXT_DISPLAY, *DEAL, GRAND, "North: draft garbage-can")
    assert table.view.held[0] == ("garbage-can", "pothole")


def test_held_boosters_are_open_to_all():
    table = dealt(GRAND, "North: draft pothole")
    assert [table.game.view(table.state, seat).held[0] for seat in (None, 0, 1, 2, 3)] == [("pothole",)] * 5


def test_no_view_tells_the_decks_order():
    deck = dealt().view.deck
    assert list(deck) == sorted(deck)


def test_played_boosters_are_shuffled_in_when_the_deck_runs_short():
    draft = take_rainbows("North", "East", "South", "West")
    table = rainbows(11, GRAND, *draft, "boosters rainbow rainbow rainbow rainbow", *GIVE, "North: boost rainbow")
    table = table.then(*DOUBLE_WIN, *DEAL, GRAND, *draft)
    assert (len(table.view.deck), table.view.spent) == (3, ("rainbow",))
    table = table.then("boosters rainbow rainbow rainbow rainbow")
    assert table.view.deck == table.view.spent == ()


def test_with_a_short_display_the_last_seats_take_none():
    table = rainbows(2, "West: grand", *take_rainbows("West", "North"))
    assert table.awaited == []
    assert table.view.held == (("rainbow",), (), (), ("rainbow",))


def test_with_no_card_left_a_bare_boosters_line_is_written():
    table = rainbows(1, GRAND, "North: draft rainbow")
    assert table.then("boosters", *GIVE).awaited == ["North"]
    with pytest.raises(InputError, match="'boosters'"):
        table.then(*GIVE)


def test_a_draft_from_an_empty_display_is_only_a_bare_boosters_line():
    assert rainbows(0, "North: grand", "boosters", *GIVE).awaited == ["North"]
