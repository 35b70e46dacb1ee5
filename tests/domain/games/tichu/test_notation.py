import pytest

from decklog.domain.games.tichu import GAME
from support.tichu import ALL_GIVE, NAMES, dealt, passes, playing


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("  GRAND ", "grand"),
        ("give 2g AK 10r", "give 2g Ak Tr"),
        ("play 5r\t5G", "play 5g 5r"),
        ("Play Mahjong wish 10", "play mahjong wish T"),
        ("play phoenix = 4 8k 7b 6r 5g", "play 5g 6r 7b 8k phoenix=4"),
        ("play 2g mahjong wish j as Pothole", "play mahjong 2g as pothole wish J"),
        ("dragon 1", "dragon 1"),
    ],
)
def test_input_ignores_letter_case_spacing_and_order(typed, canonical):
    assert str(GAME.parse(typed)) == canonical


@pytest.mark.parametrize(
    "text",
    [
        *("", "fold", "pass 5g", "give 2g 3g", "give 2g 2g 3g", "play", "play 1g", "play 5g 5g", "play 5g as"),
        *("play mahjong wish", "play mahjong wish 1", "play mahjong wish 2 wish 3", "play 5g=5"),
        *("play phoenix=1", "play phoenix=", "dragon", "dragon 4", "dragon ١", "dragon " + "9" * 5000),
    ],
    ids=lambda text: text[:30],
)
def test_other_text_is_malformed(text):
    assert GAME.parse(text).code == "malformed"


def left_out_before(table, line):
    name, _, notation = line.partition(":")
    implied = GAME.implied(table.state, NAMES.index(name), GAME.parse(notation))
    return [f"{NAMES[seat]}: {move}" for seat, move in implied]


def test_a_gift_implies_that_all_the_silent_declined():
    table = dealt().then("East: grand", "South: decline")
    assert left_out_before(table, ALL_GIVE[1]) == ["North: decline", "West: decline"]


def test_tichu_implies_only_its_own_seats_decline():
    assert left_out_before(dealt(), "East: tichu") == ["East: decline"]


def test_the_next_lead_implies_collect_unless_it_bombs_the_trick():
    table = playing("5g 6g 9g 9k 9b 9r").then("North: play 5g", *passes("East", "South", "West"))
    assert left_out_before(table, "North: play 6g") == ["North: collect"]
    assert left_out_before(table, "North: play 9g 9k 9b 9r") == []


def test_only_a_play_of_the_seat_that_leads_next_implies_collect():
    table = playing("5g", "6k 7k", "8b 9b").then("North: play 5g", *passes("East", "South", "West"))
    assert left_out_before(table, "East: play 6k") == ["North: collect"]
    assert left_out_before(table, "East: pass") == left_out_before(table, "South: play 8b") == []


def test_a_bomb_too_low_for_the_trick_is_the_next_lead():
    table = playing("Kg Kk Kb Kr 9g 9k 9b 9r").then("North: play Kg Kk Kb Kr", *passes("East", "South", "West"))
    assert left_out_before(table, "North: play 9g 9k 9b 9r") == ["North: collect"]


def test_the_dragons_gift_is_never_implied():
    table = playing("dragon 6g").then("North: play dragon", *passes("East", "South", "West"))
    assert left_out_before(table, "North: play 6g") == []
