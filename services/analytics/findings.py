"""What is asked of a statistic, and what it answers."""

from collections.abc import Sequence
from datetime import date
from typing import Literal

from msgspec import Struct

from ...domain.formats.grid import Grid

MOST_ROWS = 200

Label = str | int | None


class Selection(Struct, frozen=True):
    """`player` is a name or an id. The days, in UTC, are those on which games began, and both count."""

    game: str | None = None
    player: str | None = None
    tournament: str | None = None
    since: date | None = None
    until: date | None = None
    bots: bool | None = None


class Figure(Struct, frozen=True):
    """`low` and `high` bound the 95% interval over `n` observations. The mean of a single one has none."""

    labels: list[Label]
    value: float
    low: float | None
    high: float | None
    n: int


class Finding(Struct, frozen=True):
    """`labels` names each row's labels. `omitted` counts the rows left out: the smallest samples, or the oldest."""

    name: str
    title: str
    measure: Literal["rate", "mean", "rating"]
    labels: list[str]
    rows: list[Figure]
    omitted: int


def as_grid(findings: Sequence[Finding]) -> Grid:
    """One table for all, in which a label that a statistic does not have is empty."""
    labels = list(dict.fromkeys(label for finding in findings for label in finding.labels))
    rows = [
        [each.name, *map(labelled.get, labels), row.value, row.low, row.high, row.n]
        for each in findings
        for row in each.rows
        for labelled in [dict(zip(each.labels, row.labels, strict=True))]
    ]
    return Grid(["statistic", *labels, "value", "low", "high", "n"], rows)
