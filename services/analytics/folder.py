"""Stores the fact tables: immutable Parquet files (parts), and a manifest that lists the current ones.

There is one writer at a time. Readers never wait for it, and a part is deleted only while nobody reads.
"""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from msgspec import DecodeError, Struct, json

from ...domain.analytics.schema import fact_tables, tournament_tables
from ...domain.log.canonical import digest
from ..files.disk import write_file
from ..files.locks import file_lock
from ..settings import Settings

_VERSION = 2
"""Increase it when a column's meaning changes. Every host then rebuilds its fact tables."""


class Manifest(Struct, frozen=True):
    """The projection's checkpoint, with the list of current parts.

    Every game up to log `number` is in the `parts`, is `waiting`, or is a study. `replays` maps each fork that a ruling
    made to its parent. `versions` says how far each tournament log has been read. `fingerprint` identifies the store at
    `position`.
    """

    shape: str
    position: int = 0
    fingerprint: str = ""
    number: int = 0
    waiting: frozenset[str] = frozenset()
    replays: dict[str, str] = {}
    versions: dict[str, int] = {}
    parts: dict[str, list[str]] = {}

    @classmethod
    def empty(cls) -> "Manifest":
        stored = [*fact_tables(), *tournament_tables()]
        tables = [(table.name, [(each.name, each.type) for each in table.columns]) for table in stored]
        return cls(digest(json.encode([_VERSION, tables])))

    @property
    def files(self) -> set[str]:
        return {name for names in self.parts.values() for name in names}


def replaced_games(replays: Mapping[str, str]) -> set[str]:
    """Returns the games to leave out because a ruling had them replayed. Only the last replay counts."""
    parents = set(replays.values())
    last = {_original(replays, game): game for game in replays if game not in parents}
    return (parents | replays.keys()) - set(last.values())


def _original(replays: Mapping[str, str], game: str) -> str:
    seen = set()
    while game in replays and game not in seen:  # Imported records can name any parent.
        seen.add(game)
        game = replays[game]
    return game


class FactsFolder:
    def __init__(self, settings: Settings) -> None:
        self.path = settings.home.resolve() / "facts"
        self.drafts = self.path / "drafts"
        self._manifest = self.path / "manifest.json"
        settings.home.mkdir(0o700, parents=True, exist_ok=True)
        self.path.mkdir(0o700, exist_ok=True)

    def manifest(self) -> Manifest:
        """Reads the manifest. Returns an empty one if it is damaged, a part is missing, or the columns have changed."""
        empty = Manifest.empty()
        try:
            found = json.decode(self._manifest.read_bytes(), type=Manifest)
        except (FileNotFoundError, DecodeError):
            return empty
        return found if found.shape == empty.shape and all((self.path / f).exists() for f in found.files) else empty

    def publish(self, manifest: Manifest) -> None:
        write_file(self._manifest, json.encode(manifest), 0o600)

    @contextmanager
    def reading(self) -> Iterator[None]:
        with file_lock(self.path / "readers.lock", shared=True):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        with file_lock(self.path / "writer.lock"):
            shutil.rmtree(self.drafts, ignore_errors=True)
            self.drafts.mkdir()
            try:
                yield
            finally:
                shutil.rmtree(self.drafts)
                self._delete_unused()

    def _delete_unused(self) -> None:
        if unused := {file.name for file in self.path.glob("*.parquet")} - self.manifest().files:
            with file_lock(self.path / "readers.lock", wait=False) as alone:
                for name in unused if alone else ():
                    (self.path / name).unlink()
