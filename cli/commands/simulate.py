"""`decklog simulate`."""

from functools import partial
from typing import Annotated

import typer

from ...domain.rules.words import counted
from ...domain.table.table import Table
from ...services.rendering.progress import Progress
from .. import store
from ..parameters import GameOptions, Json, KindArg, Seed, chosen_options, comma_separated
from ..terminal import output
from ..terminal.narration import standing


def simulate(
    kind: KindArg,
    games: Annotated[int, typer.Option(metavar="N", min=1, help="How many games.")] = 1,
    seed: Seed = None,
    bots: Annotated[str, typer.Option(metavar="NAME,…", help="The bots, which take the seats in turn.")] = "random",
    option: GameOptions = None,
    as_json: Json = False,
) -> None:
    """Let bots play whole games, and store them.

    With --seed S, game number i has the seed S/i. The first is number 0.
    """
    from ...services.application.games import steps
    from ...services.application.games.simulation import Simulation

    options = chosen_options(option)
    with store.open_host() as host, Progress("Playing", lambda: games) as progress:
        simulation = Simulation(host, kind, options, comma_separated(bots), own=True)
        for number in progress.track(range(games)):
            writer = simulation.play(None if seed is None else f"{seed}/{number}")
            table = host.write(partial(steps.save_new, writer=writer))
            with progress.suspended():
                _report(table, as_json)


def _report(table: Table, as_json: bool) -> None:
    steps = table.version + 1
    if as_json:
        output.emit({"id": table.id, "scores": table.scores, "steps": steps})
    else:
        output.say(f"{counted(steps, 'step')}. {standing(table, table.game.seat_names)}", f"{output.short(table.id)}  ")
