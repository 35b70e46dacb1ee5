"""Changing or erasing a tournament's title, or the name of a team or a club. No log changes."""

from typing import Literal

from ....domain.formats.names import name_key
from ....domain.rules.words import quoted
from ...problems import Problem
from ..model import Player
from ..players.access import require_director
from ..unit_of_work import UnitOfWork
from . import labels
from .views import named

Label = Literal["title", "team", "club"]


def rename(
    uow: UnitOfWork, director: Player, tournament_id: str, kind: Label, entrant: int | None, name: str | None
) -> None:
    """Changes a name, or with None erases it. A team or a club is found by one of its entrants."""
    require_director(director)
    current, names = named(uow, tournament_id)
    if kind == "title":
        return labels.label(uow, tournament_id, kind, "", name)
    if entrant is None or not 0 < entrant <= len(current.entrants):
        raise Problem("not-found", f"There is no entrant {entrant}.")
    key, taken = (entrant, names.teams) if kind == "team" else (current.entrant(entrant).club, names.clubs)
    if key is None:
        raise Problem("conflict", f"Entrant {entrant} was entered without a club.")
    if name and name_key(name) in {name_key(text) for other, text in taken.items() if text and other != str(key)}:
        raise Problem("conflict", f"Another {kind} is called {quoted(name)}.")
    return labels.label(uow, tournament_id, kind, key, name)
