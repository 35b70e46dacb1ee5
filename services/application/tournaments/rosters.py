"""Entering a roster. A club's regulars are known by name, so each keeps one identity, token and rating."""

import re
from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select

from ....domain.formats.names import name_key
from ....domain.formats.roster import RosterRow
from ....domain.rules.words import quoted
from ...problems import Problem
from ...storage import schema
from ..players.access import get_player, require_director
from ..players.accounts import find_player
from ..session import PLAYER, Player
from ..unit_of_work import UnitOfWork
from . import labels
from .entries import Admitted, NewEntrant, enter
from .repository import players_in, tournament

_PLAYER_ID = re.compile("[0-9a-f]{16}")
_REGULARS = PLAYER.where(
    schema.players.c.id.in_(select(schema.entries.c.player)), schema.players.c.role.in_(("player", "director"))
)


def enter_roster(uow: UnitOfWork, director: Player, tournament_id: str, rows: Sequence[RosterRow]) -> list[Admitted]:
    """All of them or none. A refusal names its row, unless that is 0: an entrant who is in no file."""
    require_director(director)
    current = tournament(uow, tournament_id)
    known = labels.names(uow, current)
    present = {name_key(known.player(player)) for player in players_in(current)}
    regulars: dict[str, list[Player]] = defaultdict(list)
    for regular in (Player(*row) for row in uow.db.rows(_REGULARS)):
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
    return (
        get_player(uow, player_id.lower()) if _PLAYER_ID.fullmatch(player_id.lower()) else find_player(uow, player_id)
    )
