"""`decklog export`."""

from enum import StrEnum
from typing import Annotated

import typer

from ...domain.formats.logbooks import as_scoresheet
from ...domain.log.record import Record
from ...domain.table.logbook import Logbook
from .. import games, output, store
from ..parameters import Game, OutputFile


class Format(StrEnum):
    record = "record"
    scoresheet = "scoresheet"


def export(
    game: Game,
    form: Annotated[Format, typer.Option("--format", help="A sealed record, or text for people.")] = Format.record,
    file: OutputFile = None,
) -> None:
    """Write a game as a record or a scoresheet."""
    book = games.load_sound(game)
    data = as_scoresheet(book).encode() if form is Format.scoresheet else bytes(_record(book))
    output.save(file, data)


def _record(book: Logbook) -> Record:
    if book.closing:
        return Record(book.lines, book.closing)
    from ...services.hosting.records import seal

    with store.open_host() as host:
        return host.read(lambda session: seal(session, book))
