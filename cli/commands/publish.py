"""`decklog publish`."""

from pathlib import Path
from typing import Annotated

import typer

from ...domain.rules.words import counted
from ...services.files.sites import write_site
from .. import store
from ..terminal import output
from ..tournaments import TournamentArg, find_tournament


def publish(
    wanted: TournamentArg,
    folder: Annotated[Path, typer.Option("-o", "--output", metavar="DIR", help="The folder for the site.")],
) -> None:
    """Write a tournament's results as a web site, which needs no server.

    Publishing again replaces the site. Other files in the folder stay as they are.
    """
    from ...services.application.publishing import publish_tournament

    with store.open_host() as host:
        site = host.read(lambda session: publish_tournament(session, find_tournament(session, wanted)))
    write_site(folder, site)
    if "bundle.zip" not in site:
        output.print_error("Warning: Games are being played, so the site has no bundle. Publish again after the round.")
    output.say(f"Wrote {counted(len(site), 'file')}. Copy the folder to your web space, or open this in a browser:")
    output.line(f"  {(folder / 'index.html').resolve().as_uri()}")
