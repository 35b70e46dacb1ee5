"""Tichu's strategy, extended to draft boosters and to play one when it gains about one lead."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from ..tichu.legal import legal as legal_in_tichu
from ..tichu.moves import PASS
from ..tichu.ruleset import Ruleset
from ..tichu.seats import opponents
from ..tichu.strategy.inference import with_strong_callers
from ..tichu.strategy.opening import callers, tichu_margin
from ..tichu.strategy.player import TichuStrategy
from ..tichu.strategy.position import Position
from . import GAME
from .boosters import BOOSTERS
from .moves import Boost, Draft
from .view import TichuBoosterView, determinize

# Those that shed several low cards at once come first.
_WANTED = ("ice-hockey-team", "rainbow", "pothole", "ties-are-winners", "garbage-can", "content", "ignore-the-wish")
_WORTH_A_BOOSTER = 0.7


class BoosterStrategy(TichuStrategy):
    def candidates(self, view: Any, legal: Sequence[Any], rng: Random) -> Sequence[Any]:
        if drafts := [move for move in legal if isinstance(move, Draft)]:
            return [min(drafts, key=lambda move: (*_WANTED, move.booster).index(move.booster))]
        boosts = [move for move in legal if isinstance(move, Boost)]
        if boosts and (boost := _boost(view, boosts, rng)):
            return [boost]
        return super().candidates(view.tichu, [move for move in legal if not isinstance(move, Boost)], rng)

    def rewards_search(self, view: Any) -> bool:
        return super().rewards_search(view.tichu)

    def interject(self, view: Any, legal: Sequence[Any], rng: Random) -> Any | None:
        return super().interject(view.tichu, legal, rng)

    def determinize(self, view: Any, rng: Random) -> Any:
        world = determinize(view, rng)
        return replace(world, tichu=with_strong_callers(view.tichu, world.tichu, rng))

    def lead_deviation(self, state: Any) -> float:
        return super().lead_deviation(state.tichu)

    def play_out(self, state: Any, rng: Random) -> float:
        """Plays out as in Tichu: no more boosters are played, and only bombs beat a new kind of combination."""
        return super().play_out(state.tichu, rng)


def _boost(view: TichuBoosterView, boosts: Sequence[Boost], rng: Random) -> Boost | None:
    """Chooses a booster to play, if any. Each is judged by its effect on the rules, so a new one needs no code here."""
    seat = view.tichu.seat
    assert seat is not None
    # What a seat may play depends on its view alone, so any state that fits the view will do.
    state = determinize(view, rng).tichu
    amended = {boost: BOOSTERS[boost.booster].amend(state.rules, seat) for boost in boosts}
    if state.phase == "exchanging":
        ready = tichu_margin(view.tichu, seat) >= 0
        return next((boost for boost in boosts if ready and not amended[boost].exchange), None)
    position = Position(view.tichu, seat)

    def best(rules: Ruleset) -> float:
        moves = legal_in_tichu(replace(state, rules=rules), seat)
        return max([worth for worth, _ in position.ranked(moves)] + [0.0] * (PASS in moves))

    enough = best(state.rules) + _WORTH_A_BOOSTER
    gains = {boost: best(rules) - enough for boost, rules in amended.items() if rules != state.rules}
    if gains and max(gains.values()) > 0:
        return max(gains, key=gains.__getitem__)
    threatened = seat in callers(view.tichu) and any(view.held[rival] for rival in opponents(seat))
    return next((boost for boost in boosts if threatened and BOOSTERS[boost.booster].is_last), None)


STRATEGY = BoosterStrategy(GAME)
