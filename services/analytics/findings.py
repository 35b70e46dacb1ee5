"""The filters and the results of the built-in statistics."""

from collections.abc import Sequence
from datetime import date
from typing import Literal

from msgspec import Struct

from ...domain.formats.grid import Grid

MOST_ROWS = 200

Label = str | int | None


class Selection(Struct, frozen=True):
    """The filters on the games to count.

    `player` is a name or an id. `since` and `until` are inclusive UTC days on which games began.
    """

    game: str | None = None
    player: str | None = None
    tournament: str | None = None
    since: date | None = None
    until: date | None = None
    bots: bool | None = None


class Figure(Struct, frozen=True):
    """One row of a statistic.

    `low` and `high` bound the 95% interval over `n` observations, and are null for a mean of one.
    """

    labels: list[Label]
    value: float
    low: float | None
    high: float | None
    n: int


class AmendedTournament(Struct, frozen=True):
    """A tournament whose results were corrected after its close."""

    id: str
    title: str


class Finding(Struct, frozen=True):
    """The result of one statistic.

    `labels` names each row's labels. `omitted` counts the rows left out: the smallest samples, or the oldest.
    `amended` has those tournaments of the chosen games that count with an amendment.
    """

    name: str
    title: str
    measure: Literal["rate", "mean", "rating"]
    labels: list[str]
    rows: list[Figure]
    omitted: int
    amended: list[AmendedTournament] = []


def as_grid(findings: Sequence[Finding]) -> Grid:
    """Joins the results into one grid. A label that a statistic does not have is left empty."""
    labels = list(dict.fromkeys(label for finding in findings for label in finding.labels))
    rows = [
        [each.name, *map(labelled.get, labels), row.value, row.low, row.high, row.n]
        for each in findings
        for row in each.rows
        for labelled in [dict(zip(each.labels, row.labels, strict=True))]
    ]
    return Grid(["statistic", *labels, "value", "low", "high", "n"], rows)
