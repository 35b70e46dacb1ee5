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
from ....domain.table.scribe import Scribe, created
from ....domain.table.terms import Board, Committed
from ....domain.tournaments import dues, matches
from ....domain.tournaments import events as ev
from ....domain.tournaments.objections import objection
from ....domain.tournaments.plan import played_game
from ....domain.tournaments.state import Tournament
from ...problems import Problem
from ...store.schema import logs
from .. import forks, play, records
from ..session import Session
from ..work import Work, salt
from .streams import append, tournament

HOST = "host"
"""Stands for a director where the tournament's own rules act."""

_SECRET = select(logs.c.secret).where(logs.c.id == bindparam("id"))


class Supplies:
    """Each board's secret is derived from the tournament's own, which is never revealed."""

    def __init__(self, session: Session, tournament_id: str) -> None:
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


def enact(work: Work, tournament_id: str, event: ev.TournamentEvent) -> Receipt:
    """Somebody's step, if it is allowed, and all that follows from it."""
    current = tournament(work, tournament_id)
    if reason := objection(current, event):
        raise Problem("conflict", reason)
    _, receipt = append(work, current, [event])
    settle(work, tournament_id, event.director if isinstance(event, ev.Directed) else HOST)
    return receipt


def follow(work: Work) -> None:
    """Tells their tournaments of the games that have begun or ended."""
    while work.table_news:
        settle(work, next(iter(work.table_news.values())), HOST)


def settle(work: Work, tournament_id: str, director: str) -> None:
    supplies = Supplies(work, tournament_id)
    while True:
        _note_games(work, tournament_id)
        current = tournament(work, tournament_id)
        if _end_games(work, current, director):
            continue
        if not (events := dues.due(current, supplies)):
            return
        current, _ = append(work, current, events)
        for event in events:
            if isinstance(event, ev.GameSet):
                _set_game(work, current, event, supplies)


def direct(work: Work, game_id: str, event: Directed | Resigned) -> str | None:
    """Writes a director's step at a table, or says why it cannot be."""
    scribe = work.scribe(game_id)
    entry = referee.direct(scribe.table, event)
    if not isinstance(entry, Entry):
        return entry.reason
    scribe.enter(entry)
    work.keep(scribe)
    return None


def _note_games(work: Work, tournament_id: str) -> None:
    for game_id in [game for game, owner in work.table_news.items() if owner == tournament_id]:
        del work.table_news[game_id]
        current, table = tournament(work, tournament_id), work.game(game_id).table
        if table.started and current.running.get(game_id) is False:
            current, _ = append(work, current, [ev.GameBegun(game_id)])
        if table.closed and game_id in current.running:
            append(work, current, [dues.ending_of(table)])


def _end_games(work: Work, current: Tournament, director: str) -> bool:
    """Aborts the games that count no more, and resigns those of entrants who have withdrawn."""
    endings: dict[str, Directed | Resigned] = {game: Aborted(director) for game in dues.unwanted_games(current)}
    for game, begun in current.running.items():
        leaving = [side for side, each in enumerate(current.games[game].sides) if current.entrant(each).withdrawn]
        if begun and leaving:
            endings.setdefault(game, Resigned(current.game.sides[leaving[0]][0], director))
    for game, ending in endings.items():
        direct(work, game, ending)
        work.table_news[game] = current.id
    return bool(endings)


def _set_game(work: Work, current: Tournament, event: ev.GameSet, supplies: Supplies) -> None:
    fixture, seating = event.fixture, current.games[event.game]
    terms = matches.terms_of(current, seating.players)
    if seating.fork:
        parent, at = seating.fork
        forks.fork(
            work, records.open_logbook(work, parent), at, keep=False, study=False, terms=terms, fork_id=event.game
        )
    else:
        source, secret = matches.source_of(current, fixture), None
        if isinstance(source, Board):
            secret = supplies.secret(matches.board_index(current, fixture.round, fixture.leg))
        elif source is None:
            secret = play.new_secret()
            source = Committed(commit(secret))
        game, options = played_game(current.game, current.plan), matches.options_of(current, fixture)
        play.store(work, Scribe.opening(created(event.game, game, options, source, terms), secret, work.now, salt))
    if current.paused:
        direct(work, event.game, Paused(HOST))
