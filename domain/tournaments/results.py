"""The result of one game in a tournament. Points are counted in halves, so that the log holds only integers."""

from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from ..log.canonical import Natural
from ..rules.hands import Hand, totals_of

WIN, DRAW = 2, 1

Average = Literal["avg--", "avg-", "avg", "avg+", "avg++"]
Halves = Literal[0, 1, 2]
Cause = Literal["played", "round-time", "time", "resigned", "award", "forfeit"]


class Fixture(Struct, frozen=True, order=True, forbid_unknown_fields=True):
    """Identifies one game in the schedule; all numbers start at 1. `leg` is the game of a match, or the board."""

    round: Natural
    table: Natural
    leg: Natural = 1

    def __str__(self) -> str:
        return f"round {self.round}, table {self.table}" + (f", game {self.leg}" if self.leg > 1 else "")


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    """The result of one game. Each pair is for side 0, then side 1. `averages` are awarded on duplicate boards only.

    `hands` are those that were played, if they are known. In an individual event, `absent` has the seats to blame for
    a forfeit, so that their partners lose nothing.
    """

    halves: tuple[Halves, Halves]
    cause: Cause
    scores: tuple[int, int] | None = None
    averages: tuple[Average, Average] | None = None
    hands: tuple[Hand, ...] | UnsetType = UNSET
    absent: tuple[Natural, ...] | UnsetType = UNSET

    def format_needed(self) -> int:
        return 1 if self.hands is UNSET and self.absent is UNSET else 2

    @property
    def forfeit(self) -> bool:
        return self.cause == "forfeit"

    @property
    def played_out(self) -> bool:
        """Returns whether the scores are those of a game that came to its end."""
        return self.cause in ("played", "round-time")

    @property
    def winner(self) -> int | None:
        return None if self.halves[0] == self.halves[1] else int(self.halves[1] > self.halves[0])

    @property
    def manner(self) -> str:
        """Returns the words that follow the points of a game that was not played to its end."""
        how = {"time": " on time", "resigned": " by resigning", "award": " by award", "forfeit": " by forfeit"}
        return how.get(self.cause, "")

    def __str__(self) -> str:
        if self.averages:
            return " to ".join(self.averages)
        scores = f" ({self.scores[0]} to {self.scores[1]})" if self.scores and self.played_out else ""
        return "–".join(map(in_points, self.halves)) + scores + self.manner


def won_by(winner: int | None, cause: Cause, scores: tuple[int, int] | None = None) -> Result:
    """Makes a result. With no winner, a game that was played to its end is a draw, and any other is lost by both."""
    if winner is None:
        return Result((DRAW, DRAW) if cause in ("played", "round-time") else (0, 0), cause, scores)
    return Result((0, WIN) if winner else (WIN, 0), cause, scores)


def by_scores(scores: tuple[int, int], winner: int | None = None) -> Result:
    """Makes the result of a game that was played. `winner` is needed only to part equal scores."""
    higher = None if scores[0] == scores[1] else int(scores[1] > scores[0])
    return won_by(higher if winner is None else winner, "played", scores)


def by_hands(hands: Sequence[Hand], winner: int | None = None) -> Result:
    return replace(by_scores(totals_of(hands), winner), hands=tuple(hands))


def in_points(halves: int) -> str:
    whole, half = divmod(abs(halves), 2)
    return ("-" if halves < 0 else "") + (f"{whole or ''}½" if half else str(whole))
