"""The folder of facts: parts that never change, and a manifest that says which of them count.

There is one writer at a time. Readers never wait for it, and a part is deleted only while nobody reads.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from msgspec import DecodeError, Struct, json

from ...domain.analytics.schema import fact_tables
from ...domain.log.canonical import digest
from ..files.disk import write_file
from ..settings import Settings

_VERSION = 2
"""Raise it when the same columns come to hold something else, and every host derives its facts again."""

_SHARED, _EXCLUSIVE = "BEGIN; SELECT * FROM sqlite_master", "BEGIN EXCLUSIVE"


class Manifest(Struct, frozen=True):
    """Says which parts count. Every game up to `number` is in the `parts`, is `waiting`, or is a study.

    `replays` are the forks that rulings made, each with its parent. `fingerprint` identifies the store at `position`.
    """

    shape: str
    position: int = 0
    fingerprint: str = ""
    number: int = 0
    waiting: frozenset[str] = frozenset()
    replays: dict[str, str] = {}
    parts: dict[str, list[str]] = {}

    @classmethod
    def empty(cls) -> "Manifest":
        tables = [(table.name, [(each.name, each.type) for each in table.columns]) for table in fact_tables()]
        return cls(digest(json.encode([_VERSION, tables])))

    @property
    def files(self) -> set[str]:
        return {name for names in self.parts.values() for name in names}

    @property
    def replaced(self) -> set[str]:
        """Of a game and all its replays, only the last counts."""
        parents = set(self.replays.values())
        last = {self._original(game): game for game in self.replays if game not in parents}
        return (parents | self.replays.keys()) - set(last.values())

    def _original(self, game: str) -> str:
        seen = set()
        while game in self.replays and game not in seen:  # Imported records can name any parent.
            seen.add(game)
            game = self.replays[game]
        return game


class Folder:
    def __init__(self, settings: Settings) -> None:
        self.path = settings.home.resolve() / "facts"
        self.drafts = self.path / "drafts"
        self._manifest = self.path / "manifest.json"
        settings.home.mkdir(0o700, parents=True, exist_ok=True)
        self.path.mkdir(0o700, exist_ok=True)

    def manifest(self) -> Manifest:
        """An empty one, unless it is whole and has today's columns."""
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
        with self._lock("readers", _SHARED):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._lock("writer", _EXCLUSIVE):
            shutil.rmtree(self.drafts, ignore_errors=True)
            self.drafts.mkdir()
            try:
                yield
            finally:
                shutil.rmtree(self.drafts)
                self._sweep()

    def _sweep(self) -> None:
        if litter := {file.name for file in self.path.glob("*.parquet")} - self.manifest().files:
            with self._lock("readers", _EXCLUSIVE, wait=False) as alone:
                for name in litter if alone else ():
                    (self.path / name).unlink()

    @contextmanager
    def _lock(self, name: str, begin: str, *, wait: bool = True) -> Iterator[bool]:
        """SQLite's locks hold among threads and processes on every system, and end with their holder."""
        with closing(
            sqlite3.connect(self.path / f"{name}.lock", timeout=0.1 if wait else 0, isolation_level=None)
        ) as file:
            while not (held := _began(file, begin)) and wait:
                pass
            yield held


def _began(file: sqlite3.Connection, begin: str) -> bool:
    try:
        file.executescript(begin)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        file.rollback()
        return False
    return True
