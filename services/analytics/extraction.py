"""The workers' job: from games in the store to their rows."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import DecodeError, json
from sqlalchemy import bindparam, select

from ...domain.analytics.common import IMPORTED
from ...domain.analytics.rows import Company, Provenance, facts_of
from ...domain.log.chain import Flaw
from ...domain.rules.facts import Fact
from ...domain.table.history import History
from ..hosting.host import Host
from ..hosting.names import Sitting, sittings
from ..hosting.players import find_player
from ..hosting.session import Session
from ..problems import Problem
from ..settings import Settings
from ..store import journal
from ..store.schema import games, logs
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


def _facts(session: Session, game_id: str) -> Iterator[Fact]:
    try:
        history = History(journal.lines(session.db, game_id))
    except (Flaw, DecodeError):
        raise Problem("unusable-store", f"Game {game_id} cannot be opened. Run `decklog audit {game_id}`.") from None
    table, (origin, source) = history.table, session.db.rows(_ORIGIN, id=game_id)[0]
    seated = sittings(session, game_id, table.setup.step, table.players)
    ours = [find_player(session, player) for player in {p for sitting in seated for p in sitting.players if p}]
    bots = frozenset(player.id for player in ours if player and player.role == "bot")
    return facts_of(history, Provenance(origin, source, list(map(_company, seated)), bots))


def _company(sitting: Sitting) -> Company:
    return Company(sitting.step, sitting.players or [IMPORTED + name if name else None for name in sitting.seats])
