"""A roster as rows of cells: how CSV is split into them, and which of them is the header."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

from msgspec import Struct

from ..rules.limits import MOST_ROSTER_ROWS
from ..rules.refusal import InputError
from .grid import unescape_formulas
from .roster_headings import Column, column_of
from .text import decode_text, split_lines

_DELIMITERS = ",;\t"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))
_FENCE = re.compile(r"```\w*")


class Row(Struct, frozen=True):
    """A row with its number in the spreadsheet."""

    number: int
    cells: Sequence[str]

    @classmethod
    def of(cls, number: int, cells: Iterable[str]) -> "Row":
        cleaned = (unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).strip() for cell in cells)
        return cls(number, [unescape_formulas(cell) for cell in cleaned])

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def columns(self) -> list[Column]:
        """Returns the columns that this row would name if it were the header."""
        return [column for cell in self.filled if (column := column_of(cell))]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class Sheet(Struct, frozen=True):
    """The rows that are not empty, of a CSV file or of one sheet of a workbook."""

    rows: Sequence[Row]
    name: str | None = None
    warnings: Sequence[str] = ()


def check_row_count(count: int) -> None:
    if count > MOST_ROSTER_ROWS:
        raise InputError(f"The roster has too many rows: the limit is {MOST_ROSTER_ROWS:,}.")


def read_csv(data: bytes) -> Sheet:
    """Splits the text by the delimiter that gives the most plausible roster."""
    lines = ["" if _FENCE.fullmatch(line) else line for line in split_lines(decode_text(data))]
    delimiters = _DELIMITERS
    if declared := _DECLARED.fullmatch(lines[0].rstrip(" ")):
        lines[0], delimiters = "", declared[1]
    check_row_count(sum(bool(line.strip(f'{delimiters} "')) for line in lines))
    readings, errors = [], []
    for delimiter in delimiters:
        try:
            readings.append([row for row in _rows(lines, delimiter) if row.filled])
        except InputError as error:
            errors.append(error)
    best = max(readings, key=_plausibility, default=None)
    if best is None or (errors and not known_header(best)):
        raise max(errors, key=lambda error: error.line or 0)
    return Sheet(best)


def known_header(rows: Sequence[Row]) -> Row | None:
    """Returns the first row that names a column of people, skipping a title such as "Players" above the real header."""
    candidates = [(place, row) for place, row in enumerate(rows) if _names_people(row.columns)]
    if not candidates:
        return None
    (place, first), *later = candidates
    if len(first.filled) == 1 and later and (later[0][0] == place + 1 or len(later[0][1].filled) > 1):
        return later[0][1]
    return first


def looks_like_header(first: Row, others: Sequence[Row]) -> bool:
    """Recognises a header in any language by its shape: it asks questions, or it numbers one word as no name does."""

    def asks(row: Row) -> bool:
        return any(len(cell) > 1 and cell.endswith(("?", "？", ":")) for cell in row.filled)

    def numbered(row: Row, digit: str) -> set[str]:
        return {cell.replace(digit, "") for cell in row.filled if digit in cell and any(map(str.isalpha, cell))}

    counts = numbered(first, "1") & numbered(first, "2")
    names_have_digits = any(re.search(r"\d", cell) for row in others for cell in row.filled)
    return bool(others) and ((asks(first) and not any(map(asks, others))) or (bool(counts) and not names_have_digits))


def _names_people(columns: Sequence[Column]) -> bool:
    """Returns whether these columns include players' names. "Player 1" alone is taken as a name."""
    people = [column for column in columns if column.role in ("name", "player", "first", "last")]
    return bool(people) and (len(columns) > 1 or people[0].person is None)


def _rows(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    # An empty last line is added to detect an unclosed quote, which would make that line part of a cell.
    source = StringIO("\n".join(lines) + "\n\n")
    number, cells = 0, []
    try:
        for number, cells in enumerate(csv.reader(source, delimiter=delimiter, skipinitialspace=True), 1):
            yield Row.of(number, cells)
    except (csv.Error, ValueError) as error:
        raise InputError(f"This cannot be read as CSV: {error}.", number + 1) from None
    if cells:
        raise InputError("A quotation mark is opened here, and never closed.", number)


def _plausibility(rows: Sequence[Row]) -> tuple[int, int, int]:
    """Scores how plausible these rows are as a roster, in order to choose between delimiters."""
    header = known_header(rows)
    if header is None:
        return 0, sum(len(row.cells) > 1 for row in rows), 0
    overlong = sum(any(row.cells[len(header.cells) :]) for row in rows if row.number > header.number)
    return len(header.columns), len(header.cells), -overlong
