"""Pairing and pausing a tournament's rounds."""

from typing import Annotated

import typer
from msgspec import structs

from ....domain.formats.grid import Cell, Grid
from ....domain.rules.words import listed
from ....domain.tournaments import grids
from ....domain.tournaments.proposals import Proposal
from ....domain.tournaments.swiss import Costs
from ....domain.tournaments.views import tournament_sight
from ....services.problems import Problem
from ...parameters import Csv, Json
from ...plans import format_duration
from ...terminal import output
from ...terminal.confirmation import warn
from ...terminal.grids import Form, show_grid
from ...tournaments import (
    RoundOption,
    TournamentArg,
    TournamentContext,
    Yes,
    find_tournament,
    open_tournament,
    with_advice,
)

_COSTS = [field.name.replace("_", " ") for field in structs.fields(Costs)]


def pair(
    tournament: TournamentArg,
    entrants: Annotated[
        list[str] | None, typer.Argument(metavar="ENTRANT", help="With --by-hand: each table's entrants, side 0 first.")
    ] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Only show the pairing and its costs.")] = False,
    by_hand: Annotated[bool, typer.Option("--by-hand", help="Pair the round yourself. The audit says so.")] = False,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Accept a rematch, a second bye or a doubtful seed.")
    ] = False,
    after: Annotated[
        str | None, typer.Option(metavar="TOURNAMENT", help="With seeding=standings: whose standings seed round 1.")
    ] = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Pair the next round, and start it."""
    from ....services.application.tournaments import next_round

    form, named = Form.of(as_json, as_csv), entrants or []
    if by_hand != bool(named) or len(named) % 2:
        raise Problem("bad-request", "To pair by hand, give --by-hand and two entrants for each table, side 0 first.")
    with open_tournament(tournament) as context:
        numbers = [context.entrant(each) for each in named]
        tables = list(zip(numbers[::2], numbers[1::2], strict=True)) if by_hand else None
        earlier = after and context.host.read(lambda session: find_tournament(session, after))
        order, current = next_round.PairingOrder(tables, earlier, anyway=anyway), context.current
        over = current.rounds and len(current.rounds) >= current.length and not current.closed
        warnings = [] if current.rounds else tournament_sight(current, context.names).warnings
        with with_advice(f"Once every result is in, {context.command('close')} signs the standings.", when=over):
            if preview:
                proposal = context.run(next_round.preview_round, order)
                warn([*warnings, *proposal.warnings])
                _preview(context, proposal, form)
                return
            try:
                proposal, _ = context.run(next_round.pair_round, order)
            except next_round.RuleBroken as problem:
                problem.add_note(f"That is `pair --anyway`{', or `close --early`' if current.rounds else ''}.")
                raise
    warn([*warnings, *proposal.warnings])
    _show_pairings(context, proposal.draft.round, form)
    if form is Form.TABLE:
        _say_who_is_out(context)
        _say_what_follows(context)


def unpair(tournament: TournamentArg, as_json: Json = False, yes: Yes = False) -> None:
    """Undo the pairing of a round in which no game has begun."""
    from ....services.application.tournaments import next_round

    with open_tournament(tournament, yes=yes) as context:
        context.write(next_round.unpair)
        context.print_new_steps(as_json)


def pairings(
    tournament: TournamentArg,
    number: RoundOption = None,
    by_name: Annotated[bool, typer.Option("--by-name", help="A line for each entrant, from A to Z.")] = False,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """List a round's tables, with their results."""
    with open_tournament(tournament) as context:
        _show_pairings(context, context.round(number), Form.of(as_json, as_csv), by_name=by_name)


def pause(tournament: TournamentArg, as_json: Json = False) -> None:
    """Stop every table and its clocks."""
    _set_paused(tournament, True, as_json)


def resume(tournament: TournamentArg, as_json: Json = False) -> None:
    """Resume every table."""
    _set_paused(tournament, False, as_json)


def _set_paused(tournament: str, paused: bool, as_json: bool) -> None:
    from ....services.application.tournaments import rounds

    with open_tournament(tournament) as context:
        context.write(rounds.pause, paused)
        context.print_new_steps(as_json)


def _show_pairings(context: TournamentContext, number: int, form: Form, *, by_name: bool = False) -> None:
    grid = grids.pairings(context.current, context.names, number, by_name=by_name)
    more = None if by_name else {"seats": grids.seats_by_row(context.current, context.names, number)}
    show_grid(grid, form, title=f"{context.names.title}: round {number} of {context.current.length}", more=more)


def _say_who_is_out(context: TournamentContext) -> None:
    """Lists the withdrawn entrants, because in a Swiss a forfeit withdraws an entrant automatically."""
    entrants = tournament_sight(context.current, context.names).entrants
    out = [each.name for each in entrants if each.withdrawn and not each.disqualified]
    if out and context.current.plan.traits.forfeit_withdraws:
        output.say(f"Out by withdrawal or forfeit, until a `return`: {listed(out)}.")


def _say_what_follows(context: TournamentContext) -> None:
    if not context.current.running:
        how = "--hand 70:30 --hand …" if context.current.plan.scoring == "victory-points" else "SCORE SCORE"
        output.say(f"Enter each result with {context.command('report', 'TABLE', how)}.")
        output.say("With `decklog serve`, the players can enter it on their phones instead.")
        return
    grace = context.current.plan.grace
    limit = f" within {format_duration(grace)}, or forfeit" if grace else ""
    output.say(f"Players take their seats at `decklog serve`{limit}.")
    output.say(f"For real cards: {context.command('real', '[TABLE]')}.")


def _preview(context: TournamentContext, proposal: Proposal, form: Form) -> None:
    grid = _cost_grid(context, proposal)
    show_grid(grid, form, title=f"Round {proposal.draft.round}, not yet published")
    if form is Form.TABLE and any(table.costs for table in proposal.tables):
        costly = any(record[cost] for record in grid.records() for cost in _COSTS)
        output.say("Each cost outweighs those to its right." if costly else "No table has any cost.")
        _say_who_is_out(context)
    if proposal.breach:
        output.print_error(f"Warning: {proposal.breach}")


def _cost_grid(context: TournamentContext, proposal: Proposal) -> Grid:
    """Builds the grid of a preview. A cost of zero is left blank, so that unused columns are not shown."""

    def cells(costs: Costs | None) -> list[Cell]:
        return [cost or None for cost in structs.astuple(costs or Costs())]

    rows = [
        (n, *map(context.side_name, table.by_side), *cells(table.costs)) for n, table in enumerate(proposal.tables, 1)
    ]
    bye = [(None, context.name(proposal.bye), "bye", *cells(proposal.bye_costs))] if proposal.bye else []
    out = [(None, context.name(each), "sits out", *cells(None)) for each in proposal.sitting_out]
    return Grid(("table", "side 0", "side 1", *_COSTS), [*rows, *bye, *out])
