"""Rows and columns, and their CSV."""

import csv
from collections.abc import Sequence
from io import StringIO

from msgspec import Struct

Cell = str | int | float | None

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class Grid(Struct, frozen=True):
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def records(self) -> list[dict[str, Cell]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def csv(self, *, continued: bool = False) -> bytes:
        """UTF-8 with a BOM, without which Excel garbles accents. No text in it can become a formula.

        Rows that are `continued` from another grid's have neither BOM nor header.
        """
        text, rows = StringIO(), self.rows if continued else (self.columns, *self.rows)
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
        return text.getvalue().encode("utf-8" if continued else "utf-8-sig")


def spelt(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell + 0.0:.3f}".rstrip("0").removesuffix(".")
    return "" if cell is None else str(cell)


def _inert(cell: Cell) -> Cell:
    """A spreadsheet that parts cells at semicolons may start one in the middle of ours, so those count too."""
    if not isinstance(cell, str):
        return cell
    parts = cell.replace("\t", " ").replace("\r", " ").split(";")
    return ";".join("'" + part if part.lstrip(' "').startswith(_FORMULA_STARTS) else part for part in parts)
