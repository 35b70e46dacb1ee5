"""`decklog diff`."""

from typing import Annotated

import typer

from ...domain.rules.options import format_options
from ...domain.rules.words import counted
from ...domain.study.diff import Difference
from ...domain.study.diff import diff as compare
from ...domain.table.logbook import Logbook
from .. import games
from ..parameters import Game, Json
from ..terminal import output
from ..terminal.narration import numbered, standing


def diff(
    first: Game,
    second: Annotated[str, typer.Argument(metavar="GAME", help="The game to compare it with.")],
    as_json: Json = False,
) -> None:
    """Show where two games part, and how each ended."""
    books = games.load_sound(first), games.load_sound(second)
    difference = compare(*books)
    if as_json:
        output.emit(difference)
    else:
        _tell(difference, books)


def _tell(difference: Difference, books: tuple[Logbook, Logbook]) -> None:
    shared = counted(difference.shared, "move or draw", "moves and draws")
    output.say(f"The games are the same, in all {shared}." if difference.same else f"The games part after {shared}.")
    for branch, book in zip(difference.games, books, strict=True):
        table = book.table
        rules = "" if difference.same_rules else f" ({format_options(table.setup.options)})"
        output.line()
        output.heading(f"{table.game.title} {output.short(table.id)}{rules}")
        if branch.step is not None:
            output.lines(numbered(branch.step, branch.told or ""))
        elif not difference.same:
            output.say("It has no further move.", " " * 7)
        output.say(standing(table, book.names(table.version)), " " * 7)
