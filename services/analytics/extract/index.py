"""Remembers which files and games a folder of Parquet files holds. It is a SQLite file, so memory stays flat."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import json

from ..folder import replaced_games
from .worker import CheckedFile, FoundGame

# `games` has a row for each game in each file. Only the `owner`'s rows are in the tables, in the part of that file.
# `stale` lists the games that are yet to be removed from a part. `seen` lists the files that this run has read.
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS shape (digest TEXT);
    CREATE TABLE IF NOT EXISTS parts (number INTEGER PRIMARY KEY, tables BLOB);
    CREATE TABLE IF NOT EXISTS files (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, path TEXT, digest TEXT, part INTEGER, errors BLOB
    );
    CREATE TABLE IF NOT EXISTS games (id TEXT, file INTEGER, owner INTEGER, parent TEXT, head TEXT);
    CREATE TABLE IF NOT EXISTS stale (part INTEGER, game TEXT);
    CREATE INDEX IF NOT EXISTS files_by_path ON files (path);
    CREATE INDEX IF NOT EXISTS games_by_id ON games (id);
    CREATE INDEX IF NOT EXISTS games_by_file ON games (file);
    CREATE TEMP TABLE seen (file INTEGER PRIMARY KEY);
"""
_OWNED = "games JOIN files ON files.id = file AND owner"


class Index:
    """Each method that changes the index is one transaction."""

    def __init__(self, db: sqlite3.Connection, shape: str) -> None:
        self._db = db
        with db:
            db.executescript(f"BEGIN; {_SCHEMA}")
            db.execute("INSERT INTO shape SELECT ? WHERE NOT EXISTS (SELECT * FROM shape)", [shape])
        [self.shape] = self._column("SELECT digest FROM shape")

    def parts(self) -> dict[int, list[str]]:
        """Returns the tables in which each part has a file."""
        return {number: json.decode(tables) for number, tables in self._db.execute("SELECT * FROM parts")}

    def next_part(self) -> int:
        return self._column("SELECT coalesce(max(number), 0) + 1 FROM parts")[0]

    def recognizes(self, path: str, digest: str) -> bool:
        """Returns whether the folder holds this file with this content. If so, it counts as seen in this run."""
        same = "INSERT OR REPLACE INTO seen SELECT id FROM files WHERE path = ? AND digest = ?"
        with self._db:
            return self._db.execute(same, [path, digest]).rowcount > 0

    def forget_earlier(self, files: Sequence[CheckedFile]) -> None:
        """Forgets what these files held before they changed. Those `seen` stay: a zip may have a name twice."""
        with self._db:
            for file in files:
                self._forget(self._column("SELECT id FROM files WHERE path = ? AND id NOT IN seen", file.path))

    def forget_part(self, number: int) -> None:
        with self._db:
            self._forget(self._column("SELECT id FROM files WHERE part = ?", number))
            self._db.execute("DELETE FROM parts WHERE number = ?", [number])

    def held(self, files: Sequence[CheckedFile]) -> list[str]:
        """Returns the games of these files that the folder holds already."""
        return [game.id for file in files for game in file.games if self._heads(game)]

    def add(self, part: int, tables: Iterable[str], files: Sequence[CheckedFile]) -> int:
        """Records a part whose Parquet files are on disk, and returns the number of its new games."""
        with self._db:
            self._db.execute("INSERT INTO parts VALUES (?, ?)", [part, json.encode(list(tables))])
            return sum(self._add_file(part, file) for file in files)

    def stale(self) -> dict[int, list[str]]:
        games: dict[int, list[str]] = defaultdict(list)
        for part, game in self._db.execute("SELECT part, game FROM stale"):
            games[part].append(game)
        return games

    def clear_stale(self) -> None:
        with self._db:
            self._db.execute("DELETE FROM stale")

    def mark_replaced(self) -> None:
        """Marks as stale the games that a ruling had replayed."""
        replays = dict(
            self._db.execute("SELECT id, parent FROM games WHERE parent IS NOT NULL AND owner ORDER BY rowid")
        )
        with self._db:
            mark = f"INSERT INTO stale SELECT part, games.id FROM {_OWNED} WHERE games.id = ?"
            self._db.executemany(mark, [[game] for game in replaced_games(replays)])

    def second_copies(self) -> list[tuple[str, str]]:
        """Returns the name and path of each file with a game whose owner has changed, and no longer holds it."""
        return self._db.execute(
            """SELECT DISTINCT name, path FROM games AS copy JOIN files ON files.id = file
            WHERE NOT owner AND NOT EXISTS (SELECT * FROM games WHERE id = copy.id AND owner) ORDER BY file"""
        ).fetchall()

    def mark_changed(self, path: str) -> None:
        """Has this file read again."""
        with self._db:
            self._db.execute("DELETE FROM seen WHERE file IN (SELECT id FROM files WHERE path = ?)", [path])
            self._db.execute("UPDATE files SET digest = '' WHERE path = ?", [path])

    def errors(self) -> list[tuple[str, int | None, str]]:
        """Returns the name, line and reason for each refused game in the files of this run."""
        rows = self._db.execute("SELECT name, errors FROM files WHERE errors IS NOT NULL AND id IN seen ORDER BY id")
        return [(name, line, reason) for name, errors in rows for line, reason in json.decode(errors)]

    def _add_file(self, part: int, file: CheckedFile) -> int:
        insert = "INSERT INTO files (name, path, digest, part) VALUES (?, ?, ?, ?)"
        number = self._db.execute(insert, [file.name, file.path, file.digest, part]).lastrowid
        self._db.execute("INSERT INTO seen VALUES (?)", [number])
        errors, new = list(file.errors), 0
        for game in file.games:
            heads = self._heads(game)
            if heads not in ([], [game.head]):
                errors.append((None, f"The folder holds game {game.id} with another history."))
            row = [game.id, number, not heads, game.parent, game.head]
            self._db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", row)
            new += not heads
        if errors:
            self._db.execute("UPDATE files SET errors = ? WHERE id = ?", [json.encode(errors), number])
        return new

    def _forget(self, files: Iterable[int]) -> None:
        for file in files:
            self._db.execute(f"INSERT INTO stale SELECT part, games.id FROM {_OWNED} WHERE file = ?", [file])
            self._db.execute("DELETE FROM games WHERE file = ?", [file])
            self._db.execute("DELETE FROM files WHERE id = ?", [file])

    def _heads(self, game: FoundGame) -> list[str | None]:
        return self._column("SELECT head FROM games WHERE id = ? AND owner", game.id)

    def _column(self, query: str, *values: object) -> list[Any]:
        return [value for (value,) in self._db.execute(query, values)]
