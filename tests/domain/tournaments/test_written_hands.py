from functools import cache
from itertools import product
from random import Random

import pytest

from decklog.domain.games.registry import find_game
from decklog.domain.rules.hands import totals_of
from decklog.domain.rules.refusal import malformed
from support.sheets import random_play

HANDS = find_game("tichu").hand_notation
NAMES = ["Ann", "Bo", "Berg, Cy", "Di"]
USUAL = {"target": 1000, "hands": None}


def read(text, **options):
    return HANDS.read(text, options, lambda name: NAMES.index(name) if name in NAMES else malformed("Who?"))


@pytest.mark.parametrize(
    ("text", "written", "scores"),
    [
        ("70:30", "70:30", (70, 30)),
        ("30:70, tichu Ann", "30:70, tichu North", (130, 70)),
        ("double Bo, lost tichu Berg, Cy, grand Bo", "double East, grand East, lost tichu South", (-100, 400)),
        (" 125 : \u221225,Lost  Grand Tichu Di,", "125:-25, lost grand West", (125, -225)),
        ("Double win Di, lost tichu Di", "double East, lost tichu West", (0, 100)),
    ],
)
def test_a_hand_is_read_and_scored(text, written, scores):
    hand = read(text)
    assert (hand.written, hand.scores) == (written, scores)
    assert read(HANDS.tell(hand, NAMES)) == hand


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("55:40", "add up to 95"),
        ("52:48", "multiples of 5"),
        ("130:-30", "from -25 to 125"),
        ("70:30, tichu Ann, lost grand Ann", "at most once"),
        ("70:30, tichu Ann, tichu Bo", "Only one call"),
        ("double Ann, tichu Bo", "only one of the winners"),
        ("double Bo, lost tichu Bo, lost tichu Di", "went out first"),
        ("70:30, lost tichu Ann, lost tichu Bo, lost tichu Berg, Cy, lost tichu Di", "went out first"),
        ("70:30, double Ann", "is not a call"),
        ("tichu Ann", "starts with"),
        ("", "starts with"),
        ("double Eve", "Who?"),
    ],
)
def test_an_impossible_hand_is_refused_with_the_reason(text, reason):
    assert reason in read(text).reason


def test_house_rules_apply():
    assert read("double Ann", double_win=100).scores == (100, 0)
    assert "no Grand Tichu" in read("70:30, grand Ann", grand="no").reason


@pytest.mark.parametrize(
    ("totals", "options", "possible"),
    [
        ((55, 40), {}, False),
        ((1003, 412), {}, False),
        ((5500, 45), {"hands": 1}, False),
        ((5500, 500), {"hands": 1}, False),
        ((5500, 500), {}, False),
        ((1015, 485), {}, True),
        ((1395, 5), {}, True),
        ((1400, 0), {}, False),
        ((355, 245), {}, True),
        ((400, -400), {"hands": 1}, True),
        ((400, 0), {"hands": 1, "grand": "no"}, False),
        ((200, 200), {"hands": 1}, False),
        ((4000, 0), {"hands": 10}, True),
        ((4100, 0), {"hands": 10}, False),
    ],
)
def test_totals_that_no_hands_can_give_are_known(totals, options, possible):
    assert (HANDS.validate_totals(USUAL | options, totals) is None) == possible


@cache
def every_outcome(**options):
    starts = ["double Ann", "double Bo", *(f"{points}:{100 - points}" for points in range(-25, 126, 5))]
    calls = product(*(["", f", tichu {name}", f", lost tichu {name}"] for name in NAMES))
    hands = (read(start + "".join(called), **options) for start, called in product(starts, calls))
    return {hand.scores for hand in hands if hasattr(hand, "scores")}


def test_the_totals_of_two_hands_are_exactly_the_sums_of_two_hands_that_can_be_written():
    rules, rng = {"grand": "no", "double_win": 100}, Random(0)
    sums = {(a + c, b + d) for (a, b), (c, d) in product(every_outcome(**rules), repeat=2)}
    for _ in range(300):
        totals = (first := rng.randrange(-500, 500, 5)), rng.randrange(-500, 600, 100) - first
        assert (HANDS.validate_totals(USUAL | rules | {"hands": 2}, totals) is None) == (totals in sums), totals


@pytest.mark.parametrize("kind", ["tichu", "tichu-booster"])
def test_hands_that_were_really_played_can_be_written_and_score_the_same(kind):
    *_, transcript = random_play(kind, 1, hands=12, double_win=100)
    game = find_game(kind)
    hands = game.hand_notation.played(transcript.state)
    assert (len(hands), totals_of(hands)) == (12, game.scores(transcript.state)[:2])
    assert [HANDS.read(hand.written, {"double_win": 100}, game.seat_names.index) for hand in hands] == hands
