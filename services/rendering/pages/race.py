"""Lays out the chart of a race: a line for each of the leaders, through its place after each round."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

MOST_LINES = 16
MOST_COLUMNS = 8
"""As many as fit beside the names on a phone."""

ROW_HEIGHT = 28


class Runner(NamedTuple):
    """One row of the standings. `key` is the same after each round."""

    key: Hashable
    name: str
    place: int | None


class Dot(NamedTuple):
    """`x` is in percent of the width and `y` in pixels, so that the chart stretches and its text does not."""

    x: float
    y: int
    round: int
    place: int


class Line(NamedTuple):
    name: str
    dots: list[Dot]


class Race(NamedTuple):
    """`columns` are the rounds that are drawn, with their `x`. `lines` are in the order of the last standings.

    If `is_cut`, there are more runners than lines, and one more row holds all lower places.
    """

    columns: dict[int, float]
    lines: list[Line]
    height: int
    is_cut: bool


def race(standings: Sequence[Sequence[Runner]]) -> Race | None:
    """Takes the standings after each round, best first. Level runners keep a row each, so no line hides another."""
    placed = [[each for each in ranked if each.place] for ranked in standings]
    if not (placed and placed[-1]):
        return None
    every = -(-len(placed) // MOST_COLUMNS)
    drawn = range(len(placed), 0, -every)[::-1]
    columns = {number: round(100 * (index + 0.5) / len(drawn), 2) for index, number in enumerate(drawn)}
    lines = {each.key: Line(each.name, []) for each in placed[-1][:MOST_LINES]}
    for number, x in columns.items():
        for row, each in enumerate(placed[number - 1]):
            if each.key in lines and each.place:
                lines[each.key].dots.append(Dot(x, _middle(min(row, MOST_LINES)), number, each.place))
    lowest = max(dot.y for line in lines.values() for dot in line.dots)
    return Race(columns, list(lines.values()), lowest + ROW_HEIGHT // 2, len(placed[-1]) > MOST_LINES)


def _middle(row: int) -> int:
    """The first row of the chart has the numbers of the rounds."""
    return (row + 1) * ROW_HEIGHT + ROW_HEIGHT // 2
