"""Creating a tournament, and changing its plan."""

from typing import Annotated, cast

import typer

from ....domain.formats.grid import Grid
from ....domain.games.registry import find_game
from ....domain.rules.words import counted
from ....domain.tournaments.formats.presets import PRESETS, PresetName
from ....domain.tournaments.plan import System, default_plan
from ....domain.tournaments.views import EntrantSight, tournament_sight
from ....services.problems import Problem, accepted
from ... import store
from ...parameters import Csv, Json, KindArg
from ...plans import PlanOptions, Rounds, format_plan, read_plan
from ...terminal import output
from ...terminal.confirmation import warn
from ...terminal.grids import Form, show_grid
from ...tournaments import (
    TournamentArg,
    TournamentContext,
    every_tournament,
    find_tournament,
    open_tournament,
    with_advice,
)
from . import stages


def new(
    invocation: typer.Context,
    kind: KindArg,
    title: Annotated[str, typer.Argument(metavar="TITLE", help="Other commands name it by this title.")],
    system: Annotated[System, typer.Option("--format", help="Who meets whom.")] = "swiss",
    preset: Annotated[
        PresetName | None, typer.Option(help="Starts from the settings of a usual event. Other options change them.")
    ] = None,
    rounds: Rounds = None,
    option: PlanOptions = None,
    real: Annotated[bool, typer.Option("--real", help="Every table plays with real cards.")] = False,
    after: Annotated[
        str | None, typer.Option(metavar="TOURNAMENT", help="Make this the next stage of that closed tournament.")
    ] = None,
    top: stages.Top = None,
    decline: stages.Decline = None,
    prefer: stages.Prefer = None,
    team: stages.Teams = None,
    as_json: Json = False,
) -> None:
    """Create a tournament.

    Its tables are played online, at `decklog serve`, unless you give --real or a --preset.

    With --after and --top, the best of an earlier stage are entered and seeded. By default that is a knockout with the
    earlier stage's game options, and with real cards or signed moves if that had them.
    """
    from ....services.application.players.access import operator
    from ....services.application.tournaments.entries import create, create_stage

    if (after is None) != (top is None) or (after is None and (decline or prefer or team)):
        raise Problem("bad-request", "A later stage needs both --after EARLIER and --top N.")
    game = accepted(find_game(kind))
    usual_options, usual_plan = (PRESETS[preset].options, PRESETS[preset].plan) if preset else ({}, {})
    if preset and not game.hand_notation:
        raise Problem("bad-request", f"The preset {preset} is for Tichu, and not for {game.title}.")
    if (source := invocation.get_parameter_source("system")) and source.name == "DEFAULT":
        system = cast(System, usual_plan.get("system", "knockout" if after else system))
    options, choices = read_plan(game, default_plan(game, system).clock, option, rounds)
    options = {**usual_options, **options}
    choices = {**usual_plan, **choices, "system": system} | ({"real": True} if real else {})
    with store.open_host() as host:
        if after is None:
            made = host.write(lambda uow: create(uow, operator(uow), title, kind, system, options, choices))
        else:
            earlier = TournamentContext(host, host.read(lambda session: find_tournament(session, after)))
            chosen = earlier.id, stages.read_choice(earlier, top, decline, prefer, team)
            with with_advice(
                "The options --top, --decline, --prefer and --team choose who goes on.", when=earlier.current.closed
            ):
                made = host.write(lambda uow: create_stage(uow, operator(uow), title, kind, options, choices, *chosen))
        _describe(context := TournamentContext(host, made.id), as_json)
        if after and not as_json:
            stages.show_qualifiers(context)
            output.say(f"Next: {context.command('pair')}. Until then, `qualify` changes who goes on.")
    if not (after or as_json):
        output.say(f"Next: {context.command('enter', 'ROSTER.csv')}, then `pair`.")


def list_tournaments(as_json: Json = False, as_csv: Csv = False) -> None:
    """List the tournaments, newest first."""
    form = Form.of(as_json, as_csv)
    with store.open_host() as host:
        rows = [
            (output.short(each.id) if form is Form.TABLE else each.id, each.game, each.system, each.status, each.title)
            for each in host.read(every_tournament)
        ]
    grid = Grid(("id", "game", "format", "status", "title"), rows)
    show_grid(grid, form, empty="No tournaments. `decklog tournament new` creates one.")


def show(tournament: TournamentArg, as_json: Json = False) -> None:
    """Show the plan, and who has entered and checked in."""
    with open_tournament(tournament) as context:
        _describe(context, as_json)
    if not as_json:
        entrants = tournament_sight(context.current, context.names).entrants
        rows = [(each.number, each.name, _members(each), each.club, each.seed, _state(each)) for each in entrants]
        output.line()
        grid = Grid(("number", "name", "players", "club", "seed", "state"), rows)
        show_grid(grid, Form.TABLE, empty="Nobody has entered yet.")


def plan(
    tournament: TournamentArg,
    system: Annotated[
        System | None, typer.Option("--format", help="Resets the plan to this format's defaults.")
    ] = None,
    rounds: Rounds = None,
    option: PlanOptions = None,
    as_json: Json = False,
) -> None:
    """Change the format or options, until round 1 is paired."""
    from ....services.application.tournaments.entries import replan

    if system is None and rounds is None and not option:
        raise Problem("bad-request", "Give a --format, --rounds or an --option to change.")
    with open_tournament(tournament) as context:
        before = context.current.plan
        options, choices = read_plan(context.current.game, before.clock, option, rounds)
        context.write(replan, options, choices | {"system": system or before.system, "real": before.real})
        _describe(context, as_json)


def _describe(context: TournamentContext, as_json: bool) -> None:
    sight = tournament_sight(context.current, context.names)
    if as_json:
        output.emit(sight)
        return
    state = "paused" if sight.paused else sight.status
    progress = f"round {sight.round} of {sight.rounds}" if sight.round else counted(sight.rounds, "round")
    facts = [context.current.game.title, sight.plan.system, "real cards" if sight.plan.real else "online"]
    facts += [counted(len(sight.entrants), "entrant")] + [progress] * bool(sight.entrants or sight.plan.rounds)
    output.heading(f"{sight.title} ({output.short(sight.id)}): {state}")
    output.say(", ".join(facts) + ".")
    output.say(format_plan(sight.plan, sight.options), "Options: ")
    warn(sight.warnings)


def _members(entrant: EntrantSight) -> str:
    members = " & ".join(player.name for player in entrant.players)
    return "" if members == entrant.name else members


def _state(entrant: EntrantSight) -> str:
    if entrant.withdrawn:
        return "disqualified" if entrant.disqualified else "withdrawn"
    if entrant.on_leave or entrant.seed:
        return "on leave" if entrant.on_leave else ""
    absent = [player.name for player in entrant.players if not player.checked_in]
    return "" if len(absent) == len(entrant.players) else f"without {absent[0]}" if absent else "checked in"
