"""The commands that check in, withdraw and readmit a tournament's entrants."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from ....services.problems import Problem
from ...parameters import Json
from ...terminal import output
from ...tournaments import EntrantArg, TournamentArg, Yes, open_tournament

if TYPE_CHECKING:
    from ....services.application.model import Player
    from ....services.application.unit_of_work import UnitOfWork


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
    """Let an entrant miss the next round of a Swiss or an individual event."""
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
