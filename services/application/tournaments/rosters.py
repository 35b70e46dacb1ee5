"""Entering a roster. A club's regulars are known by name, so each keeps one identity, token and rating."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ....domain.formats.names import name_key
from ....domain.formats.roster import RosterRow
from ....domain.rules.words import quoted
from ...problems import Problem
from ..model import Player
from ..players.access import require_director
from ..unit_of_work import UnitOfWork
from . import labels
from .entries import Admitted, NewEntrant, enter

_PLAYER_ID = re.compile("[0-9a-f]{16}")


def enter_roster(uow: UnitOfWork, director: Player, tournament_id: str, rows: Sequence[RosterRow]) -> list[Admitted]:
    """Enters all of them or none. A refusal names its row, unless that is 0: an entrant who is in no file."""
    require_director(director)
    current = uow.tournament(tournament_id)
    known = labels.names(uow, current)
    present = {name_key(known.player(player)) for entrant in current.entrants for player in entrant.players}
    regulars: dict[str, list[Player]] = defaultdict(list)
    for regular in uow.store.players.regulars():
        regulars[name_key(regular.name)].append(regular)

    def person(name: str, player_id: str | None) -> str | Player:
        if picked := _picked(uow, player_id):
            return picked
        if name_key(name) in present:
            raise Problem("conflict", f"{quoted(name)} is in the tournament already.")
        namesakes = regulars[name_key(name)]
        return namesakes[0] if len(namesakes) == 1 else name

    admitted = []
    for row in rows:
        try:
            people = list(map(person, row.players, row.ids or [None] * len(row.players)))
            admitted += enter(uow, director, tournament_id, [NewEntrant(people, row.team, row.club)])
        except Problem as problem:
            raise Problem(problem.code, f"Row {row.row}: {problem.detail}" if row.row else problem.detail) from None
    return admitted


def _picked(uow: UnitOfWork, player_id: str | None) -> Player | None:
    """What is not shaped like a player's id is the club's own numbering, and picks nobody."""
    if player_id is None:
        return None
    return uow.player(player_id.lower()) if _PLAYER_ID.fullmatch(player_id.lower()) else uow.find_player(player_id)
