"""Finds the season that a command names."""

from typing import TYPE_CHECKING

from ..domain.formats.names import name_key
from ..domain.rules.words import listed, quoted
from ..services.problems import Problem
from .terminal import output
from .terminal.confirmation import warn

if TYPE_CHECKING:
    from ..services.application.session import ReadSession


def find_season(session: "ReadSession", wanted: str) -> str:
    """Returns the id for a title or, failing that, an id prefix."""
    from ..services.application.seasons.views import listings

    every = listings(session) if wanted else []
    titled = [each.id for each in every if name_key(each.title) == name_key(wanted)]
    found = titled or [each.id for each in every if each.id.startswith(wanted.lower())]
    if len(found) > 1:
        newest = listed(map(output.short, found[:3]), "or")
        raise Problem("ambiguous", f"More than one season fits {quoted(wanted)}. Give an id, as in {newest}.")
    if not found:
        advice = "`decklog season list` shows the titles and ids."
        raise Problem("not-found", f"No season has the title or id {quoted(wanted)}. {advice}")
    return found[0]


def warn_of_open_amendments(session: "ReadSession", season_id: str) -> None:
    from ..services.application.seasons.views import open_amendments

    warn(open_amendments(session, season_id))
