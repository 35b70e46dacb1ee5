"""Entering a roster. A club's regulars are known by name, so each keeps one identity, token and rating."""

import re
from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select

from ....domain.formats.names import name_key
from ....domain.formats.roster import RosterRow
from ....domain.rules.words import quoted
from ...problems import Problem
from ...store import schema
from ..access import get_player, require_director
from ..players import find_player
from ..session import PLAYER, Player
from ..work import Work
from . import labels
from .entries import Admitted, Entry, enter
from .streams import players_in, tournament

_PLAYER_ID = re.compile("[0-9a-f]{16}")
_REGULARS = PLAYER.where(
    schema.players.c.id.in_(select(schema.entries.c.player)), schema.players.c.role.in_(("player", "director"))
)


def enter_roster(work: Work, director: Player, tournament_id: str, rows: Sequence[RosterRow]) -> list[Admitted]:
    """All of them or none. A refusal names its row, unless that is 0: an entrant who is in no file."""
    require_director(director)
    current = tournament(work, tournament_id)
    known = labels.names(work, current)
    present = {name_key(known.player(player)) for player in players_in(current)}
    regulars: dict[str, list[Player]] = defaultdict(list)
    for regular in (Player(*row) for row in work.db.rows(_REGULARS)):
        regulars[name_key(regular.name)].append(regular)

    def person(name: str, player_id: str | None) -> str | Player:
        if picked := _picked(work, player_id):
            return picked
        if name_key(name) in present:
            raise Problem("conflict", f"{quoted(name)} is in the tournament already.")
        namesakes = regulars[name_key(name)]
        return namesakes[0] if len(namesakes) == 1 else name

    admitted = []
    for row in rows:
        try:
            people = list(map(person, row.players, row.ids or [None] * len(row.players)))
            admitted += enter(work, director, tournament_id, [Entry(people, row.team, row.club)])
        except Problem as problem:
            raise Problem(problem.code, f"Row {row.row}: {problem.detail}" if row.row else problem.detail) from None
    return admitted


def _picked(work: Work, player_id: str | None) -> Player | None:
    """What is not shaped like a player's id is the club's own numbering, and picks nobody."""
    if player_id is None:
        return None
    return (
        get_player(work, player_id.lower()) if _PLAYER_ID.fullmatch(player_id.lower()) else find_player(work, player_id)
    )
