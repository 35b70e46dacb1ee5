"""Gives each column of a roster its role: by the header, by the director's choice, or by its place in a plain list."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from msgspec import Struct

from ..rules.refusal import InputError
from ..rules.words import counted, listed, quoted
from .roster_headings import Column, column_of
from .roster_rows import Row

Roles = Mapping[int, str]
"""The roles of the columns that matter, by index. Each is one of `role_choices`."""

PAIR = "both players"

_PERSONAL = {"name": "player", "player": "player", "first": "first name", "last": "last name", "id": "id"}
_BETWEEN_PLAYERS = re.compile(r"[&+/]| (?:and|und|et) ")


class Person(Struct, frozen=True):
    """The indexes of the columns that hold one player's name and id."""

    name: tuple[int, ...]
    id: int | None = None


class Layout(Struct, frozen=True):
    """The indexes of the columns that matter. With `pair`, one cell names both players, and there are no `people`."""

    people: tuple[Person, ...]
    pair: int | None
    team: int | None
    club: int | None


def role_choices(team_size: int) -> list[str]:
    personal = [_personal(part, n, team_size) for n in range(1, team_size + 1) for part in _PERSONAL if part != "name"]
    return [*personal, *([PAIR, "team"] if team_size > 1 else []), "club"]


def letter_of(place: int) -> str:
    """Returns a column's name in a spreadsheet: A to Z, then AA."""
    return (letter_of(place // 26 - 1) if place >= 26 else "") + ascii_uppercase[place % 26]


def split_pair(cell: str) -> list[str]:
    return [name.strip() for name in _BETWEEN_PLAYERS.split(cell)]


def chosen_roles(text: str, team_size: int, width: int) -> Roles:
    """Reads a choice such as `B=team, C=player 1, D=player 2`. Spaces and letter case make no difference."""
    choices = {role.replace(" ", ""): role for role in role_choices(team_size)}
    places, roles = {letter_of(place).lower(): place for place in range(width)}, {}
    for item in filter(None, "".join(text.lower().split()).split(",")):
        letter, _, role = item.partition("=")
        if letter not in places or places[letter] in roles:
            last = letter_of(width - 1)
            raise InputError(f"{quoted(item)} must start with a column from A to {last}, once, as in A=club.")
        if role not in choices:
            raise InputError(f"A column cannot hold {quoted(role)}. It can hold {listed(choices.values(), 'or')}.")
        roles[places[letter]] = choices[role]
    return roles


def plain_roles(rows: Sequence[Row], team_size: int) -> Roles:
    """Returns the roles in a list that has nothing but names, or none if it has more."""
    used = sorted({place for row in rows for place, cell in enumerate(row.cells) if cell})
    if len(used) == team_size:
        return {place: _personal("player", number, team_size) for number, place in enumerate(used, 1)}
    return {used[0]: PAIR} if len(used) == 1 and _holds_pairs(rows, used[0]) else {}


def header_roles(header: Row, rows: Sequence[Row], team_size: int) -> Roles:
    """Returns the roles that the headings give. `layout_of` says whether they are enough."""
    columns = {place: column for place, cell in enumerate(header.cells) if cell and (column := column_of(cell))}
    roles = _team_columns(columns, rows) if team_size > 1 else {}
    for place, column in sorted(columns.items(), key=lambda item: item[1].loose):
        if place not in roles and (role := _role_of(column, team_size, list(roles.values()))):
            roles[place] = role
    return roles


def layout_of(roles: Roles, team_size: int, header: Row | None) -> Layout:
    """Checks that the roles describe one entrant. `header` is given if they came from its headings."""
    places: dict[str, int] = {}
    for place, role in roles.items():
        if role in places:
            both = [quoted(header.cell(each)) if header else letter_of(each) for each in (places[role], place)]
            raise InputError(f"The columns {listed(both)} mean the same. Choose one.", header and header.number)
        places[role] = place
    people = tuple(filter(None, (_person(places, number, team_size) for number in range(1, 5))))
    if (count := len(people) + 2 * (PAIR in places)) != team_size:
        wanted = "one player: Name" if team_size == 1 else "a team: Team, Player 1, Player 2"
        found = f"{'The header names' if header else 'These columns name'} {counted(count, 'player')} in a row"
        raise InputError(f"{found}, but an entrant is {wanted}. Choose the columns.", header and header.number)
    return Layout(people, places.get(PAIR), places.get("team"), places.get("club"))


def _personal(part: str, person: int, team_size: int) -> str:
    return _PERSONAL[part] if team_size == person == 1 else f"{_PERSONAL[part]} {person}"


def _holds_pairs(rows: Sequence[Row], place: int) -> bool:
    return {len(split_pair(cell)) for row in rows if (cell := row.cell(place))} == {2}


def _team_columns(columns: Mapping[int, Column], rows: Sequence[Row]) -> dict[int, str]:
    """Finds a column that names both players, and a column "Name" that the players' columns leave to the team."""
    people = {place: column.person for place, column in columns.items() if column.role in ("name", "player")}
    pairs = [place for place in people if _holds_pairs(rows, place)] if not any(people.values()) else []
    roles = dict.fromkeys(pairs[-1:], PAIR)
    if (pairs or {1, 2} <= set(people.values())) and all(column.role != "team" for column in columns.values()):
        roles |= {place: "team" for place, column in columns.items() if column == Column("name") and place not in roles}
    return roles


def _role_of(column: Column, team_size: int, taken: Sequence[str]) -> str | None:
    if column.role in _PERSONAL:
        repeats = team_size > 1 and not column.loose and _personal(column.role, 1, team_size) in taken
        person = column.person or 1 + repeats
        role, spare = _personal(column.role, person, team_size), person > team_size
    elif (column.person or 1) == 1 and (column.role == "club" or team_size > 1):
        role, spare = column.role, False
    else:
        return None
    return None if column.loose and (spare or role in taken) else role


def _person(places: Mapping[str, int], number: int, team_size: int) -> Person | None:
    whole, first, last, id_ = (
        places.get(_personal(part, number, team_size)) for part in ("name", "first", "last", "id")
    )
    parts = (first, whole, last) if first is None or last is None else (first, last)
    name = tuple(place for place in parts if place is not None)
    return Person(name, id_) if name else None
