"""Runs DuckDB in memory, and without network access."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from secrets import token_hex
from typing import TYPE_CHECKING

from ...domain.analytics.common import IMPORTED
from ...domain.analytics.schema import FactTable
from ..problems import Problem

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


@contextmanager
def engine(scratch: Path, *, leave_open: bool = False, **settings: str) -> Iterator["DuckDBPyConnection"]:
    """Opens a DuckDB connection. Data that does not fit in memory spills to a new folder under `scratch`."""
    import duckdb

    config = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "python_enable_replacements": False,
        "temp_directory": str(scratch / f"spill-{token_hex(8)}"),
    }
    try:
        duck = duckdb.connect(config={**config, **settings})
        with nullcontext() if leave_open else duck:
            # In Jupyter without ipywidgets, DuckDB draws no bar, and refuses any change to this setting.
            with suppress(duckdb.InvalidInputException):
                duck.execute("SET enable_progress_bar = false")
            yield duck
    except duckdb.OperationalError as error:
        raise Problem("unavailable", f"{error} If the facts are damaged, run `decklog db rebuild`.") from None
    except RuntimeError as error:
        if isinstance(error.__cause__, KeyboardInterrupt):
            raise error.__cause__ from None
        raise


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def literals(texts: Iterable[object]) -> str:
    return f"[{', '.join(map(literal, texts))}]"


def parquet(files: Iterable[Path]) -> str:
    return f"SELECT * FROM read_parquet({literals(files)}, hive_partitioning = false)"


def copy(duck: "DuckDBPyConnection", query: str, file: Path) -> int:
    """Writes Parquet, and returns the number of rows."""
    options = "FORMAT parquet, COMPRESSION zstd, USE_TMP_FILE false"
    return duck.execute(f"COPY ({query}) TO {literal(file)} ({options})").fetchall()[0][0]


def json_lines(table: FactTable, lines: Path) -> str:
    """Returns a query for the rows in a file of JSON Lines, with the table's types."""
    written, read = [], []
    for column in table.columns:
        name, instant = f'"{column.name}"', column.type == "TIMESTAMP"
        written.append(f"{name}: {literal('BIGINT' if instant else column.type)}")
        read.append(f"epoch_ms({name}) AS {name}" if instant else name)
    options = f"format = 'newline_delimited', hive_partitioning = false, columns = {{{', '.join(written)}}}"
    return f"SELECT {', '.join(read)} FROM read_json({literal(lines)}, {options})"


def no_rows(table: FactTable) -> str:
    columns = ", ".join(f'NULL::{column.type} AS "{column.name}"' for column in table.columns)
    return f"SELECT {columns} WHERE false"


def imported_players(seats: str, chapters: str) -> str:
    """Returns a query for the rows of `players` that stand for the names in imported logs."""
    return f"""SELECT player, substr(player, {len(IMPORTED) + 1}) AS name, false AS bot
    FROM (SELECT player FROM {seats} UNION SELECT player FROM {chapters})
    WHERE starts_with(player, {literal(IMPORTED)})"""
