"""Keeps the facts up with the store.

New parts and the checkpoint that covers them are published in one manifest. So wherever a run stops, the next one
misses no game and doubles none.
"""

from collections.abc import Callable
from contextlib import closing

from msgspec.structs import replace

from ..application.host import Host
from ..parallel import in_order
from ..storage.event_store import LAST_POSITION
from .backlog import Backlog, Batch, describes, mark
from .extraction import Extraction
from .folder import Folder, Manifest
from .parts import Draft

Progress = Callable[[int, int], None]
"""Is told how many games are done, and of how many."""

_DRAFT_BYTES = 64 * 2**20
_FEW_BATCHES = 12


def catch_up(host: Host, progress: Progress | None = None, workers: int | None = None) -> None:
    """Adds every game that has become open to all. It never writes to the store."""
    folder = Folder(host.settings)
    with folder.writing():
        _extend(host, folder, current(host, folder), progress, workers)


def rebuild(host: Host, progress: Progress | None = None, workers: int | None = None) -> None:
    folder = Folder(host.settings)
    with folder.writing():
        folder.publish(Manifest.empty())
        _extend(host, folder, Manifest.empty(), progress, workers)


def current(host: Host, folder: Folder) -> Manifest:
    """An empty one if the folder's facts are not this store's."""
    manifest = folder.manifest()
    with host.database.reading() as db:
        return manifest if describes(manifest, db) else Manifest.empty()


def _extend(host: Host, folder: Folder, manifest: Manifest, progress: Progress | None, workers: int | None) -> None:
    backlog, draft, done = Backlog(host.database, manifest), Draft(folder), 0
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
    return replace(manifest, position=batch.position, waiting=waiting, replays=manifest.replays | batch.replays)


def _publish(host: Host, folder: Folder, manifest: Manifest, draft: Draft) -> Manifest:
    with host.database.reading() as db:
        tip = db.value(LAST_POSITION)
        manifest = replace(manifest, tip=tip, mark=mark(db, tip))
    manifest = replace(manifest, parts=draft.join(manifest.parts))
    folder.publish(manifest)
    return manifest
