"""Prints a grid: as a table, as JSON Lines or as CSV."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto

from ...domain.formats.grid import Grid, spelt
from ...services.problems import Problem
from . import output


class Form(Enum):
    """The output format that --json and --csv choose."""

    TABLE = auto()
    JSON = auto()
    CSV = auto()

    @classmethod
    def of(cls, as_json: bool, as_csv: bool = False) -> "Form":
        if as_json and as_csv:
            raise Problem("bad-request", "Give --json or --csv, not both.")
        return cls.JSON if as_json else cls.CSV if as_csv else cls.TABLE


def show_grid(
    grid: Grid,
    form: Form,
    *,
    title: str | None = None,
    empty: str | None = None,
    more: Mapping[str, Sequence[object]] | None = None,
) -> None:
    """Prints the grid. Only a table shows the `title`, prints `empty` if there are no rows, and omits blank columns.

    `more` has further columns for JSON alone, which may hold lists.
    """
    if form is Form.CSV:
        output.raw(grid.csv())
    elif form is Form.JSON:
        for row, record in enumerate(grid.records()):
            output.emit(record | {name: column[row] for name, column in (more or {}).items()})
    elif not grid.rows and empty:
        output.say(empty)
    else:
        if title:
            output.heading(title)
        columns = [[name.upper(), *(spelt(row[place]) for row in grid.rows)] for place, name in enumerate(grid.columns)]
        filled = [column for column in columns if any(column[1:]) or not grid.rows]
        output.columns(list(zip(*filled, strict=True)), whole=True)
