"""Presents the Parquet parts as DuckDB tables, as of the last `catch_up`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import json

from ...domain.analytics.schema import all_tables, fact_tables, tournament_tables
from ...domain.analytics.tournament_tables import TournamentSummary
from ..files.disk import replacing
from ..storage.analytics_source import AnalyticsSource
from ..storage.sql_store import SqlHost
from .engine import copy, engine, imported_players, literals, no_rows, parquet
from .extract.dataset import open_views
from .folder import FactsFolder, replaced_games
from .projection import current

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_PLAYERS = f"""
    CREATE VIEW players AS
    SELECT p[1] AS player, nullif(p[2], '') AS name, p[3] IN ('bot', 'own-bot') AS bot
    FROM behind.players WHERE p[4] IS NULL
    UNION ALL
    {imported_players("seats", "chapters")}
"""


@contextmanager
def connect(source: SqlHost | Path) -> Iterator["DuckDBPyConnection"]:
    """Opens an in-memory database with a view for each table. It can read no file except the parts.

    The `source` is a store, or a folder that `extract` wrote.
    """
    with open_views(source) if isinstance(source, Path) else _opened(source) as (duck, files):
        duck.execute(f"SET allowed_paths = {literals(files)}")
        duck.execute("SET enable_external_access = false; SET lock_configuration = true")
        yield duck


@contextmanager
def lend(host: SqlHost) -> Iterator["DuckDBPyConnection"]:
    """Opens the same database without limits, and leaves it open. Its views may be read only inside the block."""
    with _opened(host, leave_open=True) as (duck, _):
        yield duck


def export(host: SqlHost, target: Path) -> dict[Path, int]:
    """Writes a Parquet file for each table, and returns their numbers of rows."""
    target.mkdir(parents=True, exist_ok=True)
    written = {}
    # To keep the rows in order, each further thread would hold its share of a table in memory until its turn.
    with _opened(host, threads="1") as (duck, _):
        for table in all_tables():
            file = target / f"{table.name}.parquet"
            with replacing(file.absolute()) as draft:
                written[file] = copy(duck, f'FROM "{table.name}"', draft)
    return written


@contextmanager
def _opened(
    host: SqlHost, *, leave_open: bool = False, **settings: str
) -> Iterator[tuple["DuckDBPyConnection", list[Path]]]:
    folder = FactsFolder(host.settings)
    with folder.reading(), engine(folder.path, leave_open=leave_open, **settings) as duck:
        manifest = current(host, folder)
        with host.store.database.reading() as db:
            # A scoresheet may be put on a hidden board after it was imported, and so after its facts were written.
            source = AnalyticsSource(db)
            hidden = replaced_games(manifest.replays).union(source.hidden())
            players, titles = source.players(), source.titles()
        duck.execute("CREATE SCHEMA behind")
        _load(duck, "hidden", "game", "VARCHAR", sorted(hidden))
        _load(duck, "players", "p", "VARCHAR[]", players)
        _load(duck, "titles", "t", "VARCHAR[]", titles)
        merged = any(kept for *_, kept in players)
        for table in (*fact_tables(), *tournament_tables()):
            names = manifest.parts.get(table.name)
            rows = parquet(folder.path / name for name in names) if names else no_rows(table)
            if hidden and table in fact_tables():
                rows = f"FROM ({rows}) ANTI JOIN behind.hidden USING (game)"
            if table.name == TournamentSummary.table:
                rows = _with_titles(rows)
            if merged and any(column.name == "player" for column in table.columns):
                rows = _with_kept_ids(rows)
            duck.execute(f'CREATE VIEW "{table.name}" AS {rows}')
        duck.execute(_PLAYERS)
        yield duck, [folder.path / name for name in manifest.files]


def _with_titles(rows: str) -> str:
    title = "nullif(t[2], '') AS title"
    return f"SELECT f.* REPLACE ({title}) FROM ({rows}) AS f LEFT JOIN behind.titles ON tournament = t[1]"


def _with_kept_ids(rows: str) -> str:
    player = "coalesce(p[4], player) AS player"
    return f"SELECT f.* REPLACE ({player}) FROM ({rows}) AS f LEFT JOIN behind.players ON player = p[1]"


def _load(duck: "DuckDBPyConnection", table: str, column: str, kind: str, values: object) -> None:
    """Loads values into a table. They are passed as one JSON text, since DuckDB converts Python lists slowly."""
    rows = f"SELECT unnest(from_json(?, '[\"{kind}\"]')) AS {column}"
    duck.execute(f"CREATE TABLE behind.{table} AS {rows}", [json.encode(values).decode()])
