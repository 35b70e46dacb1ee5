"""Keeping a tournament and its games in step.

It all happens in the commit that caused it, so a result flows in exactly once, whenever the process dies.
"""

import hmac
from functools import cached_property

from sqlalchemy import bindparam, select

from ....domain.log.chance import commit
from ....domain.log.statements import Receipt
from ....domain.rules.transcript import Entry
from ....domain.table import referee
from ....domain.table.events import Aborted, Directed, Paused, Resigned
from ....domain.table.step_writer import StepWriter, created
from ....domain.table.terms import Board, Committed
from ....domain.tournaments import automatic_steps, matches
from ....domain.tournaments import events as ev
from ....domain.tournaments.plan import played_game
from ....domain.tournaments.state import Tournament
from ....domain.tournaments.validation import validate
from ...problems import Problem
from ...storage.schema import logs
from ..games import forks, play, records
from ..session import ReadSession
from ..unit_of_work import UnitOfWork, salt
from .repository import append, tournament

HOST = "host"
"""Stands for a director where the tournament's own rules act."""

_SECRET = select(logs.c.secret).where(logs.c.id == bindparam("id"))


class HostInputs:
    """Each board's secret is derived from the tournament's own, which is never revealed."""

    def __init__(self, session: ReadSession, tournament_id: str) -> None:
        self._session, self._id = session, tournament_id

    @cached_property
    def _master(self) -> bytes:
        return self._session.db.value(_SECRET, id=self._id).encode()

    def game_id(self) -> str:
        return play.new_id()

    def secret(self, board: int) -> str:
        return hmac.digest(self._master, f"board {board}".encode(), "sha256").hex()

    def commitment(self, board: int) -> str:
        return commit(self.secret(board))


def enact(uow: UnitOfWork, tournament_id: str, event: ev.TournamentEvent) -> Receipt:
    """Somebody's step, if it is allowed, and all that follows from it."""
    current = tournament(uow, tournament_id)
    if reason := validate(current, event):
        raise Problem("conflict", reason)
    _, receipt = append(uow, current, [event])
    settle(uow, tournament_id, event.director if isinstance(event, ev.Directed) else HOST)
    return receipt


def follow(uow: UnitOfWork) -> None:
    """Tells their tournaments of the games that have begun or ended."""
    while uow.table_news:
        settle(uow, next(iter(uow.table_news.values())), HOST)


def settle(uow: UnitOfWork, tournament_id: str, director: str) -> None:
    inputs = HostInputs(uow, tournament_id)
    while True:
        _note_games(uow, tournament_id)
        current = tournament(uow, tournament_id)
        if _end_games(uow, current, director):
            continue
        if not (events := automatic_steps.due(current, inputs)):
            return
        current, _ = append(uow, current, events)
        for event in events:
            if isinstance(event, ev.GameSet):
                _set_game(uow, current, event, inputs)


def direct(uow: UnitOfWork, game_id: str, event: Directed | Resigned) -> str | None:
    """Writes a director's step at a table, or says why it cannot be."""
    writer = uow.writer(game_id)
    entry = referee.direct(writer.table, event)
    if not isinstance(entry, Entry):
        return entry.reason
    writer.enter(entry)
    uow.keep(writer)
    return None


def _note_games(uow: UnitOfWork, tournament_id: str) -> None:
    for game_id in [game for game, owner in uow.table_news.items() if owner == tournament_id]:
        del uow.table_news[game_id]
        current, table = tournament(uow, tournament_id), uow.game(game_id).table
        if table.started and current.running.get(game_id) is False:
            current, _ = append(uow, current, [ev.GameBegun(game_id)])
        if table.closed and game_id in current.running:
            append(uow, current, [automatic_steps.ending_of(table)])


def _end_games(uow: UnitOfWork, current: Tournament, director: str) -> bool:
    """Aborts the games that count no more, and resigns those of entrants who have withdrawn."""
    endings: dict[str, Directed | Resigned] = {
        game: Aborted(director) for game in automatic_steps.unwanted_games(current)
    }
    for game, begun in current.running.items():
        leaving = [side for side, each in enumerate(current.games[game].sides) if current.entrant(each).withdrawn]
        if begun and leaving:
            endings.setdefault(game, Resigned(current.game.sides[leaving[0]][0], director))
    for game, ending in endings.items():
        direct(uow, game, ending)
        uow.table_news[game] = current.id
    return bool(endings)


def _set_game(uow: UnitOfWork, current: Tournament, event: ev.GameSet, inputs: HostInputs) -> None:
    fixture, seating = event.fixture, current.games[event.game]
    terms = matches.terms_of(current, seating.players)
    if seating.fork:
        parent, at = seating.fork
        forks.fork(uow, records.public_log(uow, parent), at, keep=False, study=False, terms=terms, fork_id=event.game)
    else:
        source, secret = matches.source_of(current, fixture), None
        if isinstance(source, Board):
            secret = inputs.secret(matches.board_index(current, fixture.round, fixture.leg))
        elif source is None:
            secret = play.new_secret()
            source = Committed(commit(secret))
        game, options = played_game(current.game, current.plan), matches.options_of(current, fixture)
        play.store(uow, StepWriter.opening(created(event.game, game, options, source, terms), secret, uow.now, salt))
    if current.paused:
        direct(uow, event.game, Paused(HOST))
