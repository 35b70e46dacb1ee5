"""Uses the bots to estimate where a game was won and lost."""

from collections.abc import Sequence
from random import Random
from statistics import fmean, stdev
from typing import Any

from msgspec import Struct

from ..bots.search import Estimate, evaluate_moves, gain
from ..games.registry import strategy_of
from ..rules.refusal import Refusal
from ..rules.strategy import lead
from ..table.evolve import decoder_for, evolve, game_of
from ..table.table import Table

EFFORT = 24
_CAVEAT = (
    "These are estimates from quick play-outs by bots. The curve's band is where the lead should end 19 times in 20. "
    "A cost's 95% interval covers only the luck of the play-outs, not the bots' own misjudgements."
)

_Z = 1.96
_MOST_ALTERNATIVES = 5
_MOST_MISTAKES = 10


class Interval(Struct, frozen=True):
    mean: float
    low: float
    high: float


class Prospect(Struct, frozen=True):
    """Side 0's expected final `lead` after a step, with all cards known, and the range in which it should end."""

    step: int
    chapter: int
    lead: Interval


class Slip(Struct, frozen=True):
    """A mistake: a move, and one that was `better` given what the seat knew. `cost` is in points."""

    step: int
    seat: int
    move: str
    better: str
    cost: Interval


class Review(Struct, frozen=True):
    """A game's expected leads and its mistakes. A lead is at the end of the game, or of the hand in Tichu."""

    prospects: list[Prospect]
    slips: list[Slip]
    caveat: str = _CAVEAT


def interval(found: Estimate) -> Interval:
    return Interval(*(round(found.mean + side * _Z * found.error, 2) for side in (0, -1, 1)))


def review_steps(before: Table | None, lines: Sequence[bytes], effort: int = EFFORT) -> Review:
    """Reviews the steps that follow a table, each on its own. `effort` is the number of play-outs per estimate."""
    prospects, slips = [], []
    for step in map(decoder_for(before.game if before else game_of(lines[0])).decode, lines):
        table = evolve(before, step, "")
        if table.game.chapter(table.state):
            prospects.append(Prospect(step.n, table.game.chapter(table.state), _prospect(table, effort)))
        if before and step.by is not None and step.move is not None and step.by in before.awaited:
            slips += _slip(before, step.by, step.move, effort, Random(step.n))
        before = table
    return Review(prospects, slips)


def joined(parts: Sequence[Review]) -> Review:
    """Merges partial reviews, and keeps the worst mistakes, ordered by the lower bound of their cost."""
    slips = sorted((slip for part in parts for slip in part.slips), key=lambda slip: -slip.cost.low)
    return Review([each for part in parts for each in part.prospects], slips[:_MOST_MISTAKES])


def _prospect(table: Table, effort: int) -> Interval:
    """Estimates the final lead. All steps use the same seeds, so that sampling noise does not move the curve."""
    if table.outcome:
        return interval(Estimate(lead(table.game, table.scores), 0))
    strategy = strategy_of(table.game)
    leads = [strategy.play_out(table.state, Random(seed)) for seed in range(effort)]
    return interval(Estimate(fmean(leads), max(stdev(leads), strategy.lead_deviation(table.state))))


def _slip(before: Table, seat: int, notation: str, effort: int, rng: Random) -> list[Slip]:
    """Returns the move as a mistake if another is clearly better.

    The best of several alternatives was partly lucky, so it is measured again in new worlds.
    """
    game, played = before.game, before.game.parse(notation)
    if isinstance(played, Refusal):
        return []  # The seat resigned.
    view, legal = game.view(before.state, seat), game.legal(before.state, seat)
    alternatives: list[Any] = [move for move in strategy_of(game).candidates(view, legal, rng) if move != played]
    if not alternatives:
        return []
    own, *others = evaluate_moves(game, view, seat, [played, *alternatives[:_MOST_ALTERNATIVES]], effort, rng)
    best, first = max(
        zip(alternatives, (gain(each, own) for each in others), strict=False), key=lambda pair: pair[1].mean
    )
    if first.mean <= first.error:
        return []
    own, other = evaluate_moves(game, view, seat, [played, best], 3 * effort, rng)
    cost = interval(gain(other, own))
    return [Slip(before.version + 1, seat, notation, str(best), cost)] if cost.low > 0 else []
