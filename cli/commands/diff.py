"""`decklog diff`."""

from typing import Annotated

import typer

from ...domain.rules.options import format_options
from ...domain.rules.words import counted
from ...domain.study.diff import Difference
from ...domain.study.diff import diff as compare
from ...domain.table.game_log import GameLog
from .. import games
from ..parameters import GameArg, Json
from ..terminal import output
from ..terminal.narration import numbered, standing


def diff(
    first: GameArg,
    second: Annotated[str, typer.Argument(metavar="GAME", help="The game to compare it with.")],
    as_json: Json = False,
) -> None:
    """Show where two games diverge, and how each ended."""
    game_logs = games.load_valid(first), games.load_valid(second)
    difference = compare(*game_logs)
    if as_json:
        output.emit(difference)
    else:
        _print(difference, game_logs)


def _print(difference: Difference, game_logs: tuple[GameLog, GameLog]) -> None:
    shared = counted(difference.shared, "move or draw", "moves and draws")
    output.say(f"The games are the same, in all {shared}." if difference.same else f"The games diverge after {shared}.")
    for branch, game_log in zip(difference.games, game_logs, strict=True):
        table = game_log.table
        rules = "" if difference.same_rules else f" ({format_options(table.setup.options)})"
        output.line()
        output.heading(f"{table.game.title} {output.short(table.id)}{rules}")
        if branch.step is not None:
            output.lines(numbered(branch.step, branch.told or ""))
        elif not difference.same:
            output.say("It has no further move.", " " * 7)
        output.say(standing(table, game_log.names(table.version)), " " * 7)
