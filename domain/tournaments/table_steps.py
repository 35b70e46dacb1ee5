"""Matches the steps that directors made at a tournament's tables with their causes in the tournament's own log."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ..log.chain import AuditFailure
from ..log.interventions import Intervention
from ..log.step import Step
from ..rules.event import Event
from ..table import events as at_table
from ..table import referee
from ..table.evolve import decoder_for
from ..table.game_log import GameLog
from ..table.interventions import interventions_in
from ..table.table import Table
from ..table.terms import Board
from . import events as ev
from .results import Fixture
from .state import Tournament


class TableSteps:
    """`interventions` are those at the tables that the tournament's own steps do not tell."""

    def __init__(self) -> None:
        self._caused: defaultdict[str, Counter[Event]] = defaultdict(Counter)
        self._ruled: defaultdict[str, Counter[Event]] = defaultdict(Counter)
        self.interventions: list[Intervention] = []

    def note(self, t: Tournament, event: ev.TournamentEvent) -> None:
        """`t` is the tournament before the event."""
        for game, effect in effects_of(t, event):
            self._caused[game][effect] += 1
            self._ruled[game][effect] += isinstance(event, ev.Ruled)

    def check(self, game_log: GameLog, fixture: Fixture, n: int | None) -> None:
        """Fails if a step of the game lacks a cause that an honest host logs, or a ruling lacks its step."""
        table = game_log.table
        caused, decode = self._caused.pop(table.id, Counter[Event]()), decoder_for(table.game).decode
        steps = list(map(decode, game_log.lines))
        if self._ruled.pop(table.id, Counter[Event]()) - Counter(_directed(steps[table.setup.step :])):
            raise AuditFailure(n, f"A ruling on the clocks of {fixture} has no step in game {table.id}.")
        # A replay's first steps are its parent's, and an abort was checked and told with the game's ending.
        for each in interventions_in(steps[table.setup.step + 1 :], table.game.seat_names):
            event = steps[each.step].events[0]
            if caused[event]:
                caused[event] -= 1
            elif _needs_cause(table, event):
                problem = f"Step {each.step} of game {table.id}, of {fixture}, has no cause in the tournament's log."
                raise AuditFailure(n, f"{problem} {each.told}")
            elif not isinstance(event, at_table.Aborted):
                self.interventions.append(replace(each, told=f"At {fixture}: {each.told}", log=table.id))


def effects_of(t: Tournament, event: ev.TournamentEvent) -> Iterator[tuple[str, at_table.Directed]]:
    """Yields the games in which this event can bring about a director's step, each with that step's event."""
    match event:
        case ev.RoundPaused(director=director, paused=paused):
            yield from ((game, (at_table.Paused if paused else at_table.Resumed)(director)) for game in t.running)
        case ev.Looked(director=director, game=game):
            yield game, at_table.Looked(director)
        case ev.TokenReplaced(director=director, player=player):
            for game in t.running:
                if player in (players := t.games[game].players):
                    yield game, at_table.TokenReplaced(director, players.index(player))
        case ev.Ruled(director=director, ruling=ev.Pause() | ev.Resume() | ev.Time() as ruling):
            if game := t.leg(ruling.fixture).game:
                yield game, _ruled_at_table(director, ruling)
        case _:
            pass


def _directed(steps: Sequence[Step[Any]]) -> Iterator[Event]:
    return (step.events[0] for step in steps if isinstance(step.events[0], at_table.Directed))


def _ruled_at_table(director: str, ruling: ev.Pause | ev.Resume | ev.Time) -> at_table.Directed:
    if isinstance(ruling, ev.Time):
        return at_table.TimeGiven(director, ruling.seat, ruling.time)
    return at_table.Paused(director) if isinstance(ruling, ev.Pause) else at_table.Resumed(director)


def _needs_cause(table: Table, event: Event) -> bool:
    """Says whether an honest host writes this event only together with a step of the tournament."""
    match event:
        case at_table.Paused(director=director) | at_table.Resumed(director=director):
            return referee.own_game(table, director) is not None
        case at_table.Looked():
            return isinstance(table.setup.source, Board)
        case _:
            return isinstance(event, at_table.TokenReplaced)
