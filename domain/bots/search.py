"""Chooses a move by Monte Carlo search with determinization.

A *world* is a random state that fits the seat's view. Every candidate move is played out in the same worlds.
"""

from collections.abc import Callable, Sequence
from math import inf, sqrt
from random import Random
from statistics import fmean
from typing import Any

from msgspec import Struct

from ..games.registry import strategy_of
from ..rules.game import AnyGame
from ..rules.refusal import Refusal

# How far a move must be ahead to replace the heuristic's. A search that trusts every lucky sample plays worse.
_REQUIRED_STANDARD_ERRORS = 1.0

PlayOut = Callable[[Any, Random], float]


class Estimate(Struct, frozen=True):
    """A mean, and its standard error."""

    mean: float
    error: float


def estimate(samples: Sequence[float]) -> Estimate:
    mean, count = fmean(samples), len(samples)
    return Estimate(mean, sqrt(sum([(x - mean) ** 2 for x in samples]) / (count - 1) / count) if count > 1 else inf)


def evaluate_moves(
    game: AnyGame, view: Any, seat: int, moves: Sequence[Any], worlds: int, rng: Random, play_out: PlayOut
) -> list[list[float]]:
    """Plays each move out in the same random worlds. Returns, for each move, the seat's final lead in each world."""
    strategy, sign = strategy_of(game), 1 if seat in game.sides[0] else -1
    leads: list[list[float]] = [[] for _ in moves]
    for _ in range(worlds):
        world, seed = strategy.determinize(view, rng), rng.getrandbits(64)
        for move, results in zip(moves, leads, strict=True):
            state, events = world, game.decide(world, seat, move)
            assert not isinstance(events, Refusal), "what is legal depends on the view alone"
            for event in events:
                state = game.evolve(state, event)
            results.append(sign * play_out(state, Random(seed)))
    return leads


def gain(leads: Sequence[float], over: Sequence[float]) -> Estimate:
    """Estimates how much one move gains over another. Paired differences remove the luck of the deal."""
    return estimate([ours - theirs for ours, theirs in zip(leads, over, strict=True)])


def search(game: AnyGame, view: Any, seat: int, legal: Sequence[Any], rng: Random, budget: int | None = None) -> Any:
    """Returns the heuristic's move, unless play-outs show that another is clearly better.

    The first half of `budget` goes to all candidates, and the second half to those that still look better.
    """
    strategy = strategy_of(game)
    if not strategy.rewards_search(view):
        return strategy.choose(view, legal, rng)
    moves = strategy.candidates(view, legal, rng)
    leads: list[list[float]] = [[] for _ in moves]
    for _ in range(2):
        if len(moves) == 1:
            break
        worlds = max(1, (budget or strategy.budget) // 2 // len(moves))
        found = evaluate_moves(game, view, seat, moves, worlds, rng, strategy.play_out)
        for results, more in zip(leads, found, strict=True):
            results += more
        gains = [gain(results, leads[0]) for results in leads]
        hopeful = sorted((i for i, each in enumerate(gains) if each.mean > 0), key=lambda i: -gains[i].mean)[:2]
        moves, leads = [moves[i] for i in (0, *hopeful)], [leads[i] for i in (0, *hopeful)]
    gains = [gain(results, leads[0]) for results in leads[1:]]
    return next(
        (
            move
            for move, each in zip(moves[1:], gains, strict=True)
            if each.mean > _REQUIRED_STANDARD_ERRORS * each.error
        ),
        moves[0],
    )
