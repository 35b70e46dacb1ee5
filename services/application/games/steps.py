"""Adds steps to a stored game. Every command at a table goes through `writer_for` and `save`."""

from collections.abc import Sequence

from msgspec import json

from ....domain.rules.transcript import Lineup
from ....domain.table import referee
from ....domain.table.events import Outage
from ....domain.table.step_writer import StepWriter
from ....domain.table.table import Table
from ...problems import Problem, accepted
from ..model import LogMetadata
from ..streams import StoredGame
from ..unit_of_work import UnitOfWork, salt
from .clocks import elapsed


def writer_for(uow: UnitOfWork, game_id: str) -> StepWriter:
    """Returns the writer of a game's next steps. Any outage, and any clock that has run out, is written first."""
    game = uow.game(game_id)
    table, secret = game.table, game.metadata.secret
    if game.imported:
        raise Problem("conflict", "This game was imported, and is closed. Fork it to play on.")
    if not table.timed:
        return StepWriter(table, secret, uow.now, salt)
    charged, outage = elapsed(game, uow.uptime(), uow.now)
    resumed = (table.time or uow.now) + outage
    writer = StepWriter(table, secret, resumed, salt)
    if outage:
        writer.enter(accepted(referee.record_outage(table, Outage(outage), resumed)))
    writer.now = resumed + charged
    writer.run_clocks()
    save(uow, writer)
    return writer


def save(uow: UnitOfWork, writer: StepWriter) -> Table:
    """Appends the steps that the writer has made since it was last saved."""
    if writer.links:
        game = uow.game(writer.table.id)
        after = game.advanced(writer.table, _uptime(uow, writer, game.metadata, game.uptime))
        uow.append(after, [link.line for link in writer.links])
        writer.links = []
    return writer.table


def save_new(
    uow: UnitOfWork,
    writer: StepWriter,
    creator: str | None = None,
    inherited: Sequence[bytes] = (),
    lineups: Sequence[Lineup] = (),
) -> Table:
    """Stores a new game. A fork has `inherited` steps before the writer's, and the `lineups` that go with them."""
    metadata = LogMetadata(StoredGame.kind, writer.secret, json.encode(lineups), creator=creator)
    game = StoredGame(writer.table, metadata, _uptime(uow, writer, metadata, None))
    uow.append(game, [*inherited, *(link.line for link in writer.links)])
    return writer.table


def _uptime(uow: UnitOfWork, writer: StepWriter, metadata: LogMetadata, before: int | None) -> int | None:
    """Returns the uptime at the writer's last step. An `Outage` step is earlier than the writer's present."""
    if not writer.table.timed:
        return uow.uptime() if StoredGame(writer.table, metadata).expires else None
    present = uow.uptime() if before is None else max(uow.uptime(), before)
    return present - ((writer.now or 0) - (writer.table.time or 0))
