"""`decklog sql`."""

import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer
from msgspec import json, to_builtins

from ...domain.analytics.schema import all_tables
from ...domain.formats.grid import Cell, Grid, spelt
from ...services.files.disk import read_file, read_stream
from ...services.problems import Problem
from .. import facts
from ..parameters import Csv, Json
from ..terminal import output
from ..terminal.grids import Form, show_grid


def sql(
    query: Annotated[
        str | None, typer.Argument(metavar="QUERY", help="In DuckDB's SQL. Without it, standard input is read.")
    ] = None,
    file: Annotated[Path | None, typer.Option("-f", "--file", metavar="FILE", help="Read the query from FILE.")] = None,
    tables: Annotated[bool, typer.Option("--tables", help="List every table and column.")] = False,
    folder: Annotated[
        Path | None, typer.Option("--facts", metavar="DIR", help="Query what `decklog extract` wrote, not the store.")
    ] = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Query all the games played, in read-only SQL.

    For another tool, add --csv or --json, or write all the tables with `decklog export --parquet DIR`.
    """
    form = Form.of(as_json, as_csv)
    if (query is not None) + (file is not None) + tables > 1:
        raise Problem("bad-request", "Give only one of QUERY, --file and --tables.")
    if tables:
        _list_tables(form)
        return
    from ...services.analytics.queries import ask

    text = _text(query, file)
    with nullcontext(folder) if folder else facts.caught_up() as source, ask(source, text) as answer:
        _show(answer.columns, answer.pages, form)


def _text(query: str | None, file: Path | None) -> str:
    if query is None and file is None and sys.stdin.isatty():
        raise Problem("bad-request", "Give a query. `decklog sql --tables` lists what there is to ask about.")
    if query and query.lower().endswith(".sql") and os.path.isfile(query):  # noqa: PTH113  Path.is_file can raise.
        raise Problem("bad-request", f"To run the query in a file, give --file {query}.")
    try:
        if file:
            return read_file(file).decode("utf-8-sig")
        return (read_stream(sys.stdin.buffer) if query is None or query == "-" else query.encode()).decode("utf-8-sig")
    except UnicodeError:
        raise Problem("malformed", "The query is not UTF-8 text.") from None


def _show(columns: list[str], pages: Iterator[list[tuple[Any, ...]]], form: Form) -> None:
    """Prints the rows a page at a time. Each page of a table has its own column widths, and so its own heading."""
    page, first = next(pages, []), True
    while first or page:
        if form is Form.JSON:
            output.raw(json.Encoder().encode_lines(dict(zip(columns, row, strict=True)) for row in page))
        elif form is Form.CSV:
            output.raw(Grid(columns, [list(map(_cell, row)) for row in page]).csv(continued=not first))
        else:
            output.columns([columns, *([spelt(_cell(value)) for value in row] for row in page)], whole=True)
        page, first = next(pages, []), False


def _cell(value: Any) -> Cell:
    plain = to_builtins(value)
    return json.encode(plain).decode() if isinstance(plain, bool | list | tuple | dict) else plain


def _list_tables(form: Form) -> None:
    if form is not Form.TABLE:
        rows = [(table.name, c.name, c.type, c.description) for table in all_tables() for c in table.columns]
        show_grid(Grid(("table", "column", "type", "description"), rows), form)
        return
    for table in all_tables():
        output.heading(table.name)
        output.say(table.description)
        width = max(len(column.name) for column in table.columns)
        for column in table.columns:
            output.say(column.description, f"  {column.name:<{width}}  {column.type:<9}  ")
        output.line()
