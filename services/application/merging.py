"""Makes two ids one person, without changing a log.

A merge joins names and histories, and gives no access: each token stays that of its own id. So a game or a tournament
that is under way goes on, and nobody gets to see cards or to move by a merge.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from ...domain.rules.words import quoted
from ..problems import Problem
from .model import Player
from .players import ratings
from .players.access import PLAYERS_LOCK, require_director
from .ports import Repositories
from .seasons.steps import follow_merge
from .tournaments import labels
from .unit_of_work import UnitOfWork

_ALL = 2**31 - 1


def merge(uow: UnitOfWork, director: Player, keep_id: str, other_id: str) -> Player:
    """Makes `other_id` a further id of the player who is kept, and returns that player."""
    require_director(director)
    uow.guarded(lambda store: store.players.version(), PLAYERS_LOCK)
    kept_ids, other_ids = (uow.store.players.ids_of(uow.player(each).id) for each in (keep_id, other_id))
    kept, other = uow.player(kept_ids[0]), uow.player(other_ids[0])
    if kept.id == other.id:
        raise Problem("conflict", "These two are one player already.")
    if not (kept.has_token and other.has_token):
        raise Problem("conflict", "A player who is played by the host itself cannot be merged.")
    if kept.is_bot != other.is_bot:
        raise Problem("conflict", "A bot and a person cannot be merged.")
    if other.directs:
        raise Problem("conflict", f"{quoted(other.name)} is a director. Keep that player, or demote them first.")
    if bool(kept.name) != bool(other.name):
        raise Problem("conflict", "One of the two has an erased name. Erase the other too, or rename the first.")
    uow.changes.other_locks.update(kept_ids, other_ids)  # Taking a seat and entering hold the player's lock.
    _check_never_met(uow, kept_ids, other_ids)
    for each in other_ids:
        uow.remember_player(replace(uow.player(each), name=kept.name, merged_into=kept.id))
    uow.defer(lambda store: store.players.update(*other_ids, name=kept.name, merged_into=kept.id))
    ratings.restart(uow)
    follow_merge(uow, director, kept.id, other.id)
    return kept


def _check_never_met(uow: UnitOfWork, first: Sequence[str], second: Sequence[str]) -> None:
    def tournaments(store: Repositories) -> list[str]:
        return [each.id for ids in (first, second) for each in store.tournaments.page(ids[0], None, _ALL)]

    for current in map(uow.tournament, uow.guarded(tournaments, PLAYERS_LOCK)):
        if all(not current.participants.isdisjoint(ids) for ids in (first, second)):
            title = quoted(labels.names(uow, current).title or current.origin)
            raise Problem("conflict", f"Both have played in {title}, so they are two people.")
    if game := uow.guarded(lambda store: store.lobby.shared_game(first, second), PLAYERS_LOCK):
        raise Problem("conflict", f"Both have a seat in the game {game}, so they are two people.")
