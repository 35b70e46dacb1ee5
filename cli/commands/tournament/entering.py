"""The commands that enter people and bots into a tournament."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ....domain.formats.grid import Grid
from ....domain.formats.roster import Roster, RosterChoices, read_roster
from ....domain.rules.refusal import InputError
from ....domain.rules.words import counted, listed, quoted
from ....domain.tournaments.views import tournament_sight
from ....services.files.disk import read_file
from ....services.files.reading import in_file
from ....services.files.spreadsheets import read_sheets
from ....services.problems import Problem
from ...parameters import Json
from ...terminal import output
from ...terminal.confirmation import warn
from ...terminal.grids import Form, show_grid
from ...terminal.questions import answers_to
from ...tournaments import TournamentArg, TournamentContext, open_tournament

if TYPE_CHECKING:
    from ....services.application.model import Player
    from ....services.application.tournaments.entries import NewEntrant
    from ....services.application.tournaments.rosters import Outcome, PreviewedEntrant, RosterPreview
    from ....services.application.unit_of_work import UnitOfWork

_OWNER_ONLY = 0o600
_PREVIEW_ADVICE = "--preview shows how the roster is read, and how to change that."


def enter(
    tournament: TournamentArg,
    roster: Annotated[
        Path | None, typer.Argument(metavar="ROSTER", help="CSV, .xlsx or .ods: Name, or Player 1 and Player 2.")
    ] = None,
    name: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="A name or an id, with no file. Twice for a team."),
    ] = None,
    team: Annotated[str | None, typer.Option(metavar="NAME", help="The name of the team, with two --name.")] = None,
    club: Annotated[str | None, typer.Option(metavar="NAME", help="The club of each --name.")] = None,
    file: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write the tokens to a new CSV file.")
    ] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Show how the roster is read, and enter nobody.")] = False,
    header: Annotated[
        bool | None, typer.Option("--header/--no-header", help="Whether the roster's first row is a header.")
    ] = None,
    columns: Annotated[
        str | None, typer.Option(metavar="ROLES", help="What the columns hold, as in B=team,C=player1,D=player2.")
    ] = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The sheet of a workbook.")] = None,
    as_json: Json = False,
) -> None:
    """Enter a roster, or players by name. If one is refused, nobody is entered.

    Of a roster that has grown, only the newcomers enter. A new player's token is shown only once. An existing player
    keeps their token.
    """
    from ....services.application.tournaments import rosters

    choices = RosterChoices(header, columns, sheet)
    if (roster is None) == (not name) or (roster and (team or club)):
        raise Problem("bad-request", "Give a roster, or else --name with any --team and --club.")
    if name and (preview or choices != RosterChoices()):
        raise Problem("bad-request", "--preview, --header, --columns and --sheet are for a roster.")
    with open_tournament(tournament) as context:
        size = context.current.team_size
        if roster is None:
            new = _named(name or (), size, team, club)
            answers = answers_to(lambda: context.read(rosters.questions_about, new))
            _admit(context, partial(rosters.enter_by_name, new=new, answers=answers), file, as_json)
            return
        read = _read(roster, size, choices)
        if preview:
            _show_preview(context.read(rosters.preview_roster, read, {}), as_json)
        elif read.error:
            raise in_file(str(roster), InputError(f"{read.error} {_PREVIEW_ADVICE}"))
        else:
            answers = answers_to(lambda: context.read(rosters.preview_roster, read, {}).questions)
            _admit(context, partial(rosters.enter_roster, roster=read, answers=answers), file, as_json)


def enter_bots(
    tournament: TournamentArg,
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help="random, heuristic or search: an entrant each.")],
    as_json: Json = False,
) -> None:
    """Enter bots as entrants. `decklog serve` plays their seats."""
    from ....services.application.tournaments import entries

    with open_tournament(tournament) as context:
        rows = [(each.entrant, each.name, each.player) for each in context.write(entries.enter_bots, bots)]
    show_grid(Grid(("entrant", "name", "id"), rows), Form.of(as_json))


def _read(roster: Path, team_size: int, choices: RosterChoices) -> Roster:
    try:
        return read_roster(read_sheets(read_file(roster)), team_size, choices)
    except InputError as error:
        raise in_file(str(roster), error) from None


def _named(names: Sequence[str], size: int, team: str | None, club: str | None) -> "list[NewEntrant]":
    from ....services.application.tournaments.entries import NewEntrant

    if size > 1 and len(names) != size:
        raise Problem("bad-request", f"An entrant is a team here: give --name {size} times.")
    if size == 1 and team:
        raise Problem("bad-request", "An entrant is one player here, and has no --team.")
    return [NewEntrant(names[first : first + size], team, club) for first in range(0, len(names), size)]


def _admit(
    context: TournamentContext,
    use_case: "Callable[[UnitOfWork, Player, str], Outcome]",
    file: Path | None,
    as_json: bool,
) -> None:
    if file and file.is_file():
        raise Problem("conflict", f"{file} exists, and may hold tokens that cannot be shown again. Name a new file.")
    # A command may be decided more than once. A file is then replaced, but a stream would get both sets of tokens.
    streamed = file and (str(file) == "-" or file.is_fifo() or file.is_char_device())

    def admit(uow: "UnitOfWork", director: "Player", tournament_id: str) -> tuple[Grid, list[str]]:
        outcome = use_case(uow, director, tournament_id)
        cells = [(each.entrant, each.team, each.name, each.player, each.token) for each in outcome.people]
        grid = Grid(("entrant", "team", "name", "id", "token"), cells)
        if file and not streamed:  # Before the commit: if the tokens cannot be saved, nobody is entered.
            output.save(file, grid.csv(), _OWNER_ONLY)
        return grid, outcome.warnings

    grid, warnings = context.write(admit)
    if file and streamed:
        output.save(file, grid.csv())
    if str(file) != "-":
        _show_admitted(grid, file, Form.of(as_json))
    warn([*warnings, *tournament_sight(context.current, context.names).warnings])


def _show_admitted(grid: Grid, file: Path | None, form: Form) -> None:
    show_grid(Grid(grid.columns[:-1], [row[:-1] for row in grid.rows]) if file else grid, form, empty="Nobody is new.")
    if form is Form.TABLE:
        existing = [str(each["name"]) for each in grid.records() if each["token"] is None]
        if newcomers := len(grid.rows) - len(existing):
            where = f"in {file}, which only you can read" if file else "shown only this once"
            output.say(f"{counted(newcomers, 'new token')}, {where}.")
            output.say(
                'A player signs in on the page with "I have a link or a token". For QR codes, see its Slips tab.'
            )
        if existing:
            output.say(", ".join(existing), "Known here, with the token they have: ")


def _show_preview(preview: "RosterPreview", as_json: bool) -> None:
    if as_json:
        output.emit(preview)
        return
    columns = [(each.column, each.heading, each.example, each.role or "(not read)") for each in preview.columns]
    show_grid(Grid(("column", "heading", "example", "read as"), columns), Form.TABLE)
    output.line()
    rows = [
        (each.row, each.team, " & ".join(player.name for player in each.players), each.club, _status(each))
        for each in preview.entrants
    ]
    show_grid(Grid(("row", "team", "name", "club", "status"), rows), Form.TABLE, empty=preview.problem)
    output.line()
    chosen = ",".join(f"{each.column}={each.role}" for each in preview.columns if each.role).replace(" ", "")
    example = chosen or f"A={preview.roles[0].replace(' ', '')}"
    output.say(f"Nobody was entered. To read it otherwise, give --header, --no-header, or --columns as in {example}")
    output.say(f"A column can hold {listed(preview.roles, 'or')}.")
    doubts = [f"{quoted(each.name)} may be {listed(map(str, each.candidates), 'or')}." for each in preview.questions]
    warn([*preview.warnings, *doubts])


def _status(entrant: "PreviewedEntrant") -> str:
    if entrant.entrant:
        return "entered already"
    return " & ".join("known" if player.id else "new" for player in entrant.players)
