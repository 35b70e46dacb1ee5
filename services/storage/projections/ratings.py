"""Each player's rating and its history, with the next leaf of the ledger that they have yet to count."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, insert, select

from ....domain.ratings.skill import CAUTION, Skill
from ...application.model import Rating, RatingPoint
from ..connection import Connection
from ..schema import games, players, projection_offsets, rating_history, ratings, seals, tournaments

_NAME = "ratings"
_NEXT_LEAF = select(projection_offsets.c.next_leaf).where(projection_offsets.c.name == _NAME)
_FORGET_LEAF = delete(projection_offsets).where(projection_offsets.c.name == _NAME)

# The database passes over imports, simulations and forks, so none of their steps is read.
_RATED_LOGS = (
    select(seals.c.leaf, seals.c.log, games.c.game, games.c.version)
    .outerjoin_from(seals, games, games.c.id == seals.c.log)
    .outerjoin(tournaments, tournaments.c.id == seals.c.log)
    .where(seals.c.leaf >= bindparam("start"))
    .where(tournaments.c.id.is_not(None) | ((games.c.origin == "hosted") & games.c.tournament.is_(None)))
    .order_by(seals.c.leaf)
    .limit(bindparam("limit"))
)
_OF_PLAYER = ratings.c.game == bindparam("game"), ratings.c.player == bindparam("player")
_SKILL = select(*ratings.c["mu", "sigma", "games"]).where(*_OF_PLAYER)
_BEST = (
    select(ratings.c.player, players.c.name, *ratings.c["mu", "sigma", "games"])
    .join_from(ratings, players, players.c.id == ratings.c.player)
    .where(ratings.c.game == bindparam("game"))
    .order_by((ratings.c.mu - CAUTION * ratings.c.sigma).desc(), ratings.c.player)
    .limit(bindparam("limit"))
)
_HISTORY = (
    select(*rating_history.c["log", "time", "mu", "sigma", "games"])
    .where(rating_history.c.game == bindparam("game"), rating_history.c.player == bindparam("player"))
    .order_by(rating_history.c.games)
)


class SqlRatings:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def next_leaf(self) -> int:
        return self._db.value(_NEXT_LEAF) or 0

    def rated_logs(self, start: int, limit: int) -> list[tuple[int, str, str | None, int | None]]:
        return self._db.rows(_RATED_LOGS, start=start, limit=limit)

    def skill(self, player: str, game: str) -> Skill | None:
        row = self._db.row(_SKILL, game=game, player=player)
        return Skill(*row) if row else None

    def best(self, game: str, limit: int) -> list[Rating]:
        rows = self._db.rows(_BEST, game=game, limit=limit)
        return [Rating(player, name, mu, sigma, Skill(mu, sigma, n).rating, n) for player, name, mu, sigma, n in rows]

    def history(self, player: str, game: str) -> list[RatingPoint]:
        rows = self._db.rows(_HISTORY, game=game, player=player)
        return [RatingPoint(log, time, mu, sigma, Skill(mu, sigma, n).rating, n) for log, time, mu, sigma, n in rows]

    def add(self, points: Sequence[tuple[str, str, RatingPoint]], next_leaf: int) -> None:
        history, last = [], {}
        for game, player, point in points:
            skill = {"mu": point.mu, "sigma": point.sigma, "games": point.games}
            last[game, player] = {"game": game, "player": player, **skill}
            history.append(last[game, player] | {"log": point.log, "time": point.time})
        self._db.run_many(insert(rating_history), history)
        self._db.run_many(
            delete(ratings).where(*_OF_PLAYER), [{"game": game, "player": player} for game, player in last]
        )
        self._db.run_many(insert(ratings), list(last.values()))
        self._db.run(_FORGET_LEAF)
        self._db.run(insert(projection_offsets), name=_NAME, next_leaf=next_leaf)

    def clear(self) -> None:
        for statement in (_FORGET_LEAF, delete(ratings), delete(rating_history)):
            self._db.run(statement)
