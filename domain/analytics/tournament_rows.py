"""Extracts the facts from a tournament's log. Unlike a game's, they change with each result and each correction."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from msgspec.structs import astuple

from ..games.registry import analysis_of
from ..log.step import Step
from ..rules.facts import TableSeat, TournamentFact
from ..rules.options import format_options
from ..tournaments import events as ev
from ..tournaments.matches import options_of, seats_of, sides_of
from ..tournaments.plan import played_game
from ..tournaments.results import WIN, Fixture, Result
from ..tournaments.standings import standings
from ..tournaments.state import Leg, Tournament
from .tournament_tables import ResultFact, StandingFact, TournamentSummary


def tournament_facts(
    t: Tournament, steps: Sequence[Step[Any]], title: str | None = None, bots: Container[str] = ()
) -> Iterator[TournamentFact]:
    """Yields all facts of a tournament, and none of a hidden board.

    `steps` are those of its newest log. They go beyond `t` while an amendment is open.
    """
    events = [(event, step.time) for step in steps for event in step.events]
    paired = {event.round: time for event, time in events if isinstance(event, ev.Paired)}
    reports = (event for event, _ in events if isinstance(event, ev.Reported) and not t.is_hidden(event.fixture))
    legs = dict(_open_legs(t))
    unused = {each.sheet for each in reports if each.sheet} - {leg.sheet for leg in legs.values()}
    yield TournamentSummary(
        t.origin,
        title,
        kind=t.game.id,
        options=format_options(t.options),
        format=t.plan.system,
        scoring=t.plan.scoring,
        entrants=len(t.entrants),
        rounds=len(t.rounds),
        started=paired[1] if t.rounds else None,
        closed=t.closed,
        amendments=len(t.amendments),
        unused_sheets=tuple(sorted(unused)),
    )
    for fixture, leg in legs.items():
        if leg.result:
            yield from _results(t, fixture, leg.result, paired[fixture.round], bots)
    for each in standings(t) if t.rounds else ():
        for player in t.entrant(each.entrant).players:
            yield StandingFact(t.origin, each.entrant, player, each.seed, each.place, each.points, each.withdrawn)


def _open_legs(t: Tournament) -> Iterator[tuple[Fixture, Leg]]:
    """Yields every game that is not on a hidden board."""
    for number, played in enumerate(t.rounds, 1):
        for table, match in enumerate(played.matches, 1):
            fixtures = (Fixture(number, table, leg) for leg in range(1, len(match.legs) + 1))
            yield from ((fixture, t.leg(fixture)) for fixture in fixtures if not t.is_hidden(fixture))


def _results(
    t: Tournament, fixture: Fixture, result: Result, started: int | None, bots: Container[str]
) -> Iterator[TournamentFact]:
    """Yields each seat's result, and its written hands. The hands of an online game or a scoresheet are that game's."""
    game, leg, players = played_game(t.game, t.plan), t.leg(fixture), seats_of(t, fixture)
    online = leg.game if leg.begun or leg.source == "game" else None
    for side, (seats, entrants) in enumerate(zip(game.sides, sides_of(t, fixture), strict=True)):
        for member, seat in enumerate(seats):
            at = TableSeat(t.origin, fixture.round, fixture.table, fixture.leg, seat, players[seat])
            yield ResultFact(
                *astuple(at),
                side=side,
                entrant=entrants[member if t.plan.traits.individual else 0],
                kind=game.id,
                started=started,
                real_cards=t.match(fixture).real and not online,
                game=online,
                sheet=leg.sheet,
                bots=any(player in bots for player in players),
                cause=result.cause,
                score=result.scores[side] if result.scores else None,
                opposing=result.scores[1 - side] if result.scores else None,
                result=_share(result, seat, side),
            )
            if result.hands and not (online or leg.sheet):
                yield from analysis_of(game).written_rows(at, options_of(t, fixture), result.hands)


def _share(result: Result, seat: int, side: int) -> float | None:
    """Returns 1, 0.5 or 0. Where a forfeit names the absent seats, only those have lost."""
    if result.absent:
        return float(seat not in result.absent)
    return None if result.averages else result.halves[side] / WIN
