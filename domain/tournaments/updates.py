"""Makes a copy of a tournament's state in which one part is changed."""

from typing import Any

from msgspec.structs import replace

from ..tuples import replaced
from .matches import open_legs, teams_of
from .results import Fixture
from .state import UNPLAYED, Leg, Match, Tournament


def without_leave(t: Tournament, entrant: int) -> Tournament:
    return replace(t, leave={number: halves for number, halves in t.leave.items() if number != entrant})


def decided(t: Tournament, fixture: Fixture, **changes: Any) -> Tournament:
    return with_leg(t, fixture, replace(t.leg(fixture), players=teams_of(t, fixture), **changes))


def with_current(t: Tournament, game_id: str, /, **changes: Any) -> Tournament:
    """Changes the leg for which a game was set, unless that game has since been replaced."""
    fixture = t.games[game_id].fixture
    leg = t.leg(fixture)
    return with_leg(t, fixture, replace(leg, **changes)) if leg.game == game_id else t


def with_leg(t: Tournament, fixture: Fixture, leg: Leg) -> Tournament:
    match = t.match(fixture)
    legs = match.legs + (UNPLAYED,) * (fixture.leg - len(match.legs))
    return with_match(t, fixture.round, fixture.table, replace(match, legs=replaced(legs, fixture.leg - 1, leg)))


def with_match(t: Tournament, number: int, table: int, match: Match) -> Tournament:
    played = t.rounds[number - 1]
    pending = played.pending | {table} if open_legs(t, match) else played.pending - {table}
    return with_round(t, number, matches=replaced(played.matches, table - 1, match), pending=pending)


def with_round(t: Tournament, number: int, **changes: Any) -> Tournament:
    return replace(t, rounds=replaced(t.rounds, number - 1, replace(t.rounds[number - 1], **changes)))


def with_entrant(t: Tournament, number: int, **changes: Any) -> Tournament:
    return replace(t, entrants=replaced(t.entrants, number - 1, replace(t.entrant(number), **changes)))
