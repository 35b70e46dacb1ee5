"""The commands that file, list and examine disputes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from ....domain.formats.grid import Grid
from ....services.files.disk import Unreadable
from ....services.problems import Problem
from ... import games, store
from ...parameters import Csv, Json, Look, OutputFile
from ...terminal import output
from ...terminal.grids import Form, show_grid
from ...tournaments import TableArg, TournamentArg, open_tournament, short_table

if TYPE_CHECKING:
    from ....domain.study.case import Case
    from ....services.application.tournaments.views import DisputeSight

SourceArg = Annotated[
    str, typer.Argument(metavar="TOURNAMENT|GAME", help="A tournament's title or id; or a game's id or file.")
]
DisputeArg = Annotated[
    int | None, typer.Argument(metavar="DISPUTE", help="With a TOURNAMENT: its number in `dispute list`.")
]
StepOption = Annotated[int | None, typer.Option("--at", metavar="N", help="With a GAME: the step in dispute.")]


def file(
    tournament: TournamentArg,
    table: TableArg,
    by: Annotated[str, typer.Option(metavar="PLAYER", help="Who complains: a player at that table.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="The complaint. The public bundle holds it.")],
    at: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=10**9, help="The step, if the table has a game or scoresheet.")
    ] = None,
    as_json: Json = False,
) -> None:
    """File a dispute on behalf of a player."""
    from ....services.application.tournaments.disputes import dispute

    with open_tournament(tournament) as context:
        fixture, player = context.fixture(table), context.player(by)
        leg = context.current.leg(fixture)
        if at is None and (game := leg.sheet or leg.game):
            raise Problem("malformed", f"Name the step with --at: `decklog replay {output.short(game)}` numbers them.")
        context.write(lambda uow, _, event: dispute(uow, uow.player(player), event, fixture, at, reason))
        context.print_new_steps(as_json)


def list_disputes(
    tournament: TournamentArg,
    only_open: Annotated[bool, typer.Option("--open", help="Only those that wait for a ruling.")] = False,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """List a tournament's disputes, and then its rulings."""
    from ....services.application.tournaments.rulings import rulings
    from ....services.application.tournaments.views import disputes

    with open_tournament(tournament) as context:
        found = [each for each in context.read(disputes) if each.open or not only_open]
        ruled = context.read(rulings)
    show_grid(dispute_grid(found), Form.of(as_json, as_csv), empty="No disputes.")
    if not (as_json or as_csv or only_open):
        for ruling in ruled:
            output.say(f"{ruling.told} Reason: {ruling.reason}" if ruling.reason else ruling.told)


def show(
    source: SourceArg, number: DisputeArg = None, at: StepOption = None, look: Look = False, as_json: Json = False
) -> None:
    """Show a step as each seat saw it, with the legal moves and the clocks.

    Name a tournament and a dispute's number, or any game and a step. A file with an error needs no step: the error is
    shown. Looking at a game that is still running is recorded in its log.
    """
    from ...terminal.cases import print_case

    (output.emit if as_json else print_case)(_case(source, number, at, look))


def report(
    source: SourceArg, number: DisputeArg = None, at: StepOption = None, look: Look = False, file: OutputFile = None
) -> None:
    """Write what `show` shows as one page of HTML, to print or hand over."""
    from ....services.rendering.pages.case_page import render

    output.save(file, render(_case(source, number, at, look)).encode())


def dispute_grid(disputes: "Sequence[DisputeSight]") -> Grid:
    rows = [
        (
            each.number,
            short_table(each.fixture),
            each.step,
            each.player,
            "open" if each.open else "settled",
            each.reason,
        )
        for each in disputes
    ]
    return Grid(("dispute", "table", "step", "player", "state", "reason"), rows)


def _case(source: str, number: int | None, at: int | None, look: bool) -> "Case":
    if number is not None and at is not None:
        raise Problem("bad-request", "Name a tournament and a dispute's number, or a game and a step with --at.")
    if number is None:
        try:
            return _game_case(source, at, look)
        except Unreadable as error:
            error.add_note("If that is a tournament, add the dispute's number.")
            raise
    from ....services.application.audit.dispute_cases import case

    with open_tournament(source) as context:
        return context.run(case, number)


def _game_case(game: str, at: int | None, look: bool) -> "Case":
    from ....domain.study.case import case_of, step_at_fault

    game_log = games.load(game, look=look)
    step = step_at_fault(game_log) if at is None else at
    if step is None:
        raise Problem("bad-request", "No move in it is illegal. Name a step with --at: `decklog replay` numbers them.")
    games.check_disputable(game, game_log, step)
    if not games.is_id(game):
        return case_of(game_log, step)
    from ....services.application.audit.cases import stored_case

    with store.open_host() as host:
        return host.read(lambda session: stored_case(session, game_log, step), consistent=True)
