"""Keeps the facts up with the store.

New parts and the checkpoint that covers them are published in one manifest. So wherever a run stops, the next one
misses no game and doubles none.
"""

from collections.abc import Callable
from contextlib import closing

from msgspec.structs import replace

from ..parallel import in_order
from ..storage.analytics_source import AnalyticsSource
from ..storage.sql_store import SqlHost
from .backlog import Backlog, Batch
from .extraction import Extraction
from .folder import Folder, Manifest
from .parts import Draft

Progress = Callable[[int, int], None]
"""Is told how many games are done, and of how many."""

_DRAFT_BYTES = 64 * 2**20
_FEW_BATCHES = 12


def catch_up(host: SqlHost, progress: Progress | None = None, workers: int | None = None) -> None:
    """Adds every game that has become open to all."""
    folder = Folder(host.settings)
    with folder.writing():
        _extend(host, folder, current(host, folder), progress, workers)


def rebuild(host: SqlHost, progress: Progress | None = None, workers: int | None = None) -> None:
    folder = Folder(host.settings)
    with folder.writing():
        folder.publish(Manifest.empty())
        _extend(host, folder, Manifest.empty(), progress, workers)


def current(host: SqlHost, folder: Folder) -> Manifest:
    """Returns the manifest, or an empty one if the folder's facts are not this store's."""
    manifest = folder.manifest()
    with host.store.database.reading() as db:
        return (
            manifest if manifest.fingerprint == AnalyticsSource(db).fingerprint(manifest.position) else Manifest.empty()
        )


def _extend(host: SqlHost, folder: Folder, manifest: Manifest, progress: Progress | None, workers: int | None) -> None:
    host.run_sequencer()
    backlog, draft, done = Backlog(host.store.database, manifest), Draft(folder), 0
    if not backlog.size:
        return
    extracted = in_order(Extraction(host), backlog.batches(), few=_FEW_BATCHES, workers=workers, background=True)
    with closing(extracted):
        for batch, rows in extracted:
            draft.add(rows)
            manifest = _past(manifest, batch)
            if draft.size >= _DRAFT_BYTES:
                manifest = _publish(host, folder, manifest, draft)
            done += len(batch.ready) + len(batch.waiting)
            if progress:
                progress(done, backlog.size)
    _publish(host, folder, manifest, draft)


def _past(manifest: Manifest, batch: Batch) -> Manifest:
    waiting = manifest.waiting.difference(batch.ready).union(batch.waiting)
    return replace(manifest, number=batch.number, waiting=waiting, replays=manifest.replays | batch.replays)


def _publish(host: SqlHost, folder: Folder, manifest: Manifest, draft: Draft) -> Manifest:
    with host.store.database.reading() as db:
        source = AnalyticsSource(db)
        position = source.last_position()
        manifest = replace(manifest, position=position, fingerprint=source.fingerprint(position))
    manifest = replace(manifest, parts=draft.join(manifest.parts))
    folder.publish(manifest)
    return manifest
