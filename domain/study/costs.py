"""Estimates what one move cost its player, in points of the final result.

Quick play-outs find the best rival of a move. That rival was partly lucky, and partly flattered by their shortcuts. So
its gain is measured apart from the choice: in new worlds, and by full play-outs.
"""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import variance
from typing import Any

from msgspec import Struct

from ..bots.search import Estimate, PlayOut, evaluate_moves, gain
from ..games.registry import strategy_of
from ..intervals import NORMAL, student
from ..rules.game import AnyGame

_MOST_RIVALS = 5
_UNSEEN_WORLDS = 2


class Interval(Struct, frozen=True):
    mean: float
    low: float
    high: float


def interval(found: Estimate, critical: float = NORMAL) -> Interval:
    return Interval(*(round(found.mean + side * critical * found.error, 2) for side in (0, -1, 1)))


class Choice(Struct, frozen=True):
    """A move that was made at `step`, a `rival` to it, and all that the seat knew then."""

    game: AnyGame
    step: int
    seat: int
    view: Any
    played: Any
    rival: Any

    def promise(self, effort: int) -> float:
        """Returns a cautious, rough figure for the rival's gain. It only decides which choices are measured."""
        own, other = self._leads(effort, "promise", strategy_of(self.game).rough_lead)
        found = gain(other, own)
        return found.mean - found.error

    def cost(self, effort: int) -> Interval:
        """Returns what the rival gains by the end of the game, or of the hand in Tichu, with its 95% interval."""
        strategy = strategy_of(self.game)
        own, other = self._leads(effort * strategy.full_play_outs, "cost", strategy.full_play_out)
        return paired_interval(other, own)

    def _leads(self, worlds: int, purpose: str, play_out: PlayOut) -> list[list[float]]:
        rng = Random(f"{purpose} {self.step}")
        return evaluate_moves(self.game, self.view, self.seat, [self.played, self.rival], worlds, rng, play_out)


def best_rival(
    game: AnyGame, state: Any, step: int, seat: int, played: Any, effort: int
) -> tuple[Choice, Estimate] | None:
    """Returns the move with its best rival, and that rival's quick gain. Returns None if there is no other move."""
    strategy, view, rng = strategy_of(game), game.view(state, seat), Random(f"rival {step}")
    candidates = strategy.candidates(view, game.legal(state, seat), rng)
    if not (rivals := [move for move in candidates if move != played][:_MOST_RIVALS]):
        return None
    own, *others = evaluate_moves(game, view, seat, [played, *rivals], effort // 2, rng, strategy.play_out)
    rival, found = max(zip(rivals, (gain(each, own) for each in others), strict=True), key=lambda pair: pair[1].mean)
    return Choice(game, step, seat, view, played, rival), found


def paired_interval(leads: Sequence[float], over: Sequence[float]) -> Interval:
    """Returns Student's interval for the gain of one move over another, widened for what a small sample misses.

    Two moves often end alike in most worlds and far apart in a few. So the spread counts some unseen worlds too, in
    which the two ends are unrelated. Where no chance is left, the interval has no width.
    """
    found, worlds = gain(leads, over), len(leads)
    unseen = _UNSEEN_WORLDS * (variance(leads) + variance(over)) / (worlds * (worlds - 1))
    return interval(Estimate(found.mean, sqrt(found.error**2 + unseen)), student(worlds - 1))
