"""`decklog tournament simulate`."""

from pathlib import Path
from typing import Annotated

import typer

from ....domain.games.registry import find_game
from ....domain.rules.words import counted
from ....domain.tournaments.plan import MOST_ENTRANTS, System
from ....services.problems import accepted
from ....services.rendering.progress import Progress
from ... import store
from ...bundles import bundle_file
from ...parameters import Json, KindArg, Seed, comma_separated
from ...plans import PlanOptions, Rounds, read_plan
from ...terminal import output
from ...terminal.grids import Form
from ...tournaments import TournamentContext
from .results import save_bundle, show_standings


def simulate(
    kind: KindArg,
    system: Annotated[System, typer.Option("--format", help="Who meets whom.")] = "swiss",
    entrants: Annotated[int, typer.Option(metavar="N", min=2, max=MOST_ENTRANTS, help="Players, or teams.")] = 8,
    rounds: Rounds = None,
    seed: Seed = None,
    option: PlanOptions = None,
    bots: Annotated[str, typer.Option(metavar="NAME,…", help="The entrants are these bots, in turn.")] = "random",
    file: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="BUNDLE", callback=bundle_file, help="Write its bundle.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Let bots play a whole tournament, and store it.

    They play without clocks. One seed always gives the same standings.
    """
    from ....services.application.tournaments.simulation import SimulatedTournament

    options, choices = read_plan(accepted(find_game(kind)), None, option, rounds)
    with store.open_host() as host:
        simulation = SimulatedTournament(host, kind, system, entrants, options, choices, seed, comma_separated(bots))
        with Progress("Rounds", lambda: simulation.current.plan.length(entrants)) as progress:
            last = max(progress.track(simulation.play()))
        context = TournamentContext(host, simulation.id)
        if str(file) != "-":
            show_standings(context, last, Form.of(as_json))
            if not as_json:
                output.say(f"Tournament {output.short(context.id)}: {counted(len(context.current.games), 'game')}.")
        if file:
            save_bundle(context, file)
