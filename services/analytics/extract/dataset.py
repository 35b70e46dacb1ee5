"""Writes a folder of Parquet files, `TABLE/part-N.parquet`, that holds each game once wherever a run stops.

A part is on disk before the index lists it, and the next run deletes one that is not listed. Games are removed in
the opposite order: the index marks them as stale, and the mark stays until they are gone.
"""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ....domain.analytics.common import ChapterFact, Person, SeatFact
from ....domain.analytics.schema import all_tables
from ...files.disk import sync_file, sync_folder
from ...files.locks import file_lock
from ...problems import Problem
from ..engine import copy, engine, imported_players, literals, no_rows, parquet
from ..folder import Manifest
from .index import Index
from .worker import Part

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_OWN_FOLDER = ".decklog"
_FIRST = 0
"""The part that every table has, so that a table with no rows can be read too. Only in `players` has it rows."""


def table_files(folder: Path, table: str) -> list[Path]:
    return sorted((folder / table).glob(f"part-{'[0-9]' * 6}.parquet"))


class Dataset:
    def __init__(self, folder: Path, index: Index, duck: "DuckDBPyConnection") -> None:
        self._folder, self._duck = folder, duck
        self._draft = folder / _OWN_FOLDER / "drafts" / "draft.parquet"
        self.index = index

    def recover(self) -> None:
        """Completes or undoes what a killed run left. A part with a missing file is dropped, and so made again."""
        for number, tables in self.index.parts().items():
            if not all(self._file(table, number).exists() for table in tables):
                self.index.forget_part(number)
        parts = self.index.parts()
        for table in all_tables():
            (self._folder / table.name).mkdir(exist_ok=True)
            for file in table_files(self._folder, table.name):
                if (number := int(file.stem.removeprefix("part-"))) != _FIRST and number not in parts:
                    file.unlink()
            if not (first := self._file(table.name, _FIRST)).exists():
                self._write(no_rows(table), first)
        self._remove_stale()

    def add(self, part: Part) -> int:
        """Adds a part in the place of what its files held before. Returns the number of games that are new."""
        self.index.forget_earlier(part.files)
        self._remove_stale()
        number, held = self.index.next_part(), self.index.held(part.files)
        received = self._draft.with_name("received.parquet")
        for table, data in part.tables.items():
            received.write_bytes(data)
            if held:
                self._write(_without(received, held), self._file(table, number))
            else:
                _publish(received, self._file(table, number))
        return self.index.add(number, part.tables, part.files)

    def finish(self) -> None:
        """Removes the games that were replayed, and lists the players of all the others."""
        self.index.mark_replaced()
        self._remove_stale()
        seats, chapters = (f"({parquet(table_files(self._folder, each.table))})" for each in (SeatFact, ChapterFact))
        self._write(f"{imported_players(seats, chapters)} ORDER BY player", self._file(Person.table, _FIRST))

    def _remove_stale(self) -> None:
        if stale := self.index.stale():
            for number, games in stale.items():
                for table in all_tables():
                    if (file := self._file(table.name, number)).exists():
                        self._write(_without(file, games), file)
            self.index.clear_stale()

    def _write(self, query: str, file: Path) -> None:
        copy(self._duck, query, self._draft)
        _publish(self._draft, file)

    def _file(self, table: str, number: int) -> Path:
        return self._folder / table / f"part-{number:06}.parquet"


@contextmanager
def open_dataset(folder: Path) -> Iterator[Dataset]:
    own, shape = folder / _OWN_FOLDER, Manifest.empty().shape
    own.mkdir(parents=True, exist_ok=True)
    with file_lock(own / "writer.lock", wait=False) as alone:
        if not alone:
            raise Problem("conflict", f"Another run is writing to {folder}. Wait until it ends.")
        shutil.rmtree(own / "drafts", ignore_errors=True)
        (own / "drafts").mkdir()
        try:
            with closing(sqlite3.connect(own / "index.sqlite")) as db, engine(own / "drafts", threads="1") as duck:
                index = Index(db, shape)
                if index.shape != shape:
                    raise Problem(
                        "conflict", f"{folder} has the tables of another version of decklog. Give a new folder."
                    )
                dataset = Dataset(folder, index, duck)
                dataset.recover()
                yield dataset
        except sqlite3.DatabaseError as error:
            raise Problem("unavailable", f"The index in {own} cannot be used: {error}.") from None


@contextmanager
def open_views(folder: Path) -> Iterator[tuple["DuckDBPyConnection", list[Path]]]:
    """Opens an in-memory database with a view for each table in the folder. Yields it with the files that it reads."""
    tables = {table.name: table_files(folder.absolute(), table.name) for table in all_tables()}
    if not any(tables.values()):
        raise Problem("not-found", f"{folder} holds no tables that `decklog extract` wrote.")
    with TemporaryDirectory(prefix="decklog-") as scratch, engine(Path(scratch)) as duck:
        for name, files in tables.items():
            if files:
                duck.execute(f'CREATE VIEW "{name}" AS {parquet(files)}')
        yield duck, [file for files in tables.values() for file in files]


def _without(file: Path, games: Iterable[str]) -> str:
    return f"{parquet([file])} WHERE NOT list_contains({literals(games)}, game)"


def _publish(draft: Path, file: Path) -> None:
    sync_file(draft)
    draft.replace(file)
    sync_folder(file.parent)
