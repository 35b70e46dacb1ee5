"""Resolves what a director typed to an entrant, a player or a table."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import TypeVar

from ...domain.formats.names import name_key
from ...domain.rules.refusal import Refusal, malformed
from ...domain.rules.words import listed, quoted
from ...domain.tournaments.matches import legs_of, open_legs, seats_of, sides_of, validate_fixture
from ...domain.tournaments.names import Names
from ...domain.tournaments.results import Fixture
from ...domain.tournaments.state import Tournament
from ..problems import Problem

K = TypeVar("K")

_TABLE = re.compile(r"[0-9]{1,4}(\.[0-9]{1,4}){0,2}")
_NUMBERED_NAME = re.compile(r"(\w+ )?([0-9]{1,4})")
_AS_NUMBER, _AS_NAME = "number:", "name:"
_MOST_SHOWN = 5


def find_entrant(t: Tournament, names: Names, wanted: str) -> int:
    """Finds an entrant by its number, its name, or the name of one of its players.

    Where names are numbers too, `number:4` and `name:4` say which is meant.
    """
    if number := _by_number(t, names, wanted):
        return number
    known = {each.number: [names.entrant(t, each.number), *map(names.player, each.players)] for each in t.entrants}
    return _only("entrant", wanted.removeprefix(_AS_NAME), known)


def find_player(t: Tournament, names: Names, wanted: str) -> str:
    """Finds a player by id or by name, or by entrant number if the entrant is one player."""
    if wanted in t.people:
        return wanted
    if t.team_size == 1 and (number := _by_number(t, names, wanted)):
        return t.entrant(number).players[0]
    known = {player: [names.player(player)] for each in t.entrants for player in each.players}
    return _only("player", wanted.removeprefix(_AS_NAME), known)


def is_numbered(table: str) -> bool:
    """Says whether a table is given by its number, and not by who plays there."""
    return bool(_TABLE.fullmatch(table))


def find_table(t: Tournament, names: Names, wanted: str) -> Fixture:
    """Finds a table by an entrant's name or by number.

    `3` is a table of the last round, `2.3` one of round 2, and `2.3.1` its first game.
    """
    if not t.rounds:
        raise Problem("not-found", "No round has been paired.")
    if not is_numbered(wanted):
        entrant = find_entrant(t, names, wanted)
        for table, match in enumerate(t.rounds[-1].matches, 1):
            if entrant in match.entrants:
                return Fixture(len(t.rounds), table)
        raise Problem("not-found", f"{names.entrant(t, entrant)} has no table in round {len(t.rounds)}.")
    numbers = [int(part) for part in wanted.split(".")]
    fixture = Fixture(*numbers) if len(numbers) > 1 else Fixture(len(t.rounds), *numbers)
    if not t.has_table(fixture.round, fixture.table):
        raise Problem("not-found", f"There is no table {fixture.table} in round {fixture.round}.")
    return fixture


def find_fixture(t: Tournament, names: Names, wanted: str, *, or_next: bool = False) -> Fixture:
    """Finds one game at a table. Of several, one must be named, unless `or_next` picks the first without a result."""
    fixture = find_table(t, names, wanted)
    if reason := validate_fixture(t, fixture):
        raise Problem("not-found", reason)
    match = t.match(fixture)
    legs = legs_of(t, match)
    if len(legs) == 1 or (is_numbered(wanted) and wanted.count(".") == 2):
        return fixture
    if or_next and (waiting := open_legs(t, match)):
        return Fixture(fixture.round, fixture.table, waiting[0])
    table = f"{fixture.round}.{fixture.table}"
    raise Problem("ambiguous", f"Table {table} has several games. Name one, from {table}.1 to {table}.{legs[-1]}.")


def find_side(t: Tournament, names: Names, fixture: Fixture, wanted: str) -> int:
    entrant, sides = find_entrant(t, names, wanted), sides_of(t, fixture)
    if entrant not in sides[0] + sides[1]:
        raise Problem("conflict", f"{names.entrant(t, entrant)} does not play at {fixture}.")
    return int(entrant in sides[1])


def find_seat(t: Tournament, names: Names, fixture: Fixture, wanted: str) -> int | Refusal:
    """Finds a seat at a table by the seat's whole name, then by its player's name, and last by its number."""
    seats = [name_key(name) for name in t.game.seat_names]
    if name_key(wanted) in seats:
        return seats.index(name_key(wanted))
    players = {seat: [names.player(player)] for seat, player in enumerate(seats_of(t, fixture))}
    try:
        return _only("player", wanted, players)
    except Problem as problem:
        if problem.code == "ambiguous":
            return Refusal("ambiguous", problem.detail)
    if wanted in map(str, players):
        return int(wanted)
    return malformed(f"{quoted(wanted)} is not at this table. It has {listed(each[0] for each in players.values())}.")


def _by_number(t: Tournament, names: Names, wanted: str) -> int | None:
    """Returns the entrant with this number, if there is one. Refuses a bare number that the names contradict."""
    number = {str(each.number): each.number for each in t.entrants}.get(wanted.strip().removeprefix(_AS_NUMBER))
    if number is None or wanted.strip().startswith(_AS_NUMBER):
        return number
    called = {each.number: _number_in_name(t, names, each.number) for each in t.entrants}
    namesake = next((other for other in called if other != number and called[other] == number), None)
    if called[number] == number or (called[number] is None and namesake is None):
        return number
    numbered = f"{_AS_NUMBER}{number} for entrant {number}, which is called {quoted(names.entrant(t, number))}"
    named = f"{_AS_NAME}{number} for {quoted(names.entrant(t, namesake))}, or " if namesake else ""
    raise Problem("ambiguous", f"{number} could be a name or an entrant's number. Write {named}{numbered}.")


def _number_in_name(t: Tournament, names: Names, entrant: int) -> int | None:
    """Returns the number in a name such as "4" or, for a team, "Team 4"."""
    name = names.entrant(t, entrant)
    found = _NUMBERED_NAME.fullmatch(name)
    return int(found[2]) if found and (not found[1] or name == names.teams.get(str(entrant))) else None


def _only(what: str, wanted: str, known: Mapping[K, Sequence[str]]) -> K:
    """Returns the single match. It tries whole names, then parts such as a first name, then parts ignoring accents."""
    key = name_key(wanted)
    whole = [each for each, names in known.items() if key in map(name_key, names)]
    part = [each for each, names in known.items() if any(f" {key} " in f" {name_key(name)} " for name in names)]
    alike = [
        each
        for each, names in known.items()
        if any(_without_accents(wanted) in _without_accents(name) for name in names)
    ]
    found = whole or part or alike
    if not found:
        raise Problem("not-found", f"There is no {what} {quoted(wanted)} in this tournament.")
    if len(found) > 1:
        candidates = [f"{known[each][0]} ({each})" for each in found[:_MOST_SHOWN]]
        candidates += ["another"] if len(found) > _MOST_SHOWN else []
        raise Problem("ambiguous", f"{quoted(wanted)} could be {listed(candidates, 'or')}.")
    return found[0]


def _without_accents(name: str) -> str:
    """Removes accents, and adds a space at each end so that a search matches only whole words."""
    return f" {''.join(letter for letter in name_key(name) if not unicodedata.combining(letter))} "
