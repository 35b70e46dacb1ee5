"""`decklog publish`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...domain.rules.words import counted, quoted
from ...services.files.sites import BUNDLE, Site, write_site
from ...services.problems import Problem
from .. import store
from ..seasons import find_season, warn_of_open_amendments
from ..terminal import output
from ..tournaments import find_tournament

if TYPE_CHECKING:
    from ...services.application.session import ReadSession


def publish(
    wanted: Annotated[
        str,
        typer.Argument(
            metavar="TOURNAMENT|SEASON", help="A tournament or a season: its whole title, or the start of its id."
        ),
    ],
    folder: Annotated[Path, typer.Option("-o", "--output", metavar="DIR", help="The folder for the site.")],
) -> None:
    """Write a tournament or a season as a web site, which needs no server.

    Publishing again replaces the site. Other files in the folder stay as they are.
    """
    with store.open_host() as host:
        site = host.read(lambda session: _site_of(session, wanted))
    write_site(folder, site)
    if BUNDLE not in site:
        output.print_error("Warning: Games are being played, so the site has no bundle. Publish again after the round.")
    output.say(f"Wrote {counted(len(site), 'file')}. Copy the folder to your web space, or open this in a browser:")
    output.line(f"  {(folder / 'index.html').resolve().as_uri()}")


def _site_of(session: "ReadSession", wanted: str) -> Site:
    from ...services.application.publishing import publish_season, publish_tournament

    tournament, season = (_found(find, session, wanted) for find in (find_tournament, find_season))
    if tournament and season:
        ids = f"{output.short(tournament)} for the tournament, or {output.short(season)} for the season"
        raise Problem("ambiguous", f"Both a tournament and a season fit {quoted(wanted)}. Give {ids}.")
    if tournament:
        return publish_tournament(session, tournament)
    if season:
        warn_of_open_amendments(session, season)
        return publish_season(session, season)
    advice = "`decklog tournament list` and `decklog season list` show the titles and ids."
    raise Problem("not-found", f"No tournament or season has the title or id {quoted(wanted)}. {advice}")


def _found(find: "Callable[[ReadSession, str], str]", session: "ReadSession", wanted: str) -> str | None:
    try:
        return find(session, wanted)
    except Problem as problem:
        if problem.code != "not-found":
            raise
        return None
