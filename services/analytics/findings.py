"""The filters and the results of the built-in statistics."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal

from msgspec import Struct

from ...domain.formats.grid import Grid
from ...domain.games.registry import find_game
from ...domain.rules.refusal import Refusal

MOST_ROWS = 200
PLAYER_LABELS = ("player", "opponent")
_NUMBERED_LABELS = ("side", "seat")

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


class NamedPlayer(Struct, frozen=True):
    """The player whom a label names. One who is `imported` is only a name in imported logs."""

    label: str
    id: str
    imported: bool


class Finding(Struct, frozen=True):
    """The result of one statistic.

    `labels` names each row's labels. `omitted` counts the rows left out: the smallest samples, or the oldest.
    `amended` has those tournaments of the chosen games that count with an amendment. `players` has those whom the
    rows name.
    """

    name: str
    title: str
    measure: Literal["rate", "mean", "rating"]
    labels: list[str]
    rows: list[Figure]
    omitted: int
    amended: list[AmendedTournament] = []
    players: list[NamedPlayer] = []


class GameCount(Struct, frozen=True):
    """Of the `games` of one kind that have ended, how many are `counted` under the filters.

    `undated` games are left out only because they have no date.
    """

    game: str
    games: int
    counted: int
    undated: int


class Coverage(Struct, frozen=True):
    """The games on which the statistics rest. `told` says what the filters left out, if anything."""

    kinds: list[GameCount]
    told: str


def as_grid(findings: Sequence[Finding]) -> Grid:
    """Joins the results into one grid. A label that a statistic does not have is left empty.

    Sides and seats are numbers. Their names follow in the last columns.
    """
    labels = list(dict.fromkeys(label for finding in findings for label in finding.labels))
    numbered = [label for label in _NUMBERED_LABELS if label in labels]
    rows = [
        [each.name, *map(labelled.get, labels), row.value, row.low, row.high, row.n, *_names(numbered, labelled)]
        for each in findings
        for row in each.rows
        for labelled in [dict(zip(each.labels, row.labels, strict=True))]
    ]
    return Grid(["statistic", *labels, "value", "low", "high", "n", *(f"{label}_name" for label in numbered)], rows)


def _names(numbered: Sequence[str], labelled: dict[str, Label]) -> Iterator[str | None]:
    game = find_game(str(labelled.get("kind")))
    for label in numbered:
        number = labelled.get(label)
        if isinstance(game, Refusal) or not isinstance(number, int):
            yield None
        else:
            yield " & ".join(game.seat_names[seat] for seat in (game.sides[number] if label == "side" else [number]))
