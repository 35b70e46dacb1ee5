"""What the analytics read in order to follow the store. They go by the numbers that the sequencer gives to logs."""

from msgspec import json
from sqlalchemy import bindparam, func, or_, select, union

from ...domain.log.canonical import digest
from .connection import Connection, Row
from .event_store import LAST_POSITION
from .ledger import LAST_NUMBER
from .projections.lobby import IS_HIDDEN
from .repositories import PLAYERS
from .schema import games, hidden_games, host, labels, logs, notices, steps

_LIVE = or_(*(games.c.status == status for status in ("open", "running", "paused")))
_BETWEEN = (
    select(games.c.id, logs.c.number, games.c.parent, games.c.version, _LIVE | IS_HIDDEN)
    .join_from(logs, games, games.c.id == logs.c.id)
    .where(logs.c.number > bindparam("after"), logs.c.number <= bindparam("upto"), games.c.origin != "fork")
)
_VERSION = select(func.max(steps.c.n)).where(steps.c.log == logs.c.id).scalar_subquery()
_TOURNAMENT_LOGS = select(logs.c.id, _VERSION).where(logs.c.kind == "tournament").order_by(logs.c.id)
_IDENTITY = select(
    select(host.c.key).scalar_subquery(),
    select(func.count()).select_from(notices).scalar_subquery(),
    select(steps.c.line).where(steps.c.position == bindparam("position")).scalar_subquery(),
)


class AnalyticsSource:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def last_number(self) -> int:
        return self._db.value(LAST_NUMBER)

    def count(self, after: int, upto: int) -> int:
        return self._db.value(_BETWEEN.with_only_columns(func.count()), after=after, upto=upto)

    def games(self, after: int, upto: int, limit: int) -> list[Row]:
        """Returns (id, number, parent, version, whether it keeps secrets) for each game that is no study."""
        return self._db.rows(_BETWEEN.order_by(logs.c.number).limit(limit), after=after, upto=upto)

    def version(self, game: str) -> int:
        return self._db.value(select(games.c.version).where(games.c.id == game))

    def tournament_logs(self) -> list[Row]:
        """Returns (id, version) for the log of each tournament and of each amendment."""
        return self._db.rows(_TOURNAMENT_LOGS)

    def first_line(self, log: str) -> bytes:
        return self._db.value(select(steps.c.line).where(steps.c.log == log, steps.c.n == 0))

    def titles(self) -> list[Row]:
        return self._db.rows(select(labels.c.log, labels.c.text).where(labels.c.kind == "title"))

    def with_secrets(self) -> list[str]:
        return self._db.column(union(select(games.c.id).where(_LIVE), select(hidden_games.c.game)))

    def hidden(self) -> list[str]:
        return self._db.column(select(hidden_games.c.game))

    def players(self) -> list[Row]:
        """Returns (id, name, role, the id that it was merged into) for each player."""
        return self._db.rows(PLAYERS)

    def last_position(self) -> int:
        return self._db.value(LAST_POSITION)

    def fingerprint(self, position: int) -> str:
        """Differs in a store with another key, one that has been restored, and one with another step there."""
        return digest(json.encode(self._db.row(_IDENTITY, position=position)))
