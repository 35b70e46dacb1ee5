"""Rows and columns of values, which can be shown as a table or written as CSV."""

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
        """Writes the grid as CSV, with text escaped so that a spreadsheet cannot run it as a formula.

        It is UTF-8 with a BOM, without which Excel garbles accents. With `continued` the BOM and the header are left
        out, for appending to an earlier grid.
        """
        text, rows = StringIO(), self.rows if continued else (self.columns, *self.rows)
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_escape_formulas, row) for row in rows)
        return text.getvalue().encode("utf-8" if continued else "utf-8-sig")


def spelt(cell: Cell) -> str:
    """Formats a cell as text, with at most three decimals."""
    if isinstance(cell, float):
        return f"{cell + 0.0:.3f}".rstrip("0").removesuffix(".")
    return "" if cell is None else str(cell)


def unescape_formulas(text: str) -> str:
    """Undoes the escaping of `Grid.csv`, so that a name comes back as it was."""
    parts = text.split(";")
    return ";".join(part[1:] if part.startswith("'") and _starts_formula(part[1:]) else part for part in parts)


def _escape_formulas(cell: Cell) -> Cell:
    """Escapes text that could start a formula, also after a semicolon, where some spreadsheets start a new cell."""
    if not isinstance(cell, str):
        return cell
    parts = cell.replace("\t", " ").replace("\r", " ").split(";")
    return ";".join("'" + part if _starts_formula(part) else part for part in parts)


def _starts_formula(text: str) -> bool:
    return text.lstrip(' "').startswith(_FORMULA_STARTS)
