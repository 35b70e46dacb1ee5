import pytest

from decklog.domain.games.jolly_roger import GAME
from support.sheets import Table

EXAMPLES = [
    "split blue1 red5 / green2 green2 yellow4",
    "pick 1",
    "pick 2",
    "crew red5",
    "board red5",
    "parrot red5 blue",
]


@pytest.mark.parametrize("notation", EXAMPLES)
def test_a_move_is_read_whatever_its_case_and_spacing(notation):
    assert str(GAME.parse(f" {notation.upper().replace(' ', '   ')}\t")) == notation


def test_a_split_sorts_each_group_and_keeps_the_groups_in_order():
    split = GAME.parse("split yellow4 green2 green2/red5 blue1")
    assert str(split) == "split green2 green2 yellow4 / blue1 red5"


def test_the_order_of_a_deal_makes_no_difference():
    one = Table("jolly-roger", "deal red5 blue1 green2 green2 yellow4")
    other = Table("jolly-roger", "deal green2 yellow4 red5 green2 blue1")
    assert one.transcript.entries == other.transcript.entries


@pytest.mark.parametrize(
    "text",
    ["", "/", "pick 3", "pick ²", "crew red6", "parrot red5", "split red1 red2", "split red1 / red2 / red3"],
)
def test_anything_else_is_malformed(text):
    assert GAME.parse(text).code == "malformed"
