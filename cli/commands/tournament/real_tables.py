"""The commands for tables that play with real cards, and the overview of unfinished tables."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec import structs

from ....domain.formats.grid import Grid
from ....domain.rules.words import counted, listed, quoted
from ....domain.tournaments.matches import sides_of
from ....domain.tournaments.pad_views import PadSight, PadStatus, pad_sight, timer_sight
from ....domain.tournaments.pads import is_complete
from ....domain.tournaments.results import Fixture
from ....domain.tournaments.scoring import tell_result
from ....services.files.reading import only_game
from ....services.files.tournament_lookups import find_seat, is_numbered
from ....services.problems import Problem, accepted
from ...parameters import Json
from ...terminal import output
from ...terminal.grids import Form, show_grid
from ...tournaments import (
    TABLE_HELP,
    RoundOption,
    TableArg,
    TournamentArg,
    TournamentContext,
    Yes,
    open_tournament,
    short_table,
    with_advice,
)
from ..dispute.cases import dispute_grid

if TYPE_CHECKING:
    from ....services.application.tournaments.views import Unfinished


def real(
    tournament: TournamentArg,
    table: Annotated[str | None, typer.Argument(metavar="TABLE", help=TABLE_HELP)] = None,
    online: Annotated[bool, typer.Option("--online", help="Switch back to online play.")] = False,
    as_json: Json = False,
    yes: Yes = False,
) -> None:
    """Mark a table, or the whole tournament, as played with real cards.

    Its online game is aborted, and you `report` the result. For the whole tournament, this applies from now on.
    """
    from ....services.application.tournaments import rounds

    with open_tournament(tournament, yes=yes) as context:
        context.write(rounds.mark_real, None if table is None else context.table(table), not online)
        context.print_new_steps(as_json)


def report(
    tournament: TournamentArg,
    table: TableArg,
    scores: Annotated[
        list[str] | None,
        typer.Argument(metavar="SCORE", help="Two: side 0's first or, if TABLE is a name, that entrant's first."),
    ] = None,
    winner: Annotated[
        str | None, typer.Option(metavar="ENTRANT", help="Who wins on equal scores, or by the forfeit.")
    ] = None,
    forfeit: Annotated[bool, typer.Option("--forfeit", help="Not played. With no --winner, both lose.")] = False,
    sheet: Annotated[Path | None, typer.Option(metavar="FILE", help="The table's scoresheet.")] = None,
    as_json: Json = False,
    hands: Annotated[
        list[str] | None,
        typer.Option("--hand", metavar="HAND", help="Each hand of Tichu. The sides are in the order of SCORE."),
    ] = None,
    absent: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER", help="With --forfeit in an individual event: who did not come."),
    ] = None,
    anyway: Annotated[bool, typer.Option("--anyway", help="Take totals that no hands can give.")] = False,
    yes: Yes = False,
) -> None:
    """Enter a real table's result, or correct it by entering it again.

    A HAND is written 70:30, or "30:70, tichu Ann", or "double Bo, lost tichu Cy, grand Bo".

    Where a table has several games, this takes the first without a result. A scoresheet's seats are the table's.
    """
    from ....services.application.tournaments import rounds

    ways = [bool(scores), bool(hands), forfeit, sheet is not None]
    if ways.count(True) != 1 or len(scores or (0, 0)) != 2 or (sheet and (winner or absent)):
        raise Problem("bad-request", "Give both scores, as in 31 24, or each --hand, or --forfeit, or a --sheet alone.")
    with open_tournament(tournament, yes=yes) as context:
        fixture = context.fixture(table, or_next=True)
        earlier = context.current.leg(fixture).result
        first_side = 0 if is_numbered(table) else context.side(fixture, table)
        by_side = _by_side(scores, first_side) if scores else None
        seats = [accepted(find_seat(context.current, context.names, fixture, name)) for name in absent or ()]
        side = None if winner is None else context.side(fixture, winner)
        score = rounds.Score(by_side, side, forfeit, hands or (), seats, anyway, first_side)
        online = not (context.current.match(fixture).real or context.current.closed)
        with with_advice(_online_table_advice(context, fixture), when=online):
            try:
                if sheet:
                    context.write(rounds.attach, fixture, only_game(sheet))
                else:
                    context.write(rounds.report, fixture, score)
            except rounds.ImpossibleTotals as problem:
                problem.add_note("That is `report --anyway`.")
                raise
        result = context.current.leg(fixture).result
        assert result
        if not is_complete(context.current, fixture, result):
            output.print_error("Warning: The game stops before its end. It counts as if time had been called.")
        if as_json:
            context.print_new_steps(as_json)
            return
    _show_hands(pad_sight(context.current, context.names, fixture))
    first, second = map(context.side_name, sides_of(context.current, fixture))
    correction = " It replaces an earlier result." if earlier else ""
    told = tell_result(context.current, result)
    output.say(f"{str(fixture).capitalize()}: {first} against {second}, {told}.{correction}")


def retract(tournament: TournamentArg, table: TableArg, as_json: Json = False, yes: Yes = False) -> None:
    """Take back a real table's result. If it has none, clear its score pad."""
    from ....services.application.tournaments import rounds

    with open_tournament(tournament, yes=yes) as context:
        context.write(rounds.retract, context.fixture(table))
        context.print_new_steps(as_json)


def pad(tournament: TournamentArg, table: TableArg, as_json: Json = False) -> None:
    """Show a table's hands, or what its players have entered so far."""
    from ....services.application.tournaments import score_pads

    with open_tournament(tournament) as context:
        seen = context.read(score_pads.sight, context.fixture(table, or_next=True))
    if as_json:
        output.emit(seen)
        return
    output.heading(f"{str(seen.fixture).capitalize()}: {' against '.join(seen.names)}")
    _show_hands(seen)
    people = ([each.name for each in group] for group in (seen.confirmers, seen.disagreeing))
    told = tell_result(context.current, seen.result) if seen.result else "No result"
    output.say(f"{told}: {_pad_state(seen.status, len(seen.hands), *people)}.")


def deals(tournament: TournamentArg, number: RoundOption = None, as_json: Json = False) -> None:
    """Print a duplicate round's deals. This is recorded in the log."""
    from ....services.application.tournaments.deals import print_deals

    with open_tournament(tournament) as context:
        boards = context.write(print_deals, wanted := context.round(number))
    for board in boards:
        if as_json:
            output.emit(board)
            continue
        output.heading(f"Round {wanted}, board {board.board}")
        for line in board.lines:
            output.say(line, "  ")
        if board.key:
            output.say(board.key)
        output.line()


def overview(tournament: TournamentArg, as_json: Json = False) -> None:
    """Show unfinished games, absent seats, clocks and open disputes."""
    from ....services.application.tournaments import views

    with open_tournament(tournament) as context:
        seen = context.read(views.overview)
    if as_json:
        output.emit(seen)
        return
    rows = [
        (short_table(each.fixture), *each.names, each.game and output.short(each.game), _clocks(each), _state(each))
        for each in seen.unfinished
    ]
    unfinished = Grid(("table", "side 0", "side 1", "game", "clocks", "state"), rows)
    show_grid(unfinished, Form.TABLE, title="Unfinished", empty="No table is unfinished.")
    if timer := timer_sight(context.current, context.host.clock.now()):
        left = f"{output.clock(timer.left)} left" if timer.left > 0 else "time is up"
        output.say(f"Round {timer.round}: {left}{'' if timer.running else ', paused'}.")
    output.line()
    show_grid(dispute_grid(seen.disputes), Form.TABLE, title="Open disputes", empty="No dispute is open.")


def _online_table_advice(context: TournamentContext, fixture: Fixture) -> str:
    """Tells the director how to set the result of an online table, where `report` does not work."""
    ruling = "`decklog dispute rule`"
    if context.current.leg(fixture).begun:
        return f"Its game has been started, so see {ruling}."
    return f"That is {context.command('real', f'{fixture.round}.{fixture.table}')}, or {ruling}."


def _by_side(scores: Sequence[str], first_side: int) -> tuple[int, int]:
    for score in scores:
        if not re.fullmatch("[+-]?[0-9]{1,18}", score):
            raise Problem("bad-request", f"A score is a whole number, not {quoted(score)}.")
    return int(scores[first_side]), int(scores[1 - first_side])


def _clocks(table: "Unfinished") -> str:
    return " ".join(["grace"] * bool(table.absent and table.clocks) + [*map(output.clock, table.clocks)])


def _state(table: "Unfinished") -> str:
    notes = ["real cards"] * table.real + ["paused"] * table.paused
    if table.pad and table.pad.status != "empty":
        notes.append(_pad_state(*structs.astuple(table.pad)))
    notes += [f"{what}: {', '.join(who)}" for what, who in (("absent", table.absent), ("low", table.low)) if who]
    return "; ".join(notes) or "playing"


def _pad_state(status: PadStatus, hands: int, confirmers: Sequence[str], disagreeing: Sequence[str]) -> str:
    return {
        "empty": "nothing has been entered",
        "open": f"{counted(hands, 'hand')} entered so far",
        "complete": f"waiting for {listed(confirmers, 'or')} to confirm",
        "disagreed": f"{listed(disagreeing)} {'disagree' if disagreeing[1:] else 'disagrees'}",
        "counted": "it counts",
    }[status]


def _show_hands(seen: PadSight) -> None:
    rows = [
        (number, hand.told, "{}:{}".format(*hand.scores), hand.victory_points and "{}:{}".format(*hand.victory_points))
        for number, hand in enumerate(seen.hands, 1)
    ]
    if rows:
        show_grid(Grid(("hand", "written", "points", "victory points"), rows), Form.TABLE)
