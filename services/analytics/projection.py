"""Keeps the fact tables up to date with the store.

New parts and the checkpoint that covers them are published in one manifest. So wherever a run stops, the next one adds
each game exactly once. A tournament's rows are replaced whenever its log has grown.
"""

from collections.abc import Callable
from contextlib import closing
from itertools import islice

from msgspec.structs import replace

from ..parallel import in_order
from ..storage.analytics_source import AnalyticsSource
from ..storage.sql_store import SqlHost
from .backlog import Backlog, Batch
from .extraction import RowExtractor
from .folder import FactsFolder, Manifest
from .parts import PartWriter

OnProgress = Callable[[int, int], None]
"""Receives the number of games and tournaments done, and the total."""

_DRAFT_BYTES = 64 * 2**20
_FEW_BATCHES = 12


def catch_up(host: SqlHost, progress: OnProgress | None = None, workers: int | None = None) -> None:
    """Adds every game that no longer has secrets, and every change to a tournament."""
    folder = FactsFolder(host.settings)
    with folder.writing():
        _extend(host, folder, current(host, folder), progress, workers)


def catch_up_some(host: SqlHost) -> tuple[int, int]:
    """Adds games for a few seconds, in this process. Returns how many it added, and how many were lacking."""
    folder = FactsFolder(host.settings)
    with folder.writing():
        return _extend(host, folder, current(host, folder), None, 1, _FEW_BATCHES)


def rebuild(host: SqlHost, progress: OnProgress | None = None, workers: int | None = None) -> None:
    folder = FactsFolder(host.settings)
    with folder.writing():
        folder.publish(Manifest.empty())
        _extend(host, folder, Manifest.empty(), progress, workers)


def current(host: SqlHost, folder: FactsFolder) -> Manifest:
    """Returns the manifest, or an empty one if the folder's facts are not this store's."""
    manifest = folder.manifest()
    with host.store.database.reading() as db:
        return (
            manifest if manifest.fingerprint == AnalyticsSource(db).fingerprint(manifest.position) else Manifest.empty()
        )


def _extend(
    host: SqlHost,
    folder: FactsFolder,
    manifest: Manifest,
    progress: OnProgress | None,
    workers: int | None,
    most_batches: int | None = None,
) -> tuple[int, int]:
    host.run_sequencer()
    backlog, writer, done = Backlog(host.store.database, manifest), PartWriter(folder), 0
    if not backlog.size:
        return 0, 0
    batches = islice(backlog.batches(), most_batches)
    extracted = in_order(
        RowExtractor(host), batches, few=_FEW_BATCHES, workers=workers, background=True, needs_main=False
    )
    with closing(extracted):
        for batch, rows in extracted:
            writer.add(rows, batch.tournaments)
            manifest = _advanced(manifest, batch)
            if writer.size >= _DRAFT_BYTES:
                manifest = _publish(host, folder, manifest, writer)
            done += batch.size
            if progress:
                progress(done, backlog.size)
    _publish(host, folder, manifest, writer)
    return done, backlog.size


def _advanced(manifest: Manifest, batch: Batch) -> Manifest:
    waiting = manifest.waiting.difference(batch.ready).union(batch.waiting)
    versions = manifest.versions | {log: n for logs in batch.tournaments.values() for log, n in logs.items()}
    replays = manifest.replays | batch.replays
    return replace(manifest, number=batch.number, waiting=waiting, replays=replays, versions=versions)


def _publish(host: SqlHost, folder: FactsFolder, manifest: Manifest, writer: PartWriter) -> Manifest:
    with host.store.database.reading() as db:
        source = AnalyticsSource(db)
        position = source.last_position()
        manifest = replace(manifest, position=position, fingerprint=source.fingerprint(position))
    manifest = replace(manifest, parts=writer.join(manifest.parts))
    folder.publish(manifest)
    return manifest
