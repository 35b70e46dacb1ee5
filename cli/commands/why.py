"""`decklog why`."""

from typing import Annotated

import typer

from ...domain.study.why import Judgement
from ...domain.study.why import why as judge
from ...domain.table.evolve import fold
from ...services.offline.lookups import seat_at
from .. import exits, games
from ..parameters import Game, Json, Look
from ..terminal import output
from ..terminal.menus import show_moves


def why(
    game: Game,
    move: Annotated[list[str], typer.Argument(metavar="MOVE", help="The move, in the game's notation.")],
    at: Annotated[int, typer.Option(metavar="N", help="Judge it after this step.")],
    seat: Annotated[str, typer.Option(metavar="S", help="Who makes it: a number or a name.")],
    look: Look = False,
    as_json: Json = False,
) -> None:
    """Say whether a move was legal, and by which rule."""
    book = games.load(game, look=look)
    games.check_reachable(game, book, at)
    mover, names = seat_at(book, at, seat), book.names(at)
    judgement = judge(fold(book.lines[: at + 1]), mover, " ".join(move), names)
    if as_json:
        output.emit(judgement)
    else:
        _tell(judgement, names[mover], at)
    games.check_sound(game, book)
    raise typer.Exit(exits.FINE if judgement.legal else exits.WRONG)


def _tell(judgement: Judgement, name: str, at: int) -> None:
    output.say(f"{'Legal' if judgement.legal else 'Not legal'}. {judgement.reason}")
    output.say(f"After step {at}, {name} {'could play:' if judgement.moves else 'had no move.'}")
    show_moves(judgement.moves)
