"""`decklog export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ...domain.formats.logbooks import as_scoresheet
from ...domain.log.record import Record
from ...domain.table.logbook import Logbook
from ...services.files import write_file
from ...services.problems import Problem
from .. import games, output, store
from ..parameters import Game


class Format(StrEnum):
    record = "record"
    scoresheet = "scoresheet"


def export(
    game: Game,
    form: Annotated[Format, typer.Option("--format", help="A sealed record, or text for people.")] = Format.record,
    file: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
    ] = None,
) -> None:
    """Write a game as a record or a scoresheet."""
    book = games.load_sound(game)
    data = as_scoresheet(book).encode() if form is Format.scoresheet else bytes(_record(book))
    if file is None or str(file) == "-":
        output.raw(data)
        return
    try:
        write_file(file, data)
    except OSError as error:
        raise Problem("bad-request", f"{file} cannot be written: {(error.strerror or str(error)).lower()}.") from None


def _record(book: Logbook) -> Record:
    if book.closing:
        return Record(book.lines, book.closing)
    from ...services.hosting.records import seal

    with store.open_host() as host:
        return host.read(lambda session: seal(session, book))
