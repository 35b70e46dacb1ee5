"""Finds the tournament that a command names, and runs use cases on it as the host's operator."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, Concatenate, ParamSpec, TypeVar

import typer

from ..domain.formats.names import name_key
from ..domain.rules.words import listed, quoted
from ..domain.tournaments.results import Fixture
from ..services.files import tournament_lookups as lookups
from ..services.problems import Problem
from . import store
from .terminal import output
from .terminal.confirmation import confirm

if TYPE_CHECKING:
    from ..services.application.host import Host
    from ..services.application.model import Player, TournamentListing
    from ..services.application.session import ReadSession
    from ..services.application.unit_of_work import UnitOfWork

P = ParamSpec("P")
T = TypeVar("T")

TOURNAMENT_HELP = "A tournament's whole title, or the start of its id."
TABLE_HELP = "3 is a table of the last round, 2.3 one of round 2, and 2.3.1 its first game. Or an entrant's name."

TournamentArg = Annotated[str, typer.Argument(metavar="TOURNAMENT", help=TOURNAMENT_HELP)]
EntrantArg = Annotated[str, typer.Argument(metavar="ENTRANT", help="A number, a name, or the name of a team's player.")]
TableArg = Annotated[str, typer.Argument(metavar="TABLE", help=TABLE_HELP)]
RoundOption = Annotated[
    int | None, typer.Option("--round", metavar="R", min=1, help="Which round. By default, the last.")
]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask before a game or a result is lost.")]

_PAGE = 200


class TournamentContext:
    """Runs a command's use cases on one tournament. `current` and `names` are reloaded after each change."""

    def __init__(self, host: "Host", tournament_id: str, *, yes: bool = False) -> None:
        from ..services.application.players.access import operator

        self.host, self.id, self._yes = host, tournament_id, yes
        self.director = host.write(operator)
        self._refresh()
        self._opened_at = self.current.version

    def read(
        self, query: "Callable[Concatenate[ReadSession, Player, str, P], T]", *args: P.args, **more: P.kwargs
    ) -> T:
        return self.host.read(lambda session: query(session, self.director, self.id, *args, **more))

    def write(
        self, change: "Callable[Concatenate[UnitOfWork, Player, str, P], T]", *args: P.args, **more: P.kwargs
    ) -> T:
        """Runs a command. If it would destroy a game or a result, that is said first."""
        from ..domain.tournaments.validation import CLOSED
        from ..services.application.tournaments.confirmation import Unconfirmed, if_harmless

        def command(uow: "UnitOfWork") -> T:
            return change(uow, self.director, self.id, *args, **more)

        try:
            done = self.host.write(lambda uow: if_harmless(uow, command))
        except Unconfirmed as held_back:
            confirm(held_back.consequences, yes=self._yes)
            done = self.host.write(command)
        except Problem as problem:
            if problem.detail == CLOSED:
                problem.add_note(f"That is {self.command('amend', '--reason TEXT')}.")
            raise
        self._refresh()
        return done

    def run(
        self, use_case: "Callable[Concatenate[Host[Any], Player, str, P], T]", *args: P.args, **more: P.kwargs
    ) -> T:
        done = use_case(self.host, self.director, self.id, *args, **more)
        self._refresh()
        return done

    def print_new_steps(self, as_json: bool) -> None:
        """Prints the steps that were written since the command opened the tournament."""
        self.print_steps(self._opened_at, as_json, numbered=False)

    def print_steps(self, after: int, as_json: bool, *, numbered: bool) -> None:
        from ..services.application.tournaments.views import steps

        last = self.current.version
        for step in self.host.read(lambda session: steps(session, self.id, after, max(0, last - after))):
            if as_json:
                output.emit(step)
            else:
                output.say(step.told, f"{step.n:>{len(str(last))}}  " if numbered else "")

    def entrant(self, wanted: str) -> int:
        return lookups.find_entrant(self.current, self.names, wanted)

    def player(self, wanted: str) -> str:
        return lookups.find_player(self.current, self.names, wanted)

    def table(self, wanted: str) -> Fixture:
        return lookups.find_table(self.current, self.names, wanted)

    def fixture(self, wanted: str, *, or_next: bool = False) -> Fixture:
        return lookups.find_fixture(self.current, self.names, wanted, or_next=or_next)

    def side(self, fixture: Fixture, wanted: str) -> int:
        return lookups.find_side(self.current, self.names, fixture, wanted)

    def round(self, wanted: int | None) -> int:
        from ..services.application.tournaments.views import round_number

        return round_number(self.current, wanted)

    def name(self, entrant: int | None) -> str:
        return self.names.entrant(self.current, entrant) if entrant else ""

    def side_name(self, entrants: Iterable[int]) -> str:
        return self.names.side(self.current, entrants)

    def command(self, name: str, *arguments: str) -> str:
        """Formats a command as the director would type it for this tournament."""
        return f"`decklog tournament {' '.join([name, output.short(self.id), *arguments])}`"

    def _refresh(self) -> None:
        from ..services.application.tournaments.views import named

        self.current, self.names = self.host.read(lambda session: named(session, self.id))


@contextmanager
def open_tournament(tournament: str, *, yes: bool = False) -> Iterator[TournamentContext]:
    with store.open_host() as host:
        yield TournamentContext(host, host.read(lambda session: find_tournament(session, tournament)), yes=yes)


@contextmanager
def with_advice(advice: str, *, when: object) -> Iterator[None]:
    """Adds command-line advice to a `Problem`, whose own message must also suit the page and the API."""
    try:
        yield
    except Problem as problem:
        if when:
            problem.add_note(advice)
        raise


def every_tournament(session: "ReadSession") -> "list[TournamentListing]":
    from ..services.application.tournaments.views import listings

    found = []
    while page := listings(session, None, found[-1].position if found else None, _PAGE):
        found += page
    return found


def find_tournament(session: "ReadSession", wanted: str) -> str:
    """Returns the id for a title or, failing that, an id prefix. Of equal titles, an open tournament is preferred."""
    from ..services.application.tournaments.views import complete_id

    titled = [each for each in every_tournament(session) if name_key(each.title) == name_key(wanted)]
    found = [each for each in titled if each.status != "closed"] or titled
    if len(found) > 1:
        newest = listed((output.short(each.id) for each in found[:3]), "or")
        raise Problem("ambiguous", f"More than one tournament is called {quoted(wanted)}. Give an id, as in {newest}.")
    try:
        return found[0].id if found else complete_id(session, wanted)
    except Problem as problem:
        detail = f"No tournament has the title or id {quoted(wanted)}." if problem.code == "not-found" else problem
        raise Problem(problem.code, f"{detail} `decklog tournament list` shows the titles and ids.") from None


def short_table(fixture: Fixture) -> str:
    """Formats a fixture as a TABLE argument."""
    return f"{fixture.round}.{fixture.table}" + (f".{fixture.leg}" if fixture.leg > 1 else "")
