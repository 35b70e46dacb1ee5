"""Splits reviews and rollouts into pieces that worker processes can run."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from ...domain.rules.game import AnyGame
from ...domain.study.review import Review, review_steps
from ...domain.study.rollouts import Ending, roll_out
from ...domain.table.history import History
from ..parallel import in_order

_STEPS_AT_ONCE = 60


class Reviewer:
    def __init__(self, lines: Sequence[bytes], effort: int) -> None:
        self._lines, self._effort = lines, effort
        self.pieces = [
            range(len(lines))[first : first + _STEPS_AT_ONCE] for first in range(0, len(lines), _STEPS_AT_ONCE)
        ]

    @cached_property
    def _history(self) -> History:
        return History(self._lines)

    def __call__(self, steps: range) -> Review:
        return review_steps(self._history, steps, self._effort)

    def parts(self) -> Iterator[Review]:
        return in_order(self, self.pieces, few=3)


class Rollouts:
    def __init__(self, game: AnyGame, played: Any, forked: Any) -> None:
        """Takes the two states to compare: after the move that was played, and in the fork."""
        self._game, self._states = game, (played, forked)

    def __call__(self, number: int) -> tuple[Ending, Ending]:
        return roll_out(self._game, self._states[0], number), roll_out(self._game, self._states[1], number)

    def pairs(self, count: int) -> Iterator[tuple[Ending, Ending]]:
        return in_order(self, range(count), few=50)
