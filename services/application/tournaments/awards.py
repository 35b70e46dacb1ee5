"""From the terms of a director's award to its result."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from ....domain.tournaments.results import DRAW, Average, Result, won_by
from ...problems import Problem
from .rounds import Score


class AwardTerms(Struct, frozen=True):
    """What a director awards. `winner` is a side, "draw", or None for neither. With `scores` it counts as played.

    Empty terms are refused, so that both sides never lose by accident.
    """

    winner: int | Literal["draw"] | UnsetType | None = UNSET
    scores: tuple[int, int] | None = None
    forfeit: bool = False
    averages: tuple[Average, Average] | None = None

    def result(self) -> Result:
        if self == AwardTerms():
            raise Problem("malformed", "An award needs a winner, scores, a forfeit or averages.")
        winner = None if self.winner is UNSET else self.winner
        if self.averages:
            if winner is not None or self.scores or self.forfeit:
                raise Problem("malformed", "Award either averages or a result.")
            return Result((0, 0), "award", None, self.averages)
        side = None if winner == "draw" else winner
        result = (
            Score(self.scores, side, self.forfeit).result() if self.scores or self.forfeit else won_by(side, "award")
        )
        return Result((DRAW, DRAW), result.cause, result.scores) if winner == "draw" else result
