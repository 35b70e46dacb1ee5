"""Filing a dispute, and looking into it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from ....domain.formats.grid import Grid
from ....services.problems import Problem
from ... import games, store
from ...desk import Event, Table, open_desk, short_table
from ...parameters import Csv, Json, Look, OutputFile
from ...terminal import output
from ...terminal.grids import Form, show_grid

if TYPE_CHECKING:
    from ....services.hosting.tournaments.sights import DisputeSight


def file(
    tournament: Event,
    table: Table,
    by: Annotated[str, typer.Option(metavar="PLAYER", help="Who complains: a player at that table.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="In the player's words.")],
    at: Annotated[int | None, typer.Option(metavar="N", min=0, max=10**9, help="The step, if there is a log.")] = None,
    as_json: Json = False,
) -> None:
    """File a dispute for a player who has come to the desk."""
    from ....services.hosting.access import get_player
    from ....services.hosting.tournaments.disputes import dispute

    with open_desk(tournament) as desk:
        fixture, player = desk.fixture(table), desk.player(by)
        desk.do(lambda work, _, event: dispute(work, get_player(work, player), event, fixture, at, reason))
        desk.tell_news(as_json)


def list_disputes(
    tournament: Event,
    only_open: Annotated[bool, typer.Option("--open", help="Only those that wait for a ruling.")] = False,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """List a tournament's disputes."""
    from ....services.hosting.tournaments.sights import disputes

    with open_desk(tournament) as desk:
        found = [each for each in desk.ask(disputes) if each.open or not only_open]
    show_grid(dispute_grid(found), Form.of(as_json, as_csv), empty="No disputes.")


def show(tournament: Event, number: Annotated[int, typer.Argument(metavar="DISPUTE")], as_json: Json = False) -> None:
    """Show the moment from each seat, what was legal, and the clocks.

    A look into a game that is still running is logged.
    """
    from ....services.hosting.tournaments.cases import case
    from ...terminal.cases import tell_case

    with open_desk(tournament) as desk:
        found = desk.do(case, number)
    if as_json:
        output.emit(found)
    else:
        tell_case(found)


def report(
    source: Annotated[str, typer.Argument(metavar="TOURNAMENT|GAME", help="A game may be a file.")],
    number: Annotated[int | None, typer.Argument(metavar="[DISPUTE]")] = None,
    at: Annotated[int | None, typer.Option(metavar="N", help="With a GAME: the step in dispute.")] = None,
    look: Look = False,
    file: OutputFile = None,
) -> None:
    """Write a case as one page of HTML: a dispute, or any game's step."""
    if number is not None and at is None:
        page = _dispute_page(source, number)
    elif at is not None and number is None:
        page = _step_page(source, at, look)
    else:
        raise Problem("bad-request", "Name a tournament and a dispute's number, or a game and a step with --at.")
    output.save(file, page.encode())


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


def _dispute_page(tournament: str, number: int) -> str:
    from ....services.hosting.tournaments.cases import case_page

    with open_desk(tournament) as desk:
        return desk.do(case_page, number)


def _step_page(game: str, at: int, look: bool) -> str:
    from ....domain.study.case import case_of
    from ....services.reports.case_page import render

    book = games.load(game, look=look)
    games.check_reachable(game, book, at)
    if not games.is_id(game):
        return render(case_of(book, at))
    from ....services.hosting.auditing import audit_log

    with store.open_host() as host:
        verdict = host.read(lambda session: audit_log(session, book.table.id, None))
        secret = not host.read(lambda session: session.game(book.table.id)).face_up
    return render(case_of(book, at, verdict=verdict, secret=secret))
