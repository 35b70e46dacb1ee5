"""Scoring duplicate boards: each table against the others that held the same cards."""

from collections.abc import Iterable, Sequence
from math import copysign, log1p
from typing import NamedTuple

from .results import Average, Result

BoardResult = int | tuple[Average, Average]
"""A table's result on a board: side 0's score less side 1's, or an award for each side."""

_SHARES: dict[Average, tuple[float, float]] = {
    "avg--": (0.2, -0.6),
    "avg-": (0.4, -0.2),
    "avg": (0.5, 0),
    "avg+": (0.6, 0.2),
    "avg++": (0.8, 0.6),
}


class Points(NamedTuple):
    match: float
    ranking: float


def board_result(result: Result) -> BoardResult:
    if result.averages:
        return result.averages
    if result.played_out and result.scores:
        return result.scores[0] - result.scores[1]
    return _average(result, 0), _average(result, 1)


def score_board(tables: Sequence[BoardResult]) -> list[tuple[Points, Points]]:
    """For each table, side 0's points and side 1's."""
    margins, others = [entry for entry in tables if isinstance(entry, int)], len(tables) - 1
    mean = sum(margins) // len(margins) if margins else 0
    ranking = {margin: copysign(log1p(abs(margin - mean)), margin - mean) for margin in margins}
    highest = max(map(abs, ranking.values()), default=0)

    def awarded(average: Average) -> Points:
        return Points(_SHARES[average][0] * others, _SHARES[average][1] * highest)

    def scored(entry: BoardResult) -> tuple[Points, Points]:
        if not isinstance(entry, int):
            return awarded(entry[0]), awarded(entry[1])
        lower, higher = sum(other < entry for other in margins), sum(other > entry for other in margins)
        match = lower + (others - lower - higher) / 2
        return Points(match, ranking[entry]), Points(others - match, -ranking[entry])

    return [scored(entry) for entry in tables]


def totals(boards: Iterable[Sequence[tuple[int, int, BoardResult]]]) -> dict[int, Points]:
    """From each board's (side 0, side 1, entry). Whoever sat some out is scaled up to the most that anyone played."""
    won: dict[int, list[Points]] = {}
    for board in boards:
        for (*sides, _), points in zip(board, score_board([entry for *_, entry in board]), strict=True):
            for entrant, each in zip(sides, points, strict=True):
                won.setdefault(entrant, []).append(each)
    most = max(map(len, won.values()), default=0)
    return {
        entrant: Points(*(sum(column) * most / len(each) for column in zip(*each, strict=True)))
        for entrant, each in won.items()
    }


def _average(result: Result, side: int) -> Average:
    return ("avg--", "avg", "avg+")[result.halves[side]]
