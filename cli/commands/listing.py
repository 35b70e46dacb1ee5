"""`decklog list`."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from ...domain.rules.words import listed, quoted
from ...domain.table.events import WITHOUT_RESULT
from ...services.problems import Problem
from .. import store
from ..parameters import Json
from ..terminal import output

if TYPE_CHECKING:
    from ...services.application.host import Host
    from ...services.application.model import Filter, Listing

_PAGE = 200
_HEADINGS = ("ID", "GAME", "STATUS", "SCORES", "PLAYERS")


def list_games(
    game: Annotated[str | None, typer.Option(metavar="KIND", help="Only games of this kind.")] = None,
    status: Annotated[
        str | None,
        typer.Option("--status", metavar="STATUS", help="Only open, running, paused, finished or unfinished."),
    ] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, max=10**9, help="List at most N games.")] = None,
    as_json: Json = False,
) -> None:
    """List the stored games, newest first.

    A game that ended with no result is shown as aborted, cancelled or expired.
    """
    from ...services.application.model import Filter, Status

    statuses = {name: name for name in get_args(Status)}
    if status is not None and status not in statuses:
        raise Problem("malformed", f"A status is {listed(statuses, 'or')}, not {quoted(status)}.")
    with store.open_host() as host:
        listings = islice(_listings(host, Filter(game, statuses.get(status))), limit)
        if as_json:
            for listing in listings:
                output.emit(listing)
        elif rows := [_row(listing) for listing in listings]:
            output.columns([_HEADINGS, *rows])
        else:
            output.say("No games. `decklog import`, `play` and `simulate` make some.")


def _listings(host: "Host", wanted: "Filter") -> Iterator["Listing"]:
    from ...services.application.lobby import game_page

    before = None
    while True:
        page = host.read(partial(game_page, wanted=wanted, before=before, limit=_PAGE))
        yield from page.games
        if (before := page.next) is None:
            return


def _row(listing: "Listing") -> tuple[str, ...]:
    status = listing.cause if listing.cause in WITHOUT_RESULT else listing.status
    status = "overruled" if listing.ruling else status
    status = f"{status} fork" if listing.origin == "fork" else status
    return output.short(listing.id), listing.game, status, " ".join(map(str, listing.scores)), ", ".join(listing.names)
