"""The lobby: a row for each game, and one for each seat that is taken or reserved."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from msgspec import json
from sqlalchemy import bindparam, delete, exists, func, insert, or_, select, update

from ....domain.table.table import Table
from ...application.model import Filter, Listing, Turn
from ...application.streams import Append, StoredGame
from ..connection import Connection, Row, given
from ..repositories import SqlPlayers
from ..schema import games, hidden_games, seats

_NEVER = 2**53
"""The deadline of a game that has only a round time. Uptime must run for it, but nobody is ever late."""

_PROGRESS = ("version", "scores", "awaited", "deadline", "waiting_since", "awaits_bot")
_NEW = given(games.c.id, *games.c[_PROGRESS])
_ADVANCE = update(games).where(games.c.id == _NEW.c.id).values({name: _NEW.c[name] for name in _PROGRESS})
_ADD, _SEAT = insert(games), insert(seats)
_UNSEAT = delete(seats).where(seats.c.game == bindparam("game"))
_RESULT = ("status", "winners", "cause")
_STANDING = given(games.c.id, *games.c[_RESULT])
_CHANGE = update(games).where(games.c.id == _STANDING.c.id).values({name: _STANDING.c[name] for name in _RESULT})
_CHANGE_SEATS = update(seats).where(seats.c.game == _STANDING.c.id).values(status=_STANDING.c.status)


def update_games(db: Connection, appends: Sequence[Append[StoredGame]], position: Callable[[str], int]) -> None:
    added, advanced, changed, reseated, seated = [], [], [], [], []
    for append in appends:
        before, after, game_id = append.before, append.after, append.after.table.id
        if before is None:
            added.append(row_of(after, position(game_id)))
            seated += seats_of(after, added[-1]["position"])
            continue
        advanced.append({"id": game_id, **_progress(after)})
        # In a separate UPDATE, because SQLite rewrites an index whenever its column is named.
        if before.status != after.status:
            changed.append({"id": game_id, **_standing(after)})
        if before.holders != after.holders:
            reseated.append({"game": game_id})
            seated += seats_of(after, position(game_id))
    db.run_many(_ADD, added)
    db.in_bulk(_ADVANCE, advanced)
    db.in_bulk(_CHANGE, changed)
    db.in_bulk(_CHANGE_SEATS, changed)
    db.run_many(_UNSEAT, reseated)
    db.run_many(_SEAT, seated)


def row_of(game: StoredGame, position: int) -> dict[str, Any]:
    setup = game.table.setup
    return {
        "id": setup.id,
        "position": position,
        "game": setup.game.id,
        "origin": game.origin,
        "parent": setup.parent,
        "tournament": setup.terms.tournament,
        "created": setup.time,
        "creator": game.metadata.creator,
        **_standing(game),
        **_progress(game),
    }


def seats_of(game: StoredGame, position: int) -> list[dict[str, Any]]:
    common = {"game": game.table.id, "position": position, "status": game.status}
    return [{**common, "seat": seat, "player": player} for seat, player in enumerate(game.holders) if player]


def _awaited(table: Table) -> Sequence[int]:
    if table.started or not table.setup.terms.reserved:
        return table.awaited
    return [seat for seat, player in enumerate(table.players) if player is None]


def _standing(game: StoredGame) -> dict[str, Any]:
    outcome = game.table.outcome
    winners, cause = (outcome.winners, outcome.cause) if outcome else ((), None)
    return {"status": game.status, "winners": _numbers(winners), "cause": cause}


def _progress(game: StoredGame) -> dict[str, Any]:
    table, live = game.table, game.live
    awaited = _awaited(table) if live else ()
    return {
        "version": table.version,
        "scores": _numbers(table.scores),
        "awaited": _numbers(awaited),
        "deadline": _deadline(game) if live and table.timed else None,
        "waiting_since": game.uptime if game.expires else None,
        "awaits_bot": None if set(game.server_bots).isdisjoint(awaited) else 1,
    }


def _deadline(game: StoredGame) -> int:
    """It is given in uptime, so an outage moves every deadline without a write."""
    deadline = game.table.deadline
    return _NEVER if deadline is None else (game.uptime or 0) + deadline - (game.table.time or 0)


def _numbers(numbers: Sequence[int]) -> str:
    return json.encode(numbers).decode()


IS_HIDDEN = exists().where(hidden_games.c.game == games.c.id)
_KIND_AT_SEAT = select(games.c.game).where(games.c.id == seats.c.game).correlate(seats).scalar_subquery()
_SEATED = select(*seats.c["game", "seat", "player"]).where(seats.c.game.in_(bindparam("games", expanding=True)))
_UNFINISHED = or_(*(seats.c.status == status for status in ("open", "running", "paused")))
_TURNS = (
    select(seats.c.player, *games.c["id", "version"], seats.c.seat, *games.c["tournament", "status", "awaited"])
    .join_from(seats, games, seats.c.game == games.c.id)
    .where(seats.c.player.in_(bindparam("players", expanding=True)), _UNFINISHED)
    .order_by(games.c.position)
)
_WITH_SECRETS = select(games.c.id).where(
    games.c.id.in_(select(seats.c.game).where(seats.c.player == bindparam("player"))),
    games.c.status.in_(("open", "running", "paused")) | ((games.c.status == "finished") & IS_HIDDEN),
)
_CREATOR = games.c.creator == bindparam("creator")
_OPEN_TABLES = select(func.count()).where(_CREATOR, games.c.status == "open")
_BOTS_AT_TABLE = select(func.count()).where(seats.c.game == games.c.id, seats.c.player.startswith("bot-"))
_BOT_SEATS = select(func.coalesce(func.sum(_BOTS_AT_TABLE.scalar_subquery()), 0)).where(
    _CREATOR, games.c.status.in_(("open", "running", "paused"))
)
# An idle server repeats the next four. Each reads only the start of a partial index.
_AWAITING_BOTS = select(games.c.id, games.c.version).where(games.c.awaits_bot.is_not(None))
_TIMES = games.c["deadline", "waiting_since"]
_EARLIEST = select(*(select(func.min(time)).where(time.is_not(None)).scalar_subquery() for time in _TIMES))
_LATE, _EXPIRED = (
    select(games.c.id).where(time <= bindparam("uptime")).order_by(time).limit(bindparam("limit")) for time in _TIMES
)
_PLAYERS_AT_ONCE = 500


class SqlLobby:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def page(self, wanted: Filter, before: int | None, limit: int) -> list[tuple[int, Listing]]:
        listed = games if wanted.player is None else seats
        # A bot can have several seats at one table.
        newest = select(listed.c.position).distinct().order_by(listed.c.position.desc()).limit(limit).correlate(None)
        if before is not None:
            newest = newest.where(listed.c.position < before)
        if wanted.status is not None:
            newest = newest.where(listed.c.status == wanted.status)
        if wanted.player is not None:
            newest = newest.where(seats.c.player.in_(SqlPlayers(self._db).ids_of(wanted.player)))
        if wanted.game is not None:
            newest = newest.where((games.c.game if listed is games else _KIND_AT_SEAT) == wanted.game)
        query = select(games, IS_HIDDEN).where(games.c.position.in_(newest)).order_by(games.c.position.desc())
        return [(row[1], _listing(row)) for row in self._db.rows(query)]

    def seated(self, *games: str) -> dict[str, dict[int, str]]:
        found: dict[str, dict[int, str]] = {game: {} for game in games}
        for game, seat, player in self._db.rows(_SEATED, games=games):
            found[game][seat] = player
        return found

    def turns(self, players: Collection[str]) -> dict[str, list[Turn]]:
        ids = list(players)
        found: dict[str, list[Turn]] = {player: [] for player in ids}
        for start in range(0, len(ids), _PLAYERS_AT_ONCE):
            rows = self._db.rows(_TURNS, players=ids[start : start + _PLAYERS_AT_ONCE])
            for player, game_id, version, seat, tournament, status, awaited in rows:
                if seat in json.decode(awaited):
                    found[player].append(Turn(game_id, version, seat, tournament, reserved=status != "running"))
        return found

    def shared_game(self, first: Collection[str], second: Collection[str]) -> str | None:
        of_first, of_second = (select(seats.c.game).where(seats.c.player.in_(ids)) for ids in (first, second))
        return min(self._db.column(of_first.intersect(of_second)), default=None)

    def games_with_secrets(self, player: str) -> list[str]:
        return self._db.column(_WITH_SECRETS, player=player)

    def open_tables_of(self, creator: str) -> int:
        return self._db.value(_OPEN_TABLES, creator=creator)

    def bot_seats_of(self, creator: str) -> int:
        return self._db.value(_BOT_SEATS, creator=creator)

    def awaiting_bots(self) -> dict[str, int]:
        return dict(self._db.rows(_AWAITING_BOTS))

    def needs_uptime(self) -> bool:
        return any(each is not None for each in self._db.rows(_EARLIEST)[0])

    def overdue(self, uptime: int, waiting_since: int, limit: int) -> list[str]:
        late = self._db.column(_LATE, uptime=uptime, limit=limit)
        return late + self._db.column(_EXPIRED, uptime=waiting_since, limit=limit - len(late))


def _listing(row: Row) -> Listing:
    """Of a table on a hidden duplicate board, it tells only that it is there."""
    game_id, _, game, origin, parent, tournament, created, status, winners, version, scores, awaited, *rest = row
    *_, cause, hidden = rest
    if hidden:
        version, scores, winners, awaited, cause = 0, "[]", "[]", "[]", None
    numbers = json.decode(scores), json.decode(winners), json.decode(awaited)
    return Listing(
        game_id, game, origin, status, version, status == "finished", *numbers, [], created, parent, tournament, cause
    )
