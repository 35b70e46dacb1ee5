import pytest

from decklog.domain.games.shanghaien import GAME

EXAMPLES = [
    "throw",
    "place 5",
    "place 5 left",
    "both right",
    "reroll",
    "adjust 3 up",
    "adjust 3 down",
    "both",
    "joker red trick-both",
    "shanghai",
]


@pytest.mark.parametrize("notation", EXAMPLES)
def test_a_move_is_read_whatever_its_case_and_spacing(notation):
    assert str(GAME.parse(f" {notation.upper().replace(' ', '   ')}\t")) == notation


@pytest.mark.parametrize(
    "text", ["", "place", "place 7", "place ²", "place ٥", "place 5 up", "throw 2", "joker pink trick", "{0}"]
)
def test_anything_else_is_malformed(text):
    refusal = GAME.parse(text)
    assert refusal.code == "malformed"
    assert "{" not in refusal.reason


def test_a_refusal_stays_short_and_shows_the_right_form():
    reason = GAME.parse("place " + "9" * 10_000).reason
    assert "'place 5 left'" in reason
    assert len(reason) < 200
