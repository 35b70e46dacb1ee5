"""Choosing who goes on to a later stage, and showing the places over all stages."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from ....domain.formats.grid import Grid
from ....domain.tournaments.events import Qualification
from ...parameters import Json
from ...terminal import output
from ...terminal.grids import Form, show_grid
from ...tournaments import TournamentArg, TournamentContext, open_tournament

if TYPE_CHECKING:
    from ....services.application.tournaments.stages import Choice, Overall

Top = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=10**9, help="How many entrants of the earlier stage go on.")
]
Decline = Annotated[
    list[str] | None, typer.Option(metavar="ENTRANT", help="Does not go on, so the next does. May be repeated.")
]
Prefer = Annotated[
    list[str] | None, typer.Option(metavar="ENTRANT", help="Comes before those who are level with it. May be repeated.")
]
Teams = Annotated[
    list[str] | None,
    typer.Option("--team", metavar="'A & B'", help="Two single players who form a team. May be repeated."),
]


def qualify(
    tournament: TournamentArg,
    top: Top = None,
    decline: Decline = None,
    prefer: Prefer = None,
    team: Teams = None,
    reset: Annotated[
        bool, typer.Option("--reset", help="Forget who declined, who was preferred, and the teams.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Choose a later stage's qualifiers again, until round 1 is paired.

    The options add to what you chose before. The earlier stage counts as it stands now, with any amendment.
    """
    from ....services.application.tournaments import stages

    with open_tournament(tournament) as context:
        earlier = context.host.read(lambda session: stages.earlier_stage(session, context.current))
        before = None if reset else context.current.qualification
        choice = read_choice(TournamentContext(context.host, earlier.origin), top, decline, prefer, team, before)
        context.write(stages.qualify, choice)
        context.print_new_steps(as_json)
        if not as_json:
            say_notes(context)


def read_choice(
    earlier: TournamentContext,
    top: int | None,
    decline: Sequence[str] | None,
    prefer: Sequence[str] | None,
    team: Sequence[str] | None,
    before: Qualification | None = None,
) -> "Choice":
    """Finds the named entrants in the earlier stage, and adds them to what was chosen `before`."""
    from ....services.application.tournaments.stages import Choice

    declined, preferred = ([*map(earlier.entrant, each or ())] for each in (decline, prefer))
    teams = [tuple(map(earlier.entrant, each.split("&"))) for each in team or ()]
    if not before:
        return Choice(top, declined, preferred, teams)
    return Choice(top, [*before.declined, *declined], [*preferred, *before.preferred], teams or None)


def show_qualifiers(context: TournamentContext) -> None:
    rows = [(each.number, context.name(each.number)) for each in context.current.entrants]
    show_grid(Grid(("seed", "name"), rows), Form.TABLE)
    say_notes(context)


def say_notes(context: TournamentContext) -> None:
    for note in _overall(context).notes:
        output.say(note)


def show_overall(context: TournamentContext, form: Form) -> None:
    found = _overall(context)
    players = [each.players for each in found.standings]
    show_grid(found.grid(), form, title=f"{context.names.title}: overall places", more={"players": players})
    for note in found.notes if form is Form.TABLE else ():
        output.say(note)


def _overall(context: TournamentContext) -> "Overall":
    from ....services.application.tournaments.stages import overall

    return context.host.read(lambda session: overall(session, context.id))
