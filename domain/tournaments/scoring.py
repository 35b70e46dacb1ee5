"""What one round gives an entrant, under each of a plan's scorings."""

from typing import NamedTuple

from ..rules.hands import Hand
from .results import Result
from .state import Tournament

_LEVEL_HAND = 50
"""The game points of a hand that was not played: half of the card points."""


class Earned(NamedTuple):
    points: float
    game_points: int


def victory_points(hand: Hand, side: int) -> int:
    if hand.double_win is not None:
        return 3 if hand.double_win == side else 0
    own, other = hand.scores[side], hand.scores[1 - side]
    return 1 + (own > other) - (own < other)


def for_result(t: Tournament, result: Result, side: int, halves: int) -> Earned:
    """The hands that were played count. If the game was cut short, a side that did not lose gets the rest as a bye."""
    hands = result.hands or ()
    won, scored = sum(victory_points(hand, side) for hand in hands), sum(hand.scores[side] for hand in hands)
    if result.played_out and result.scores:
        scored = result.scores[side]
    elif halves:
        rest = _unplayed(t, len(hands))
        won, scored = won + rest[0], scored + rest[1]
    return _earned(t, halves, won, scored)


def table_points(t: Tournament, result: Result) -> tuple[float, float]:
    first, second = (for_result(t, result, side, halves).points for side, halves in enumerate(result.halves))
    return first, second


def tell_result(t: Tournament, result: Result) -> str:
    """Words a result in the points that this tournament counts."""
    if t.plan.scoring == "match":
        return str(result)
    first, second = table_points(t, result)
    if t.plan.scoring == "victory-points" and result.scores and result.played_out:
        return "{:g}–{:g} ({} to {})".format(first, second, *result.scores)
    return f"{first:g} to {second:g}{result.manner}"


def for_no_table(t: Tournament, halves: int) -> Earned:
    """Returns what a bye, a round sat out or leave gives, if it would give so many half points as a match."""
    return _earned(t, halves, *_unplayed(t, 0)) if halves else Earned(0, 0)


def _unplayed(t: Tournament, played: int) -> tuple[int, int]:
    """Returns the victory points and the game points for a round's hands after the first `played`."""
    hands = t.options.get("hands")
    return (hands - played, _LEVEL_HAND * (hands - played)) if isinstance(hands, int) else (0, t.plan.margin)


def _earned(t: Tournament, halves: int, won: int, scored: int) -> Earned:
    return Earned({"match": halves / 2, "victory-points": won, "game-points": scored}[t.plan.scoring], scored)
