"""`decklog fork`."""

from typing import Annotated

import typer

from ...services.lookups import check_step, seat_at, split_move
from .. import games, output, store
from ..narration import standing
from ..parameters import Game, Json, comma_separated


def fork(
    game: Game,
    at: Annotated[int, typer.Option(metavar="N", help="Keep the steps up to this one.")],
    reseed: Annotated[bool, typer.Option("--reseed", help="Draw anew what was not yet dealt.")] = False,
    move: Annotated[
        list[str] | None, typer.Option(metavar="'SEAT: MOVE'", help="Play this in the fork. May be repeated.")
    ] = None,
    bots: Annotated[str | None, typer.Option(metavar="NAME,…", help="Let these bots play on to the end.")] = None,
    as_json: Json = False,
) -> None:
    """Branch off a game at a step, leaving it untouched.

    The fork keeps its parent's chance unless it is reseeded. Go on with it in `decklog play`.
    """
    from ...services.hosting.names import current_names
    from ...services.hosting.what_if import what_if

    parent = games.load_sound(game)
    check_step(parent.table, at)
    moves = [(seat_at(parent, at, seat), notation) for seat, notation in map(split_move, move or ())]
    with store.open_host() as host:
        table = host.write(
            lambda work: what_if(work, parent, at, keep=not reseed, moves=moves, bots=comma_separated(bots), own=True)
        )
        names = host.read(lambda session: current_names(session, table))
    if as_json:
        output.emit({"id": table.id, "parent": parent.table.id, "at": at})
        return
    output.line(table.id)
    output.say(
        f"Forked from {output.short(parent.table.id)} after step {at}, with {'new' if reseed else 'its'} chance."
    )
    output.say(standing(table, names) if table.outcome else f"Play on with: decklog play {output.short(table.id)}")
