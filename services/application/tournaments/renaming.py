"""Changing or erasing a tournament's title, or the name of a team or a club."""

from typing import Literal

from ....domain.formats.names import name_key
from ....domain.rules.words import quoted
from ....domain.tournaments.events import ClubChanged
from ...problems import Problem
from ..model import Player
from ..players.access import require_director
from ..unit_of_work import UnitOfWork
from . import labels
from .process_manager import submit
from .views import named

Label = Literal["title", "team", "club"]


def rename(
    uow: UnitOfWork, director: Player, tournament_id: str, kind: Label, entrant: int | None, name: str | None
) -> None:
    """Changes a name, or with None erases it. A team or a club is found by one of its entrants.

    An entrant without a club, or who is given the name of another club, moves to that club. Only that is a step.
    """
    require_director(director)
    current, names = named(uow, tournament_id)
    if kind == "title":
        labels.label(uow, tournament_id, kind, "", name)
        return
    if entrant is None or not 0 < entrant <= len(current.entrants):
        raise Problem("not-found", f"There is no entrant {entrant}.")
    key, taken = (entrant, names.teams) if kind == "team" else (current.entrant(entrant).club, names.clubs)
    others = {name_key(text): int(other) for other, text in taken.items() if text and other != str(key)}
    existing = others.get(name_key(name)) if name else None
    if kind == "club" and name and (existing or key is None):
        club = existing or labels.club_number(uow, tournament_id, name) or 0
        submit(uow, tournament_id, ClubChanged(director.id, entrant, club))
    elif key is None:
        raise Problem("conflict", f"Entrant {entrant} was entered without a club.")
    elif existing:
        raise Problem("conflict", f"Another team is called {quoted(name or '')}.")
    else:
        labels.label(uow, tournament_id, kind, key, name)
