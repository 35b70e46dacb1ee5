"""`decklog play`."""

from typing import Annotated

import typer

from ...services.problems import Problem
from .. import games, store
from ..parameters import GameOptions, Seed, chosen_options, comma_separated


def play(
    game: Annotated[str, typer.Argument(metavar="KIND|GAME", help="A kind to start, or a stored game to go on with.")],
    players: Annotated[
        str | None,
        typer.Option(metavar="NAME,…", help="Who takes the free seats. A bot's name is that bot; bots fill the rest."),
    ] = None,
    option: GameOptions = None,
    seed: Seed = None,
) -> None:
    """Play at this terminal, with people or against bots.

    Every move is stored as it is made, so `decklog play ID` goes on where you stopped.
    """
    from ...services.hosting import local
    from ...services.hosting.records import complete_id
    from ..sitting import Sitting

    names, options, stored = comma_separated(players), chosen_options(option), games.is_id(game)
    if stored and (options or seed is not None):
        raise Problem("bad-request", "--option and --seed are for a new game: a stored one has its own.")
    with store.open_host() as host:
        if stored:
            table = host.write(lambda work: local.resume(work, complete_id(work, game), names))
        else:
            table = host.write(lambda work: local.start(work, game, options, seed, names))
        Sitting(host, table, seed).run()
