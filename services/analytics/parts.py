"""Writes the parts: rows are buffered on disk as JSON Lines, and then become one Parquet file for each table."""

from collections.abc import Iterable, Mapping
from secrets import token_hex
from typing import TYPE_CHECKING

from ...domain.analytics.schema import FactTable, fact_tables, tournament_tables
from ..files.disk import replacing
from .engine import copy, engine, json_lines, literals, parquet
from .folder import FactsFolder

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_SMALL_BYTES = 2**20
_MOST_SMALL = 8


class PartWriter:
    """Buffers rows and writes them as parts. Use it only inside `FactsFolder.writing`."""

    def __init__(self, folder: FactsFolder) -> None:
        self._folder = folder
        self._tournaments: list[str] = []
        self.size = 0

    def add(self, rows: Mapping[str, bytes], tournaments: Iterable[str]) -> None:
        """Buffers rows. They take the place of all earlier rows of these `tournaments`."""
        self._tournaments += tournaments
        for table, lines in rows.items():
            with (self._folder.drafts / table).open("ab") as file:
                self.size += file.write(lines)

    def join(self, parts: Mapping[str, list[str]]) -> dict[str, list[str]]:
        """Writes the buffered rows as new parts, and returns `parts` with those added."""
        joined = dict(parts)
        if not self.size:
            return joined
        with engine(self._folder.drafts, threads="1") as duck:
            for table in fact_tables():
                if (lines := self._folder.drafts / table.name).exists():
                    new = self._write(duck, table, json_lines(table, lines))
                    joined[table.name] = self._compacted(duck, table, [*parts.get(table.name, ()), new])
                    lines.unlink()
            for table in tournament_tables() if self._tournaments else ():
                joined[table.name] = self._replaced(duck, table, parts.get(table.name, []))
        self._tournaments, self.size = [], 0
        return joined

    def _replaced(self, duck: "DuckDBPyConnection", table: FactTable, names: list[str]) -> list[str]:
        """Writes a tournament table again, as one part. These tables are small beside those of the games."""
        lines = self._folder.drafts / table.name
        queries = [json_lines(table, lines)] if lines.exists() else []
        if names:
            earlier = parquet(self._folder.path / name for name in names)
            queries.insert(0, f"{earlier} WHERE tournament NOT IN (SELECT unnest({literals(self._tournaments)}))")
        written = [self._write(duck, table, " UNION ALL ".join(queries))] if queries else []
        lines.unlink(missing_ok=True)
        return written

    def _compacted(self, duck: "DuckDBPyConnection", table: FactTable, names: list[str]) -> list[str]:
        path = self._folder.path
        small = [name for name in names if (path / name).stat().st_size < _SMALL_BYTES]
        if len(small) <= _MOST_SMALL:
            return names
        merged = self._write(duck, table, parquet(path / name for name in small))
        return [*(name for name in names if name not in small), merged]

    def _write(self, duck: "DuckDBPyConnection", table: FactTable, query: str) -> str:
        name = f"{table.name}-{token_hex(8)}.parquet"
        with replacing(self._folder.drafts / name, 0o600) as file:
            copy(duck, query, file)
        (self._folder.drafts / name).rename(self._folder.path / name)
        return name
