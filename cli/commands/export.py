"""`decklog export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ...domain.formats.game_logs import as_scoresheet
from ...domain.log.record import Record
from ...domain.rules.words import counted
from ...domain.table.game_log import GameLog
from ...services.problems import Problem
from .. import facts, games, store
from ..parameters import GAME_HELP, OutputFile
from ..terminal import output


class ExportFormat(StrEnum):
    record = "record"
    scoresheet = "scoresheet"


def export(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=GAME_HELP)] = None,
    form: Annotated[
        ExportFormat, typer.Option("--format", help="A sealed record, or text for people.")
    ] = ExportFormat.record,
    file: OutputFile = None,
    parquet: Annotated[
        Path | None, typer.Option("--parquet", metavar="DIR", help="Write the fact tables, one file for each.")
    ] = None,
) -> None:
    """Write a game as a record or a scoresheet, or all games as Parquet tables."""
    if parquet and game is None and file is None and form is ExportFormat.record:
        _export_facts(parquet)
        return
    if parquet or game is None:
        raise Problem("bad-request", "Give a GAME, or --parquet DIR alone.")
    game_log = games.load_valid(game)
    data = as_scoresheet(game_log).encode() if form is ExportFormat.scoresheet else bytes(_record(game_log))
    output.save(file, data)


def _export_facts(folder: Path) -> None:
    from ...services.analytics import warehouse

    with facts.caught_up() as host:
        output.lines(f"{file}: {counted(rows, 'row')}" for file, rows in warehouse.export(host, folder).items())


def _record(game_log: GameLog) -> Record:
    if game_log.closing:
        return Record(game_log.lines, game_log.closing)
    from ...services.application.games.records import to_record

    with store.open_host() as host:
        return host.read(lambda session: to_record(session, game_log))
