"""Ratings: a projection that follows the ledger, whose leaves are in the order in which logs closed and have no gaps.

A batch is worked out without any lock. It is stored together with the next leaf to read, unless another node has moved
that on meanwhile. So each log counts once, wherever a process stops.
"""

from collections.abc import Iterator
from secrets import randbelow

from msgspec import Struct

from ....domain.games.registry import find_game
from ....domain.log.step import step_decoder
from ....domain.ratings.rated_games import RatedGame, by_person, casual_games, tournament_games
from ....domain.ratings.skill import NEWCOMER, Skill, rate
from ....domain.table.events import TABLE_EVENTS, Ended
from ...problems import accepted
from ..host import Host
from ..model import Rating, RatingPoint
from ..session import ReadSession
from ..unit_of_work import UnitOfWork

BATCH = 64

_LOCK = "ratings"


class _Batch(Struct, frozen=True):
    """What the leaves from `start` up to `end` add to the players' histories: (game, player, point)."""

    start: int
    end: int
    points: list[tuple[str, str, RatingPoint]]


def catch_up(host: Host) -> None:
    """Rates all that has closed. With nothing new it only reads."""
    while batch := host.read(_next_batch, consistent=True):
        with host.store.writing(_LOCK) as transaction:
            if transaction.ratings.next_leaf() == batch.start:
                if batch.start < 0:
                    transaction.ratings.clear()
                transaction.ratings.add(batch.points, batch.end)


def restart(uow: UnitOfWork) -> None:
    """Has everything rated again, because the past has changed.

    A negative next leaf says so. It is random, so that a batch that was worked out before is never stored.
    """
    uow.defer(lambda store: store.ratings.add([], -1 - randbelow(2**30)), _LOCK)


def rebuild(host: Host) -> None:
    with host.store.writing(_LOCK) as transaction:
        transaction.ratings.clear()
    catch_up(host)


def ratings(session: ReadSession, game: str, limit: int) -> list[Rating]:
    """Returns the highest first, as of the last `catch_up`."""
    return session.store.ratings.best(accepted(find_game(game)).id, limit)


def history(session: ReadSession, player: str, game: str) -> list[RatingPoint]:
    """Returns the oldest first."""
    kind = accepted(find_game(game)).id
    return session.store.ratings.history(session.kept_id(player), kind) if player.isprintable() else []


def skill_of(session: ReadSession, player: str, game: str) -> Skill:
    return session.store.ratings.skill(session.kept_id(player), game) or NEWCOMER


def _next_batch(session: ReadSession) -> _Batch | None:
    start, size = session.store.ratings.next_leaf(), session.store.ledger.size()
    if start >= size:
        return None
    closed = session.store.ratings.rated_logs(start, BATCH)
    known: dict[str, dict[str, Skill]] = {}
    points = []
    for _, log, kind, version in closed:
        game, time, rated_games = _of_game(session, log, kind, version or 0) if kind else _of_tournament(session, log)
        skills = known.setdefault(game, {})
        for rated_game in by_person(rated_games, session.kept_id):
            for player in {player for team in rated_game.teams for player in team if player not in skills}:
                skills[player] = NEWCOMER if start < 0 else skill_of(session, player, game)
            for player, skill in rate(skills, rated_game).items():
                skills[player] = skill
                points.append((game, player, RatingPoint(log, time, skill.mu, skill.sigma, skill.rating, skill.games)))
    return _Batch(start, closed[-1][0] + 1 if len(closed) == BATCH else size, points)


def _of_game(session: ReadSession, log: str, kind: str, version: int) -> tuple[str, int | None, Iterator[RatedGame]]:
    """Its last step says how it ended, so it need not be replayed."""
    last = step_decoder(TABLE_EVENTS).decode(session.lines(log, version - 1)[0])
    ended = next(event for event in last.events if isinstance(event, Ended))
    seated = [player for _, player in sorted(session.store.lobby.seated(log)[log].items())]
    return kind, last.time, casual_games(accepted(find_game(kind)), seated, ended.winners, ended.cause)


def _of_tournament(session: ReadSession, log: str) -> tuple[str, int | None, Iterator[RatedGame]]:
    """An amended tournament counts with its corrections, at the place and time of its first close."""
    first = session.tournament_logs(log)[0]
    return first.game.id, first.time, tournament_games(session.last_closed(log) or first)
