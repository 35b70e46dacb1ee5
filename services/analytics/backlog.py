"""Finds what the fact tables still lack: new games, and tournaments that have changed.

Games go by log number, since not every import is in the ledger. Tournaments go by the versions of their logs.
"""

from collections.abc import Iterator

from msgspec import DecodeError, Struct

from ...domain.log.chain import AuditFailure
from ...domain.tournaments.evolve import fold
from ..problems import Problem
from ..storage.analytics_source import AnalyticsSource
from ..storage.database import Database
from .folder import Manifest

_PAGE = 256
_BATCH_STEPS = 4000


class Batch(Struct):
    """The next games up to log `number`, and the next tournaments.

    `ready` games can be read now; `waiting` games still have secrets. Each of the `tournaments` has the versions of
    its logs that have changed.
    """

    number: int
    ready: list[str] = []
    waiting: list[str] = []
    replays: dict[str, str] = {}
    tournaments: dict[str, dict[str, int]] = {}
    steps: int = 0

    @property
    def size(self) -> int:
        return len(self.ready) + len(self.waiting) + len(self.tournaments)


class Backlog:
    """Lists what to read, in batches. It ignores what happens after it is made, so it ends even on a busy server."""

    def __init__(self, database: Database, manifest: Manifest) -> None:
        self._database, self._after = database, manifest.number
        with database.reading() as db:
            source = AnalyticsSource(db)
            self._upto = source.last_number()
            self._now_public = sorted(manifest.waiting.difference(source.with_secrets())) if manifest.waiting else []
            self._tournaments = _changed_tournaments(source, manifest)
            self.size: int = len(self._now_public) + len(self._tournaments) + source.count(self._after, self._upto)

    def batches(self) -> Iterator[Batch]:
        batch = Batch(self._after)
        for game_id, number, parent, version, secret in self._games():
            batch.number = number
            (batch.waiting if secret else batch.ready).append(game_id)
            batch.steps += 1 if secret else version + 1
            if parent:
                batch.replays[game_id] = parent
            if batch.steps >= _BATCH_STEPS:
                yield batch
                batch = Batch(number)
        for tournament, versions in self._tournaments.items():
            batch.tournaments[tournament] = versions
            batch.steps += max(versions.values()) + 1
            if batch.steps >= _BATCH_STEPS:
                yield batch
                batch = Batch(batch.number)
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


def _changed_tournaments(source: AnalyticsSource, manifest: Manifest) -> dict[str, dict[str, int]]:
    changed: dict[str, dict[str, int]] = {}
    for log, version in source.tournament_logs():
        if manifest.versions.get(log) != version:
            changed.setdefault(_tournament_of(source, log), {})[log] = version
    return changed


def _tournament_of(source: AnalyticsSource, log: str) -> str:
    """An amendment begins with the steps of its tournament, so its first step has the tournament's id."""
    try:
        return fold([source.first_line(log)]).id
    except (AuditFailure, DecodeError):
        raise Problem("unusable-store", f"Tournament {log} cannot be opened. Run `decklog audit {log}`.") from None
