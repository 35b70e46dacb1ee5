"""Finds the games that the fact tables still lack. It goes by log number, since not every import is in the ledger."""

from collections.abc import Iterator

from msgspec import Struct

from ..storage.analytics_source import AnalyticsSource
from ..storage.database import Database
from .folder import Manifest

_PAGE = 256
_BATCH_STEPS = 4000


class GameBatch(Struct):
    """The next games up to log `number`. `ready` games can be read now; `waiting` games still have secrets."""

    number: int
    ready: list[str] = []
    waiting: list[str] = []
    replays: dict[str, str] = {}
    steps: int = 0


class Backlog:
    """Lists the games to add, in batches. It ignores games created after it, so it ends even on a busy server."""

    def __init__(self, database: Database, manifest: Manifest) -> None:
        self._database, self._after = database, manifest.number
        with database.reading() as db:
            source = AnalyticsSource(db)
            self._upto = source.last_number()
            self._now_public = sorted(manifest.waiting.difference(source.with_secrets())) if manifest.waiting else []
            self.size: int = len(self._now_public) + source.count(self._after, self._upto)

    def batches(self) -> Iterator[GameBatch]:
        batch = GameBatch(self._after)
        for game_id, number, parent, version, secret in self._games():
            batch.number = number
            (batch.waiting if secret else batch.ready).append(game_id)
            batch.steps += 1 if secret else version + 1
            if parent:
                batch.replays[game_id] = parent
            if batch.steps >= _BATCH_STEPS:
                yield batch
                batch = GameBatch(number)
        if batch.steps:
            yield batch

    def _games(self) -> Iterator[tuple[str, int, str | None, int, bool]]:
        after = self._after
        for game_id in self._now_public:
            with self._database.reading() as db:
                version = AnalyticsSource(db).version(game_id)
            yield game_id, after, None, version, False
        while True:
            with self._database.reading() as db:
                page = AnalyticsSource(db).games(after, self._upto, _PAGE)
            if not page:
                return
            yield from page
            after = page[-1][1]
