"""Ratings: a projection that follows the ledger, whose leaves are in the order in which logs closed and have no gaps.

A batch is worked out from a snapshot, and stored together with the next leaf to read, unless another node has moved
that on meanwhile. So the write lock is held only to store, and whoever stops, each log counts once.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, structs
from sqlalchemy import bindparam, delete, insert, select

from ....domain.games.registry import find_game
from ....domain.log.step import step_decoder
from ....domain.ratings.bouts import Bout, casual_bouts, tournament_bouts
from ....domain.ratings.skill import CAUTION, NEWCOMER, Skill, rate
from ....domain.table.events import TABLE_EVENTS, Ended
from ...problems import accepted
from ...storage import event_store, ledger, schema
from ...storage.connection import Connection
from ...storage.scanning import snapshot
from ...storage.schema import followers, games, players, rating_history, seals, seats, tournaments
from ..host import Host
from ..session import ReadSession
from ..tournaments.repository import tournament

BATCH = 64

_NAME = "ratings"
_NEXT_LEAF = select(followers.c.next_leaf).where(followers.c.name == _NAME)
_FORGET_LEAF = delete(followers).where(followers.c.name == _NAME)
_ADD_LEAF = insert(followers).inline()

# The database passes over imports, simulations and forks, so none of their steps is read.
_CLOSED = (
    select(seals.c.leaf, seals.c.log, games.c.game, games.c.version)
    .outerjoin_from(seals, games, games.c.id == seals.c.log)
    .outerjoin(tournaments, tournaments.c.id == seals.c.log)
    .where(seals.c.leaf >= bindparam("start"))
    .where(tournaments.c.id.is_not(None) | ((games.c.origin == "hosted") & games.c.tournament.is_(None)))
    .order_by(seals.c.leaf)
    .limit(bindparam("limit"))
)
_SEATED = select(seats.c.player).where(seats.c.game == bindparam("game")).order_by(seats.c.seat)

_NOW = schema.ratings
_OF_PLAYER = _NOW.c.game == bindparam("game"), _NOW.c.player == bindparam("player")
_SKILL = select(_NOW.c.mu, _NOW.c.sigma, _NOW.c.games).where(*_OF_PLAYER)
_FORGET_SKILL = delete(_NOW).where(*_OF_PLAYER)
_ADD_SKILL = insert(_NOW).inline()
_ADD_POINT = insert(rating_history).inline()
_BEST = (
    select(_NOW.c.player, players.c.name, _NOW.c.mu, _NOW.c.sigma, _NOW.c.games)
    .join_from(_NOW, players, players.c.id == _NOW.c.player)
    .where(_NOW.c.game == bindparam("game"))
    .order_by((_NOW.c.mu - CAUTION * _NOW.c.sigma).desc(), _NOW.c.player)
    .limit(bindparam("limit"))
)
_HISTORY = (
    select(*rating_history.c["log", "time", "mu", "sigma", "games"])
    .where(rating_history.c.game == bindparam("game"), rating_history.c.player == bindparam("player"))
    .order_by(rating_history.c.games)
)


class Rating(Struct, frozen=True):
    """`rating` is `mu` less three times `sigma`."""

    player: str
    name: str
    mu: float
    sigma: float
    rating: float
    games: int


class RatingPoint(Struct, frozen=True):
    """A player's rating after so many `games`. `log` is the last one or its tournament, which closed at `time`."""

    log: str
    time: int | None
    mu: float
    sigma: float
    rating: float
    games: int


class _Batch(Struct, frozen=True):
    """What the leaves from `start` up to `end` add to the players' histories."""

    start: int
    end: int
    points: list[dict[str, Any]]


def catch_up(host: Host) -> None:
    """Rates all that has closed. With nothing new it only reads."""
    while batch := _next_batch(host):
        with host.database.writing() as db:
            if _next_leaf(db) == batch.start:
                _store(db, batch)


def rebuild(host: Host) -> None:
    with host.database.writing() as db:
        for statement in (_FORGET_LEAF, delete(_NOW), delete(rating_history)):
            db.run(statement)
    catch_up(host)


def ratings(session: ReadSession, game: str, limit: int) -> list[Rating]:
    """The highest first, as of the last `catch_up`."""
    rows = session.db.rows(_BEST, game=accepted(find_game(game)).id, limit=limit)
    return [Rating(player, name, mu, sigma, Skill(mu, sigma, n).rating, n) for player, name, mu, sigma, n in rows]


def history(session: ReadSession, player: str, game: str) -> list[RatingPoint]:
    """The oldest first."""
    kind = accepted(find_game(game)).id
    rows = session.db.rows(_HISTORY, game=kind, player=player) if player.isprintable() else []
    return [RatingPoint(log, time, mu, sigma, Skill(mu, sigma, n).rating, n) for log, time, mu, sigma, n in rows]


def skill_of(session: ReadSession, player: str, game: str) -> Skill:
    row = session.db.row(_SKILL, game=game, player=player)
    return Skill(*row) if row else NEWCOMER


def _next_leaf(db: Connection) -> int:
    return db.value(_NEXT_LEAF) or 0


def _next_batch(host: Host) -> _Batch | None:
    with snapshot(host.database) as db:
        start, size = _next_leaf(db), ledger.size(db)
        if start >= size:
            return None
        closed = db.rows(_CLOSED, start=start, limit=BATCH)
        end = closed[-1][0] + 1 if len(closed) == BATCH else size
        return _Batch(start, end, list(_points(ReadSession(host, db), [row[1:] for row in closed])))


def _points(session: ReadSession, closed: list[tuple[Any, ...]]) -> Iterator[dict[str, Any]]:
    known: dict[str, dict[str, Skill]] = {}
    for log, kind, version in closed:
        game, time, bouts = _of_game(session.db, log, kind, version) if kind else _of_tournament(session, log)
        skills = known.setdefault(game, {})
        for bout in bouts:
            for player in {player for team in bout.teams for player in team if player not in skills}:
                skills[player] = skill_of(session, player, game)
            for player, skill in rate(skills, bout).items():
                skills[player] = skill
                yield {"game": game, "player": player, "log": log, "time": time, **structs.asdict(skill)}


def _of_game(db: Connection, log: str, kind: str, version: int) -> tuple[str, int | None, Iterator[Bout]]:
    """Its last step says how it ended, so it need not be replayed."""
    last = step_decoder(TABLE_EVENTS).decode(event_store.lines(db, log, version - 1)[0])
    ended = next(event for event in last.events if isinstance(event, Ended))
    game, seated = accepted(find_game(kind)), db.column(_SEATED, game=log)
    return kind, last.time, casual_bouts(game, seated, ended.winners, ended.cause)


def _of_tournament(session: ReadSession, log: str) -> tuple[str, int | None, Iterator[Bout]]:
    closed = tournament(session, log)
    return closed.game.id, closed.time, tournament_bouts(closed)


def _store(db: Connection, batch: _Batch) -> None:
    last = {(point["game"], point["player"]): point for point in batch.points}
    db.run_many(_ADD_POINT, batch.points)
    db.run_many(_FORGET_SKILL, [{"game": game, "player": player} for game, player in last])
    db.run_many(_ADD_SKILL, [{column.name: point[column.name] for column in _NOW.c} for point in last.values()])
    db.run(_FORGET_LEAF)
    db.run(_ADD_LEAF, name=_NAME, next_leaf=batch.end)
