"""`decklog stats`."""

from datetime import datetime
from typing import Annotated

import typer
from msgspec.structs import replace

from ...domain.formats.grid import Grid
from ...services.analytics.findings import Finding, Selection, as_grid
from ...services.problems import Problem
from ..facts import caught_up
from ..parameters import Csv, Json
from ..terminal import bars, output
from ..terminal.grids import Form, show_grid
from ..tournaments import TOURNAMENT_HELP, find_tournament

_DAY = ["%Y-%m-%d"]


def stats(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME", help="From --list. By default, all that apply.")
    ] = None,
    game: Annotated[str | None, typer.Option(metavar="KIND", help="Only games of this kind.")] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only this player: a name or an id.")] = None,
    tournament: Annotated[str | None, typer.Option(metavar="TITLE", help=TOURNAMENT_HELP)] = None,
    since: Annotated[
        datetime | None, typer.Option(formats=_DAY, metavar="DAY", help="From this day on, as in 2025-03-31, in UTC.")
    ] = None,
    until: Annotated[
        datetime | None, typer.Option(formats=_DAY, metavar="DAY", help="Up to and including this day.")
    ] = None,
    bots: Annotated[
        bool | None, typer.Option("--bots/--no-bots", help="Only games with a bot, or only those without.")
    ] = None,
    as_json: Json = False,
    as_csv: Csv = False,
    chart: Annotated[bool, typer.Option("--chart", help="Draw bars with their intervals.")] = False,
    listing: Annotated[bool, typer.Option("--list", help="List the statistics.")] = False,
) -> None:
    """Show statistics over the games that have ended, each with its sample size and 95% interval."""
    from ...services.analytics.statistics import applicable, coverage, find

    form = Form.of(as_json, as_csv)
    if chart and (listing or form is not Form.TABLE):
        raise Problem("bad-request", "--chart goes with none of --json, --csv and --list.")
    selection = Selection(game, player, tournament, since and since.date(), until and until.date(), bots)
    applicable(names or (), selection)
    if listing:
        _list(game, form)
        return
    with caught_up() as host:
        if tournament is not None:
            selection = replace(selection, tournament=host.read(lambda session: find_tournament(session, tournament)))
        findings = find(host, names or (), selection)
        left_out = "" if selection == Selection(game, player) else coverage(host, selection).told
    if form is Form.CSV:
        show_grid(as_grid(findings), form)
    elif form is Form.JSON:
        for finding in findings:
            output.emit(finding)
    else:
        _show(findings, chart)
    if left_out and form is Form.TABLE:
        output.line()
        output.say(left_out)
    elif left_out:
        output.print_error(f"note: {left_out}")


def _list(game: str | None, form: Form) -> None:
    from ...services.analytics.catalogue import catalogue

    entries = [entry for entry in catalogue().values() if game in (None, *entry.games)]
    if form is Form.TABLE:
        width = max(len(entry.name) for entry in entries) + 2
        for entry in entries:
            output.say(entry.title, entry.name.ljust(width))
    else:
        show_grid(Grid(("name", "title", "games"), [(e.name, e.title, " ".join(e.games)) for e in entries]), form)


def _show(findings: list[Finding], chart: bool) -> None:
    if not findings:
        output.say("No game that has ended fits. `decklog import`, `play` and `simulate` make some.")
    for place, finding in enumerate(findings):
        if place:
            output.line()
        output.heading(f"{finding.name}: {finding.title}")
        if not finding.rows:
            output.say("Nothing to count.")
        else:
            (bars.show_chart if chart else bars.show_table)(finding)
        if finding.omitted:
            output.say(f"{finding.omitted} more rows are left out. A filter narrows them down.")
    if amended := dict.fromkeys(each for finding in findings for each in finding.amended):
        output.line()
        for each in amended:
            output.say(
                f"{each.title or output.short(each.id)} was amended after its close. The corrections count here."
            )
