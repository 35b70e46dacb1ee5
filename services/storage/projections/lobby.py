"""The lobby's projection: a row for each game and each taken or reserved seat, written in the steps' own commit."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct, json
from sqlalchemy import bindparam, insert, or_, select, update

from ....domain.table.table import Table
from ....domain.table.terms import Seeded
from ...application.streams import Origin, Status, StoredGame
from .. import event_store
from ..connection import Connection, Row, update_each
from ..schema import games, seats

_NEVER = 2**53
"""The deadline of a game that has only a round time: it needs the pulse, and nobody is ever late."""

_ADD = insert(games).inline()
_ADVANCE = update_each(games.c.id, games.c["version", "scores", "awaited", "deadline"])
_CHANGE = (
    update(games).where(games.c.id == bindparam("log")).values(status=bindparam("status"), winners=bindparam("winners"))
)
_CHANGE_SEATS = update(seats).where(seats.c.game == bindparam("log")).values(status=bindparam("status"))
_SEAT = insert(seats).inline()
_KIND_AT_SEAT = select(games.c.game).where(games.c.id == seats.c.game).correlate(seats).scalar_subquery()
_UNFINISHED_FOR = (
    select(games.c.id, games.c.version, seats.c.seat, games.c.tournament, games.c.status, games.c.awaited)
    .join_from(seats, games, seats.c.game == games.c.id)
    .where(seats.c.player == bindparam("player"))
    .where(or_(*(seats.c.status == status for status in ("open", "running", "paused"))))
    .order_by(games.c.position)
)


class Listing(Struct, frozen=True):
    """A game in the lobby."""

    id: str
    game: str
    origin: Origin
    status: Status
    version: int
    finished: bool
    scores: list[int]
    winners: list[int]
    awaited: list[int]
    names: list[str]
    created: int | None
    parent: str | None
    tournament: str | None


class Turn(Struct, frozen=True, omit_defaults=True):
    """A game that waits for this seat: to move or, if it is only `reserved`, to be taken."""

    id: str
    version: int
    seat: int
    tournament: str | None = None
    reserved: bool = False


class Filter(Struct, frozen=True):
    game: str | None = None
    status: Status | None = None
    player: str | None = None


def project(db: Connection, changes: Iterable[tuple[StoredGame | None, StoredGame]]) -> None:
    """Takes each game as it was before the commit, if it was, and as it is now."""
    added, advanced, changed, seated = [], [], [], []
    for before, after in changes:
        game_id = after.table.id
        if before is None:
            position = event_store.position(db, game_id, 0)
            added.append(row_of(after, position))
            seated += seats_of(after, position)
            continue
        advanced.append({"id": game_id, **_progress(after)})
        # Apart, because SQLite rewrites an index whenever its column is named.
        if before.status != after.status:
            changed.append({"log": game_id, **_standing(after)})
        if before.table.players != after.table.players:
            taken = seats_of(after, event_store.position(db, game_id, 0))
            seated += [row for row in taken if not _holders(before.table)[row["seat"]]]
    db.run_many(_ADD, added)
    db.run_many(_ADVANCE, advanced)
    db.run_many(_CHANGE, changed)
    db.run_many(_CHANGE_SEATS, changed)
    db.run_many(_SEAT, seated)


def row_of(stored: StoredGame, position: int) -> dict[str, Any]:
    setup = stored.table.setup
    return {
        "id": setup.id,
        "position": position,
        "game": setup.game.id,
        "origin": _origin(stored),
        "parent": setup.parent,
        "tournament": setup.terms.tournament,
        "created": setup.time,
        **_standing(stored),
        **_progress(stored),
    }


def seats_of(stored: StoredGame, position: int) -> list[dict[str, Any]]:
    game = {"game": stored.table.id, "position": position, "status": stored.status}
    return [{**game, "seat": seat, "player": player} for seat, player in enumerate(_holders(stored.table)) if player]


def page(db: Connection, wanted: Filter, before: int | None, limit: int) -> list[Row]:
    """The newest games whose position is under `before`."""
    listed = games if wanted.player is None else seats
    # A bot can have several seats at one table.
    newest = select(listed.c.position).distinct().order_by(listed.c.position.desc()).limit(limit).correlate(None)
    if before is not None:
        newest = newest.where(listed.c.position < before)
    if wanted.status is not None:
        newest = newest.where(listed.c.status == wanted.status)
    if wanted.player is not None:
        newest = newest.where(seats.c.player == wanted.player)
    if wanted.game is not None:
        kind = games.c.game if listed is games else _KIND_AT_SEAT
        newest = newest.where(kind == wanted.game)
    return db.rows(select(games).where(games.c.position.in_(newest)).order_by(games.c.position.desc()))


def turns(db: Connection, player: str) -> list[Turn]:
    return [
        Turn(game_id, version, seat, tournament, reserved=status != "running")
        for game_id, version, seat, tournament, status, awaited in db.rows(_UNFINISHED_FOR, player=player)
        if seat in json.decode(awaited)
    ]


def listing(row: Row, names: list[str], shut: bool) -> Listing:
    """Of a table on a shut duplicate board, it tells only that it is there."""
    game_id, _, game, origin, parent, tournament, created, status, winners, version, scores, awaited, _ = row
    if shut:
        version, scores, winners, awaited = 0, "[]", "[]", "[]"
    numbers = json.decode(scores), json.decode(winners), json.decode(awaited)
    finished = status == "finished"
    return Listing(game_id, game, origin, status, version, finished, *numbers, names, created, parent, tournament)


def _holders(table: Table) -> Sequence[str | None]:
    return table.setup.terms.reserved or table.players


def _awaited(table: Table) -> Sequence[int]:
    if table.started or not table.setup.terms.reserved:
        return table.awaited
    return [seat for seat, player in enumerate(table.players) if player is None]


def _origin(stored: StoredGame) -> Origin:
    setup = stored.table.setup
    if setup.study:
        return "fork"
    return "import" if stored.imported else "seeded" if isinstance(setup.source, Seeded) else "hosted"


def _standing(stored: StoredGame) -> dict[str, Any]:
    outcome = stored.table.outcome
    return {"status": stored.status, "winners": _numbers(outcome.winners if outcome else ())}


def _progress(stored: StoredGame) -> dict[str, Any]:
    table, live = stored.table, stored.live
    return {
        "version": table.version,
        "scores": _numbers(table.scores),
        "awaited": _numbers(_awaited(table) if live else ()),
        "deadline": (table.deadline or _NEVER) if live and table.timed else None,
    }


def _numbers(numbers: Sequence[int]) -> str:
    return json.encode(numbers).decode()
