"""Reads a tournament's entrants from the rows of a spreadsheet."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from ..rules.refusal import InputError
from ..rules.words import counted, listed, quoted
from .names import name_key, normalize_spaces
from .roster_columns import (
    PAIR,
    Layout,
    Roles,
    chosen_roles,
    header_roles,
    layout_of,
    letter_of,
    plain_roles,
    split_pair,
)
from .roster_headings import column_of
from .roster_rows import Row, Sheet, known_header, looks_like_header

_TOTAL = re.compile(r"((grand )?totals?|summe|gesamt)[\s:=\d]*", re.IGNORECASE)
_ERROR_VALUE = re.compile(r"#(N/A|NV|[A-Z/0]+[!?])")


class RosterChoices(Struct, frozen=True):
    """What the director says about a roster. What is None is left to the reader. `chosen_roles` reads `columns`."""

    header: bool | None = None
    columns: str | None = None
    sheet: str | None = None


class RosterColumn(Struct, frozen=True):
    """How one column was read. `column` is its letter, and one without a `role` is passed over."""

    column: str
    heading: str
    example: str
    role: str | None


class RosterRow(Struct, frozen=True):
    """One entrant in a roster. `row` is its row number in the spreadsheet, and `ids` has each player's id cell."""

    row: int
    players: tuple[str, ...]
    team: str | None = None
    club: str | None = None
    ids: tuple[str | None, ...] = ()


class Roster(Struct, frozen=True):
    """How a roster was read. With an `error` it has no entrants, but its columns can still be shown and chosen.

    `header` is the number of the header's row.
    """

    sheets: list[str]
    sheet: str | None
    header: int | None
    columns: list[RosterColumn]
    entrants: list[RosterRow]
    warnings: list[str]
    error: InputError | None


def read_roster(sheets: Sequence[Sheet], team_size: int, choices: RosterChoices) -> Roster:
    """Reads the entrants. What is doubtful gets a warning or an error, which names the row."""
    sheets = [sheet for sheet in sheets if sheet.rows]
    sheet = _choose_sheet(sheets, choices.sheet)
    header = _header(sheet.rows, choices.header)
    rows = _body(sheet.rows, header)
    width = max(len(row.cells) for row in sheet.rows)
    if choices.columns is not None:
        roles, by_headings = chosen_roles(choices.columns, team_size, width), None
    elif header and known_header([header]):
        roles, by_headings = header_roles(header, rows, team_size), header
    else:
        if not plain_roles(rows, team_size) and all(len(row.filled) == team_size for row in rows):
            rows = [Row(row.number, row.filled) for row in rows]  # The names are not under each other.
        roles, by_headings = plain_roles(rows, team_size), None
    notes: Sequence[Row] = ()
    try:
        if choices.columns is None and not by_headings:
            _check_plain(rows, roles, team_size, doubt_title=choices.header is None and not header)
        notes = _closing_notes(rows, roles)
        named = rows[: len(rows) - len(notes)]
        entrants, error = _entrants(named, layout_of(roles, team_size, by_headings), header), None
    except InputError as found:
        entrants, error = [], found
    names = [each.name for each in sheets if each.name]
    warnings = [*sheet.warnings, *(f"Row {row.number}, {quoted(row.filled[0])}, is not read." for row in notes)]
    if len(names) > 1 and choices.sheet is None:
        warnings.append(f"Of the workbook's {len(names)} sheets, only {quoted(sheet.name or '')} is read.")
    if entrants and choices.header is None:
        warnings += _header_doubts(sheet.rows, header, team_size)
    columns = _describe(header, rows, roles, width)
    warnings += _unread_players(columns, team_size) if by_headings else []
    return Roster(names, sheet.name, header and header.number, columns, entrants, warnings, error)


def _choose_sheet(sheets: Sequence[Sheet], wanted: str | None) -> Sheet:
    if not sheets:
        raise InputError("The roster names nobody.")
    if wanted is None:
        return next((sheet for sheet in sheets if known_header(sheet.rows)), sheets[0])
    named = {name_key(sheet.name): sheet for sheet in sheets if sheet.name}
    if name_key(wanted) not in named:
        others = listed(quoted(sheet.name) for sheet in sheets if sheet.name) if named else "none"
        raise InputError(f"The file has no sheet {quoted(wanted)}. It has {others}.")
    return named[name_key(wanted)]


def _header(rows: Sequence[Row], stated: bool | None) -> Row | None:
    if stated is False:
        return None
    if known := known_header(rows):
        return known
    if stated:  # A single cell above a wider table is its title.
        return next((row for row in rows if len(row.filled) > 1), rows[0])
    return rows[0] if looks_like_header(rows[0], rows[1:]) else None


def _body(rows: Sequence[Row], header: Row | None) -> Sequence[Row]:
    if header:
        rows = [row for row in rows if row.number > header.number and row.filled != header.filled]
    return rows[:-1] if len(rows) > 1 and _TOTAL.fullmatch(rows[-1].filled[0]) else rows


def _closing_notes(rows: Sequence[Row], roles: Roles) -> Sequence[Row]:
    """Returns the last rows, if an empty row sets them apart and they have nothing in the columns that are read."""
    end = max((index + 1 for index, row in enumerate(rows) if any(map(row.cell, roles))), default=len(rows))
    gaps = (index for index in range(end, len(rows)) if rows[index].number > rows[index - 1].number + 1)
    return rows[next(gaps, len(rows)) :]


def _header_doubts(rows: Sequence[Row], header: Row | None, team_size: int) -> list[str]:
    """Warns if a heading may have been taken as a name, or a name as a heading or a title."""
    first = f"{rows[0].number}, {listed(map(quoted, rows[0].filled[:3]))},"
    if header is None:
        return [f"No header was found, so row {first} is read as an entrant."]
    could_be_names = header is not rows[0] and len(rows[0].filled) == len(header.filled) == team_size
    return [f"Row {first} is not read as an entrant."] if could_be_names or not known_header([header]) else []


def _unread_players(columns: Sequence[RosterColumn], team_size: int) -> list[str]:
    return [
        f"Column {each.column}, {quoted(each.heading)}, is not read: an entrant is {counted(team_size, 'player')}."
        for each in columns
        if each.example and not each.role and (meant := column_of(each.heading)) and (meant.person or 1) > team_size
    ]


def _describe(header: Row | None, rows: Sequence[Row], roles: Roles, width: int) -> list[RosterColumn]:
    examples = {place: cell for row in reversed(rows) for place, cell in enumerate(row.cells) if cell}
    columns = (
        RosterColumn(letter_of(place), header.cell(place) if header else "", examples.get(place, ""), roles.get(place))
        for place in range(width)
    )
    return [column for column in columns if column.heading or column.example]


def _check_plain(rows: Sequence[Row], roles: Roles, team_size: int, *, doubt_title: bool) -> None:
    wanted = "Name, Club" if team_size == 1 else "Team, Player 1, Player 2, Club"
    advice = f"Choose the columns, or put a header above the entrants, such as: {wanted}."
    for row in rows:
        if doubt_title and any(each.role in ("team", "club") and each.person is None for each in row.columns):
            raise InputError(f"This header has no column of players' names. {advice}", row.number)
        if PAIR not in roles.values() and len(row.filled) != team_size:
            cells = counted(len(row.filled), "cell")
            raise InputError(f"No header says what is in this row's {cells}. {advice}", row.number)
    gaps = [later.number - earlier.number > 1 for earlier, later in pairwise(rows)]
    if doubt_title and len(gaps) > 1 and gaps[0] and not any(gaps[1:]):
        doubt = f"{quoted(rows[0].filled[0])} could be a title or a name."
        raise InputError(f"{doubt} Say whether the first row is a header.", rows[0].number)


def _entrants(rows: Sequence[Row], layout: Layout, header: Row | None) -> list[RosterRow]:
    entrants = []
    for row in rows:
        if header and any(row.cells[len(header.cells) :]):
            raise InputError("This row has more cells than the header. Put a name with a comma in quotes.", row.number)
        if entrant := _entrant(row, layout):
            entrants.append(entrant)
    if not entrants:
        raise InputError("The roster names nobody.")
    _check_distinct(entrants)
    return entrants


def _entrant(row: Row, layout: Layout) -> RosterRow | None:
    def cell(place: int | None) -> str:
        text = "" if place is None else row.cell(place)
        if _ERROR_VALUE.fullmatch(text) or "\ufffd" in text:
            raise InputError(
                f"{quoted(text)} is a spreadsheet's error, or has lost a letter. Type it again.", row.number
            )
        return normalize_spaces(text)

    players = [_joined([cell(place) for place in person.name]) for person in layout.people]
    players = players or split_pair(cell(layout.pair))
    ids = tuple(cell(person.id) or None for person in layout.people)
    team, club = cell(layout.team), cell(layout.club)
    if not any(players) and len(row.filled) == 1 and row.filled[0].rstrip(".").isdecimal():
        return None  # A numbered line of a form that nobody filled in.
    if layout.pair is not None and len(players) != 2:
        raise InputError(f"{quoted(cell(layout.pair))} is not two names, as in Ann & Bo.", row.number)
    if not all(players):
        whose = "The name" if len(players) == 1 else f"The name of player {players.index('') + 1}"
        raise InputError(f"{whose} is missing.", row.number)
    unnamed = team in ("", " & ".join(players))  # This is how standings show a team without a name.
    return RosterRow(row.number, tuple(players), None if unnamed else team, club or None, ids if any(ids) else ())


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
