"""Reads a tournament's entrants from CSV, as spreadsheets save it."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import pairwise

from msgspec import Struct

from ..rules.limits import LARGEST_ROSTER, MOST_ROSTER_ROWS
from ..rules.refusal import InputError
from ..rules.words import counted, quoted
from .names import name_key, normalize_spaces
from .roster_header import Column, Layout, column_of, has_name_column, layout_of, plain_layout
from .text import decode_text, split_lines

_DELIMITERS = ",;\t"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))
_TOTAL = re.compile(r"((grand )?totals?|summe|gesamt)[\s:=\d]*", re.IGNORECASE)
_FENCE = re.compile(r"```\w*")
_ERROR_VALUE = re.compile(r"#(N/A|NV|[A-Z/0]+[!?])")


class RosterRow(Struct, frozen=True):
    """One entrant in a roster. `row` is its row number in the spreadsheet, and `ids` has each player's id cell."""

    row: int
    players: tuple[str, ...]
    team: str | None = None
    club: str | None = None
    ids: tuple[str | None, ...] = ()


class _Row(Struct, frozen=True):
    number: int
    cells: Sequence[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def columns(self) -> list[Column]:
        """Returns the columns that this row would name if it were the header."""
        return [column for cell in self.cells if (column := column_of(cell))]


def read_roster(data: bytes, team_size: int) -> list[RosterRow]:
    """Reads the entrants, or raises an `InputError` that names the row. Ambiguous input is refused, not guessed."""
    if len(data) > LARGEST_ROSTER:
        raise InputError(f"The roster is too large: the limit is {LARGEST_ROSTER // 2**20} MB.")
    rows = _split(decode_text(data))
    if header := _header(rows):
        layout = layout_of(header.cells, team_size, header.number)
        rows = [row for row in rows if row.number > header.number and row.filled != header.filled]
    else:
        _check_plain(rows, team_size)
        layout, rows = plain_layout(team_size), [_Row(row.number, row.filled) for row in rows]
    if len(rows) > 1 and _TOTAL.fullmatch(rows[-1].filled[0]):
        rows.pop()
    entrants = [entrant for row in rows if (entrant := _entrant(row, layout))]
    if not entrants:
        raise InputError("The roster names nobody.")
    _check_distinct(entrants)
    return entrants


def _split(text: str) -> list[_Row]:
    """Returns the rows that are not empty, split by the delimiter that gives the most plausible result."""
    lines, delimiters = ["" if _FENCE.fullmatch(line) else line for line in split_lines(text)], _DELIMITERS
    if declared := _DECLARED.fullmatch(lines[0].rstrip(" ")):
        lines[0], delimiters = "", declared[1]
    if sum(bool(line.strip(f'{delimiters} "')) for line in lines) > MOST_ROSTER_ROWS:
        raise InputError(f"The roster has too many rows: the limit is {MOST_ROSTER_ROWS:,}.")
    readings, errors = [], []
    for delimiter in delimiters:
        try:
            readings.append([row for row in _rows(lines, delimiter) if row.filled])
        except InputError as error:
            errors.append(error)
    best = max(readings, key=_plausibility, default=None)
    if best is None or (errors and not _header(best)):
        raise max(errors, key=lambda error: error.line or 0)
    return best


def _rows(lines: Sequence[str], delimiter: str) -> Iterator[_Row]:
    # An empty last line is added to detect an unclosed quote, which would make that line part of a cell.
    source = StringIO("\n".join(lines) + "\n\n")
    number, cells = 0, []
    try:
        for number, cells in enumerate(csv.reader(source, delimiter=delimiter, skipinitialspace=True), 1):
            yield _Row(
                number, cells=[unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).strip() for cell in cells]
            )
    except (csv.Error, ValueError) as error:
        raise InputError(f"This cannot be read as CSV: {error}.", number + 1) from None
    if cells:
        raise InputError("A quotation mark is opened here, and never closed.", number)


def _plausibility(rows: Sequence[_Row]) -> tuple[int, int, int]:
    """Scores how plausible these rows are as a roster, in order to choose between delimiters."""
    header = _header(rows)
    if header is None:
        return 0, sum(len(row.cells) > 1 for row in rows), 0
    overlong = sum(any(row.cells[len(header.cells) :]) for row in rows if row.number > header.number)
    return len(header.columns), len(header.cells), -overlong


def _header(rows: Sequence[_Row]) -> _Row | None:
    """Returns the first row that names a column of people, skipping a title such as "Players" above the real header."""
    candidates = [(place, row) for place, row in enumerate(rows) if has_name_column(row.columns)]
    if not candidates:
        return None
    (place, first), *later = candidates
    if len(first.filled) == 1 and later and (later[0][0] == place + 1 or len(later[0][1].filled) > 1):
        return later[0][1]
    return first


def _check_plain(rows: Sequence[_Row], team_size: int) -> None:
    wanted = "Name, Club" if team_size == 1 else "Team, Player 1, Player 2, Club"
    advice = f"Put a header above the entrants, such as: {wanted}."
    for row in rows:
        if any(column.role in ("team", "club") and column.person is None for column in row.columns):
            raise InputError(f"This header has no column of players' names. It could be: {wanted}.", row.number)
        if len(row.filled) != team_size:
            raise InputError(
                f"No header says what is in this row's {counted(len(row.filled), 'cell')}. {advice}", row.number
            )
    gaps = [later.number - earlier.number > 1 for earlier, later in pairwise(rows)]
    if len(gaps) > 1 and gaps[0] and not any(gaps[1:]):
        raise InputError(f"{quoted(rows[0].filled[0])} could be a title or a name. {advice}", rows[0].number)


def _entrant(row: _Row, layout: Layout) -> RosterRow | None:
    def cell(place: int | None) -> str:
        text = row.cells[place] if place is not None and place < len(row.cells) else ""
        if _ERROR_VALUE.fullmatch(text) or "\ufffd" in text:
            raise InputError(
                f"{quoted(text)} is a spreadsheet's error, or has lost a letter. Type it again.", row.number
            )
        return normalize_spaces(text)

    if any(row.cells[layout.width :]):
        raise InputError("This row has more cells than the header. Put a name with a comma in quotes.", row.number)
    players = tuple(_joined([cell(place) for place in person.name]) for person in layout.people)
    ids = tuple(cell(person.id) or None for person in layout.people)
    team, club = cell(layout.team), cell(layout.club)
    if not any(players) and len(row.filled) == 1 and row.filled[0].rstrip(".").isdecimal():
        return None  # A numbered line of a form that nobody filled in.
    if not all(players):
        whose = "The name" if len(players) == 1 else f"The name of player {players.index('') + 1}"
        raise InputError(f"{whose} is missing.", row.number)
    return RosterRow(row.number, players, team or None, club or None, ids if any(ids) else ())


def _joined(parts: Sequence[str]) -> str:
    """Joins the parts of a name. Next to a first name, a column "Name" may hold the last name or the full name."""
    whole = len(parts) == 2 and parts[1].startswith(parts[0] + " ")
    return parts[1] if whole else " ".join(filter(None, parts))


def _check_distinct(entrants: Sequence[RosterRow]) -> None:
    seen: dict[tuple[str, str], int] = {}
    for entrant in entrants:
        teams = [("team", entrant.team)] if entrant.team else []
        for kind, name in [*(("player", name) for name in entrant.players), *teams]:
            if (earlier := seen.get((kind, name_key(name)))) is not None:
                where = "twice in this row" if earlier == entrant.row else f"in row {earlier} too"
                raise InputError(f"The {kind} {quoted(name)} is {where}.", entrant.row)
            seen[kind, name_key(name)] = entrant.row
