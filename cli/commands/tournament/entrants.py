"""The commands that enter, check in, withdraw and readmit a tournament's entrants."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ....domain.formats.grid import Grid
from ....domain.formats.roster import RosterRow, read_roster
from ....domain.rules.refusal import InputError
from ....domain.rules.words import counted
from ....domain.tournaments.views import tournament_sight
from ....services.files.disk import read_file
from ....services.files.reading import in_file
from ....services.problems import Problem
from ...parameters import Json
from ...terminal import output
from ...terminal.grids import Form, show_grid
from ...tournaments import EntrantArg, TournamentArg, Yes, open_tournament
from .setup import warn

if TYPE_CHECKING:
    from ....services.application.model import Player
    from ....services.application.unit_of_work import UnitOfWork

_OWNER_ONLY = 0o600


def enter(
    tournament: TournamentArg,
    roster: Annotated[
        Path | None, typer.Argument(metavar="ROSTER", help="A CSV file: Name and Club, or Team, Player 1 and Player 2.")
    ] = None,
    name: Annotated[
        list[str] | None, typer.Option("--name", metavar="NAME", help="A player, with no file. Twice for a team.")
    ] = None,
    team: Annotated[str | None, typer.Option(metavar="NAME", help="The name of the team, with two --name.")] = None,
    club: Annotated[str | None, typer.Option(metavar="NAME", help="The club of each --name.")] = None,
    file: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write the tokens to a new CSV file.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Enter a roster, or players by name. If one is refused, nobody is entered.

    A new player's token is shown only once. An existing player keeps their token.
    """
    from ....services.application.tournaments.rosters import enter_roster

    if (roster is None) == (not name) or (roster and (team or club)):
        raise Problem("bad-request", "Give a roster, or else --name with any --team and --club.")
    if file and file.is_file():
        raise Problem("conflict", f"{file} exists, and may hold tokens that cannot be shown again. Name a new file.")

    # A command may be decided more than once. A file is then replaced, but a stream would get both sets of tokens.
    streamed = file and (str(file) == "-" or file.is_fifo() or file.is_char_device())

    def admit(uow: "UnitOfWork", director: "Player", tournament_id: str, rows: Sequence[RosterRow]) -> Grid:
        admitted = enter_roster(uow, director, tournament_id, rows)
        cells = [(each.entrant, each.team, each.name, each.player, each.token) for each in admitted]
        grid = Grid(("entrant", "team", "name", "id", "token"), cells)
        if file and not streamed:  # Before the commit: if the tokens cannot be saved, nobody is entered.
            output.save(file, grid.csv(), _OWNER_ONLY)
        return grid

    with open_tournament(tournament) as context:
        size = context.current.team_size
        grid = context.write(admit, _read(roster, size) if roster else _named(name or (), size, team, club))
    if file and streamed:
        output.save(file, grid.csv())
    if str(file) != "-":
        _show_admitted(grid, file, Form.of(as_json))
    warn(tournament_sight(context.current, context.names).warnings)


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


def check_in(
    tournament: TournamentArg,
    who: Annotated[list[str] | None, typer.Argument(metavar="WHO", help="Players, or whole entrants.")] = None,
    everyone: Annotated[bool, typer.Option("--all", help="All who have not withdrawn.")] = False,
    as_json: Json = False,
) -> None:
    """Record that players have arrived.

    This does not affect pairing: everyone who has not withdrawn is paired.
    """
    from ....services.application.tournaments import entries

    if everyone == bool(who):
        raise Problem("bad-request", "Name who has come, or give --all.")

    def note(uow: "UnitOfWork", director: "Player", tournament_id: str, players: Sequence[str]) -> None:
        for player in players:
            entries.check_in(uow, director, tournament_id, player)

    with open_tournament(tournament) as context:
        current = context.current

        def players_named(wanted: str) -> Sequence[str]:
            team = current.entrant(context.entrant(wanted)).players
            try:
                return [player] if (player := context.player(wanted)) in team else team
            except Problem:
                return team

        present = [player for each in current.entrants if not each.withdrawn for player in each.players]
        named = present if everyone else [player for wanted in who or () for player in players_named(wanted)]
        new = [player for player in dict.fromkeys(named) if player not in current.checked_in]
        context.write(note, new)
        context.print_new_steps(as_json)
    if not as_json:
        output.say(f"Checked in: {len(context.current.checked_in.intersection(present))} of {len(present)}.")


def withdraw(tournament: TournamentArg, entrant: EntrantArg, as_json: Json = False, yes: Yes = False) -> None:
    """Withdraw an entrant, who loses any game that is already paired."""
    from ....services.application.tournaments import entries

    with open_tournament(tournament, yes=yes) as context:
        context.write(entries.withdraw, context.entrant(entrant))
        context.print_new_steps(as_json)


def leave(
    tournament: TournamentArg,
    entrant: EntrantArg,
    half_point: Annotated[bool, typer.Option("--half-point", help="Give ½ point instead of 0.")] = False,
    as_json: Json = False,
) -> None:
    """Let an entrant miss the next round of a Swiss."""
    from ....services.application.tournaments import entries

    with open_tournament(tournament) as context:
        context.write(entries.grant_leave, context.entrant(entrant), half_point)
        context.print_new_steps(as_json)


def readmit(tournament: TournamentArg, entrant: EntrantArg, as_json: Json = False) -> None:
    """Take an entrant back after a withdrawal, forfeit or leave."""
    from ....services.application.tournaments import entries

    with open_tournament(tournament) as context:
        context.write(entries.readmit, context.entrant(entrant))
        context.print_new_steps(as_json)


def _read(roster: Path, team_size: int) -> list[RosterRow]:
    try:
        return read_roster(read_file(roster), team_size)
    except InputError as error:
        raise in_file(str(roster), error) from None


def _named(names: Sequence[str], size: int, team: str | None, club: str | None) -> list[RosterRow]:
    if size > 1 and len(names) != size:
        raise Problem("bad-request", f"An entrant is a team here: give --name {size} times.")
    if size == 1 and team:
        raise Problem("bad-request", "An entrant is one player here, and has no --team.")
    return [RosterRow(0, tuple(names[first : first + size]), team, club) for first in range(0, len(names), size)]


def _show_admitted(grid: Grid, file: Path | None, form: Form) -> None:
    show_grid(Grid(grid.columns[:-1], [row[:-1] for row in grid.rows]) if file else grid, form)
    if form is Form.TABLE:
        existing = [str(each["name"]) for each in grid.records() if each["token"] is None]
        if newcomers := len(grid.rows) - len(existing):
            where = f"in {file}, which only you can read" if file else "shown only this once"
            output.say(f"{counted(newcomers, 'new token')}, {where}.")
            output.say('A player signs in on the page with "I have a token". For QR codes, see its Slips tab.')
        if existing:
            output.say(", ".join(existing), "Known here, with the token they have: ")
