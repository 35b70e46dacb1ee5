"""Forking a game: its steps up to some point, then a table of its own."""

from collections.abc import Sequence

from ....domain.log.step import by_host
from ....domain.rules.transcript import Lineup
from ....domain.table.game_log import GameLog
from ....domain.table.history import History
from ....domain.table.step_writer import StepWriter
from ....domain.table.table import Table
from ....domain.table.terms import Terms
from ...files.lookups import check_step
from ...problems import Problem
from ..host import Host
from ..idempotency import once
from ..model import Player
from ..streams import StoredGame
from ..unit_of_work import UnitOfWork, new_id, new_secret, salt
from . import invitations, limits, records, steps
from .names import stored_lineups
from .play import NO_TERMS


def fork(
    uow: UnitOfWork,
    parent: GameLog,
    at: int,
    *,
    keep_draws: bool,
    study: bool = True,
    terms: Terms = NO_TERMS,
    fork_id: str | None = None,
    creator: str | None = None,
) -> Table:
    """Stores a fork after step `at`. The parent need not be in the store, and is left untouched."""
    check_step(parent.table, at)
    history, secret = History(parent.lines, parent.secret), new_secret()
    if history.tables[at].setup.commitment and history.secret_at(at) is None:
        raise Problem("conflict", "The record never reveals its secret, so a fork of it could not be audited.")
    writer = StepWriter(history.tables[at], secret, uow.now, salt)
    writer.enter(by_host(history.fork(at, fork_id or new_id(), secret, terms, keep_draws=keep_draws, study=study)))
    inherited = [lineup for lineup in _lineups(uow, parent) if lineup.step <= at]
    return steps.save_new(uow, writer, creator, parent.lines[: at + 1], inherited)


def open_fork(
    host: Host,
    creator: Player,
    game_id: str,
    at: int,
    keep_draws: bool,
    *,
    private: bool = False,
    request: bytes | None = None,
) -> str:
    """Forks a game that keeps no secrets, for a player of a server, and `once` for a `request`. Returns its id."""
    parent = host.read(lambda session: records.public_log(session, game_id))

    def command(uow: UnitOfWork) -> str:
        limits.check_open_tables(uow, creator, host.settings.limits)
        made = fork(uow, parent, at, keep_draws=keep_draws, creator=creator.id).id
        if private:
            invitations.issue(uow, made)
        return made

    return host.write(lambda uow: once(uow, creator, request, lambda: command(uow), str))


def _lineups(uow: UnitOfWork, parent: GameLog) -> Sequence[Lineup]:
    """Refers to players by id if the parent is stored here, so that erasing a name reaches its forks too."""
    table = parent.table
    stored = uow.find(StoredGame, table.id)
    if stored and stored.table.head == table.head:
        return stored_lineups(stored.metadata, table.setup.step, table.players, table.last_left)
    return parent.lineups
