"""The list of tournaments, with the players of each and the games on its hidden boards."""

from collections.abc import Callable, Collection
from typing import Any

from sqlalchemy import bindparam, delete, insert, select, update

from ....domain.tournaments.state import Tournament
from ....domain.tournaments.views import status_of
from ...application.model import TournamentListing
from ..connection import Connection
from ..repositories import SqlPlayers
from ..schema import entries, hidden_games, labels, tournaments

_TITLE = select(labels.c.text).where(labels.c.log == tournaments.c.id, labels.c.kind == "title").scalar_subquery()
_UNCLOSED = select(tournaments.c.id).where(
    tournaments.c.id.in_(
        select(entries.c.tournament).where(entries.c.player.in_(bindparam("players", expanding=True)))
    ),
    tournaments.c.status != "closed",
)
_HIDING = select(hidden_games.c.tournament).where(hidden_games.c.game == bindparam("game"))


def update_tournament(
    db: Connection, before: Tournament | None, after: Tournament, position: Callable[[str], int]
) -> None:
    if after.amendments:
        return
    if before is None:
        db.run(insert(tournaments), **_row_of(after, position(after.id)))
    elif (status_of(before), before.plan) != (status_of(after), after.plan):
        listed = update(tournaments).where(tournaments.c.id == after.id)
        db.run(listed.values(system=after.plan.system, status=status_of(after)))
    for column, members in ((entries.c.player, _players_in), (hidden_games.c.game, _hidden_in)):
        table, were, are = column.table, members(before) if before else set(), members(after)
        gone = delete(table).where(table.c.tournament == after.id, column == bindparam("gone"))
        db.run_many(gone, [{"gone": each} for each in were - are])
        db.run_many(insert(table), [{"tournament": after.id, column.name: each} for each in are - were])


def rows_of(current: Tournament, position: int) -> tuple[list[dict[str, Any]], ...]:
    """Returns its rows in `tournaments`, `entries` and `hidden_games`. An amendment has none."""
    if current.amendments:
        return [], [], []
    entered = [{"tournament": current.id, "player": player} for player in _players_in(current)]
    hidden = [{"tournament": current.id, "game": game} for game in _hidden_in(current)]
    return [_row_of(current, position)], entered, hidden


def _row_of(current: Tournament, position: int) -> dict[str, Any]:
    listed = {"id": current.id, "position": position, "game": current.game.id, "created": current.created}
    return listed | {"system": current.plan.system, "status": status_of(current)}


def _players_in(current: Tournament) -> set[str]:
    return {player for entrant in current.entrants for player in entrant.players}


def _hidden_in(current: Tournament) -> set[str]:
    return {game for game, fixture in current.on_boards.items() if current.is_hidden(fixture)}


class SqlTournamentList:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def page(self, player: str | None, before: int | None, limit: int) -> list[TournamentListing]:
        query = select(tournaments, _TITLE).order_by(tournaments.c.position.desc()).limit(limit)
        if before is not None:
            query = query.where(tournaments.c.position < before)
        if player is not None:
            entered = select(entries.c.tournament).where(entries.c.player.in_(SqlPlayers(self._db).ids_of(player)))
            query = query.where(tournaments.c.id.in_(entered))
        return [TournamentListing(*row) for row in self._db.rows(query)]

    def unclosed(self, players: Collection[str]) -> list[str]:
        return self._db.column(_UNCLOSED, players=list(players))

    def hiding(self, game: str) -> list[str]:
        return self._db.column(_HIDING, game=game)
