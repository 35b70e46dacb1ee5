"""Which games the facts still lack. It follows the lobby, since imported records are not in the ledger."""

from collections.abc import Iterator

from msgspec import Struct, json
from sqlalchemy import bindparam, func, or_, select, union

from ...domain.log.canonical import digest
from ..storage import schema
from ..storage.connection import Connection
from ..storage.database import Database
from ..storage.schema import games, notices, shut, steps
from .folder import Manifest

_PAGE = 256
_BATCH_STEPS = 4000

_LIVE = or_(*(games.c.status == status for status in ("open", "running", "paused")))
_SECRET = union(select(games.c.id).where(_LIVE), select(shut.c.game))
_NEW = games.c.position > bindparam("after"), games.c.position <= bindparam("upto"), games.c.origin != "fork"
_COUNT = select(func.count()).where(*_NEW)
_NEXT = (
    select(*games.c["id", "position", "parent", "version"], _LIVE | games.c.id.in_(select(shut.c.game)))
    .where(*_NEW)
    .order_by(games.c.position)
    .limit(bindparam("limit"))
)
_LAST = select(func.coalesce(func.max(games.c.position), 0))
_VERSION = select(games.c.version).where(games.c.id == bindparam("id"))
_IDENTITY = select(
    select(schema.host.c.key).scalar_subquery(),
    select(func.count()).select_from(notices).scalar_subquery(),
    select(steps.c.line).where(steps.c.position == bindparam("tip")).scalar_subquery(),
)


class Batch(Struct):
    """The next games up to `position`: those that are `ready` to be read, and those that must wait."""

    position: int
    ready: list[str] = []
    waiting: list[str] = []
    replays: dict[str, str] = {}
    steps: int = 0


class Backlog:
    """The games that were there when it was made, so it ends however fast others are added."""

    def __init__(self, database: Database, manifest: Manifest) -> None:
        self._database, self._after = database, manifest.position
        with database.reading() as db:
            self._upto = db.value(_LAST)
            self._opened = sorted(manifest.waiting.difference(db.column(_SECRET))) if manifest.waiting else []
            self.size: int = len(self._opened) + db.value(_COUNT, after=self._after, upto=self._upto)

    def batches(self) -> Iterator[Batch]:
        batch = Batch(self._after)
        for game_id, position, parent, version, secret in self._games():
            batch.position = position
            (batch.waiting if secret else batch.ready).append(game_id)
            batch.steps += 1 if secret else version + 1
            if parent:
                batch.replays[game_id] = parent
            if batch.steps >= _BATCH_STEPS:
                yield batch
                batch = Batch(position)
        if batch.steps:
            yield batch

    def _games(self) -> Iterator[tuple[str, int, str | None, int, bool]]:
        after = self._after
        for game_id in self._opened:
            with self._database.reading() as db:
                version = db.value(_VERSION, id=game_id)
            yield game_id, after, None, version, False
        while True:
            with self._database.reading() as db:
                page = db.rows(_NEXT, after=after, upto=self._upto, limit=_PAGE)
            if not page:
                return
            yield from page
            after = page[-1][1]


def mark(db: Connection, tip: int) -> str:
    """Differs in a store with another key, one that has been restored, and one with another step at `tip`."""
    return digest(json.encode(tuple(db.rows(_IDENTITY, tip=tip)[0])))


def describes(manifest: Manifest, db: Connection) -> bool:
    return manifest.mark == mark(db, manifest.tip)
