"""A tournament's stream in the store: reading it, and adding a step."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, delete, insert, select, update

from ....domain.log.statements import Receipt, Seal
from ....domain.rules.words import quoted
from ....domain.tournaments import events as ev
from ....domain.tournaments.evolve import fold
from ....domain.tournaments.state import Tournament
from ....domain.tournaments.step_writer import write_step
from ....domain.tournaments.views import status_of
from ...problems import Problem
from ...storage import event_store
from ...storage.schema import entries, logs, shut, tournaments
from ..session import ID, ReadSession
from ..unit_of_work import UnitOfWork, salt

_IS_TOURNAMENT = select(logs.c.id).where(logs.c.id == bindparam("id"), logs.c.kind == "tournament")
_LIST = insert(tournaments).inline()
_RELIST = (
    update(tournaments)
    .where(tournaments.c.id == bindparam("log"))
    .values(system=bindparam("system"), status=bindparam("status"))
)
_ENTER = insert(entries).inline()
_LEAVE = delete(entries).where(entries.c.tournament == bindparam("tournament"), entries.c.player == bindparam("player"))
_SHUT = insert(shut).inline()
_OPEN = delete(shut).where(shut.c.tournament == bindparam("tournament"), shut.c.game == bindparam("game"))


def tournament(session: ReadSession, tournament_id: str) -> Tournament:
    if found := session.tournaments.get(tournament_id):
        return found
    known = session.host.tournaments.get(tournament_id)
    if known is None and not (ID.fullmatch(tournament_id) and session.db.row(_IS_TOURNAMENT, id=tournament_id)):
        raise Problem("not-found", f"There is no tournament {quoted(tournament_id)}.")
    found = fold(event_store.lines(session.db, tournament_id, known.version if known else -1), known)
    session.host.tournaments.put(tournament_id, found)
    return found


def append(
    uow: UnitOfWork, before: Tournament | None, events: Sequence[ev.TournamentEvent]
) -> tuple[Tournament, Receipt]:
    """Writes one step, which the caller has found to be allowed."""
    after, lines = write_step(before, events, uow.now, salt)
    uow.tournaments[after.id] = after
    uow.append(after.id, after.version, lines)
    _project(uow, before, after)
    if after.closed:
        uow.seal(Seal(after.id, after.version + 1, after.head))
    return after, Receipt(after.id, after.version, after.head)


def row_of(current: Tournament, position: int) -> dict[str, Any]:
    listed = {"id": current.id, "position": position, "game": current.game.id, "created": current.created}
    return listed | {"system": current.plan.system, "status": status_of(current)}


def rows_of(current: Tournament, position: int) -> tuple[list[dict[str, Any]], ...]:
    """Its rows in `tournaments`, `entries` and `shut`."""
    entered = [{"tournament": current.id, "player": player} for player in players_in(current)]
    return (
        [row_of(current, position)],
        entered,
        [{"tournament": current.id, "game": game} for game in hidden_games(current)],
    )


def players_in(current: Tournament | None) -> set[str]:
    return {player for entrant in current.entrants for player in entrant.players} if current else set()


def hidden_games(current: Tournament | None) -> set[str]:
    """The games and attached scoresheets on duplicate boards that are not open yet."""
    return (
        set()
        if current is None
        else {game for game, fixture in current.on_boards.items() if current.is_hidden(fixture)}
    )


def _project(uow: UnitOfWork, before: Tournament | None, after: Tournament) -> None:
    db, key = uow.db, {"tournament": after.id}
    if before is None:
        db.run(_LIST, **row_of(after, uow.position))
    elif (status_of(before), before.plan) != (status_of(after), after.plan):
        db.run(_RELIST, log=after.id, system=after.plan.system, status=status_of(after))
    if before is None or before.entrants is not after.entrants:
        were, are = players_in(before), players_in(after)
        db.run_many(_LEAVE, [key | {"player": player} for player in were - are])
        db.run_many(_ENTER, [key | {"player": player} for player in are - were])
    were, are = hidden_games(before), hidden_games(after)
    db.run_many(_OPEN, [key | {"game": game} for game in were - are])
    db.run_many(_SHUT, [key | {"game": game} for game in are - were])
    for game in were ^ are:
        uow.recheck(game)
