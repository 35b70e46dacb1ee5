"""The workers' job: from games in the store to their rows."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import DecodeError, json
from sqlalchemy import bindparam, select

from ...domain.analytics.common import IMPORTED
from ...domain.analytics.rows import Company, Provenance, facts_of
from ...domain.log.chain import AuditFailure
from ...domain.rules.facts import Fact
from ...domain.table.history import History
from ..application.games.names import StoredLineup, stored_lineups
from ..application.host import Host
from ..application.players.accounts import find_player
from ..application.session import ReadSession
from ..problems import Problem
from ..settings import Settings
from ..storage import event_store
from ..storage.schema import games, logs
from .backlog import Batch

_ORIGIN = (
    select(games.c.origin, logs.c.source)
    .join_from(games, logs, logs.c.id == games.c.id)
    .where(games.c.id == bindparam("id"))
)


class Extraction:
    """Gives a batch back with JSON Lines for each table. In a worker it opens the store for itself."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopened, (self._host.settings,)

    def __call__(self, batch: Batch) -> tuple[Batch, dict[str, bytes]]:
        tables: dict[str, list[Fact]] = defaultdict(list)
        for game_id in batch.ready:
            for fact in self._host.read(lambda session, game_id=game_id: _facts(session, game_id)):
                tables[fact.table].append(fact)
        return batch, {table: json.Encoder().encode_lines(rows) for table, rows in tables.items()}


def _reopened(settings: Settings) -> Extraction:
    return Extraction(Host(settings))


def _facts(session: ReadSession, game_id: str) -> Iterator[Fact]:
    try:
        history = History(event_store.lines(session.db, game_id))
    except (AuditFailure, DecodeError):
        raise Problem("unusable-store", f"Game {game_id} cannot be opened. Run `decklog audit {game_id}`.") from None
    table, (origin, source) = history.table, session.db.rows(_ORIGIN, id=game_id)[0]
    seated = stored_lineups(session, game_id, table.setup.step, table.players)
    ours = [find_player(session, player) for player in {p for lineup in seated for p in lineup.players if p}]
    bots = frozenset(player.id for player in ours if player and player.role == "bot")
    return facts_of(history, Provenance(origin, source, list(map(_company, seated)), bots))


def _company(lineup: StoredLineup) -> Company:
    return Company(lineup.step, lineup.players or [IMPORTED + name if name else None for name in lineup.seats])
