"""Splits reviews and rollouts into pieces that worker processes can run."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from ...domain.rules.game import AnyGame
from ...domain.study.costs import Choice
from ...domain.study.review import EFFORT, Slip, Survey, measure, survey
from ...domain.study.rollouts import Ending, roll_out
from ...domain.table.evolve import fold
from ...domain.table.table import Table
from ..parallel import in_order

STEPS_AT_ONCE = 60


class ReviewPiece(NamedTuple):
    """Some steps of a game, and the table before them."""

    before: Table | None
    lines: Sequence[bytes]

    def survey(self, effort: int = EFFORT) -> Survey:
        return survey(self.before, self.lines, effort)

    def after(self) -> Table:
        return fold(self.lines, self.before)


def survey_in_pieces(lines: Sequence[bytes], effort: int) -> Iterator[Survey]:
    """Yields a survey of each `STEPS_AT_ONCE` steps."""
    return in_order(partial(ReviewPiece.survey, effort=effort), _pieces(lines), few=3)


def measure_each(choices: Sequence[Choice], effort: int) -> Iterator[Slip]:
    return in_order(partial(measure, effort=effort), choices, few=3)


def _pieces(lines: Sequence[bytes]) -> Iterator[ReviewPiece]:
    table = None
    for first in range(0, len(lines), STEPS_AT_ONCE):
        piece = ReviewPiece(table, lines[first : first + STEPS_AT_ONCE])
        yield piece
        table = piece.after()


class Rollouts:
    def __init__(self, game: AnyGame, played: Any, forked: Any) -> None:
        """Takes the two states to compare: after the move that was played, and in the fork."""
        self._game, self._states = game, (played, forked)

    def __call__(self, number: int) -> tuple[Ending, Ending]:
        return roll_out(self._game, self._states[0], number), roll_out(self._game, self._states[1], number)

    def pairs(self, count: int) -> Iterator[tuple[Ending, Ending]]:
        return in_order(self, range(count), few=50)
