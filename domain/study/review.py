"""Uses the bots to estimate where a game was won and lost.

A review has two passes, each in pieces: `survey` looks at every step quickly, and `measure` takes its time over each
move of the `shortlist`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from statistics import fmean, pstdev

from msgspec import Struct

from ..bots.search import Estimate
from ..games.registry import strategy_of
from ..rules.refusal import Refusal
from ..rules.strategy import lead
from ..table.evolve import decoder_for, evolve, game_of
from ..table.table import Table
from .costs import Choice, Interval, best_rival, interval

EFFORT = 24
_CAVEAT = (
    "These are estimates. A cost is what the other move gains when bots play both moves to the end, knowing only what "
    "the player knew. Its 95% interval covers the luck of those play-outs, but people may play on differently. "
    "The curve is rougher. Its band is where the lead should end 19 times in 20."
)

_MEASURED_PER_CHAPTER = 1.5
_MOST_PER_SEAT = 5


class Prospect(Struct, frozen=True):
    """Side 0's expected final `lead` after a step, with all cards known, and the range in which it should end."""

    step: int
    chapter: int
    lead: Interval


class Slip(Struct, frozen=True):
    """A move, and one that seems `better` given what the seat knew.

    `cost` is in points of the final lead. If its interval reaches zero, the move may have been no mistake.
    """

    step: int
    seat: int
    move: str
    better: str
    cost: Interval


class Review(Struct, frozen=True):
    """A game's expected leads, and each seat's worst moves with the highest mean cost first.

    A lead is at the end of the game, or of the hand in Tichu.
    """

    prospects: list[Prospect]
    slips: list[Slip]
    caveat: str = _CAVEAT


class Survey(Struct, frozen=True):
    """The first pass over some steps. Each suspect is a move that may be a mistake, with its `Choice.promise`."""

    prospects: list[Prospect]
    suspects: list[tuple[Choice, float]]


def survey(before: Table | None, lines: Sequence[bytes], effort: int = EFFORT) -> Survey:
    """Surveys the steps that follow a table, each on its own. `effort` is the number of play-outs per estimate."""
    prospects, suspects = [], []
    for step in map(decoder_for(before.game if before else game_of(lines[0])).decode, lines):
        table = evolve(before, step, "")
        if table.game.chapter(table.state):
            prospects.append(Prospect(step.n, table.game.chapter(table.state), _prospect(table, effort)))
        if before and step.by is not None and step.move is not None and step.by in before.awaited:
            suspects += _suspect(before, step.by, step.move, effort)
        before = table
    return Survey(prospects, suspects)


def shortlist(surveys: Sequence[Survey]) -> list[Choice]:
    """Returns every seat's most suspect move, then every seat's second, and so on. A longer game gets more of them."""
    ranked: list[tuple[int, Choice]] = []
    counts: Counter[int] = Counter()
    for choice, _ in sorted((each for part in surveys for each in part.suspects), key=lambda each: -each[1]):
        counts[choice.seat] += 1
        if counts[choice.seat] <= _MOST_PER_SEAT:
            ranked.append((counts[choice.seat], choice))
    chapters = max((each.chapter for part in surveys for each in part.prospects), default=0)
    most = max(len(counts), int(_MEASURED_PER_CHAPTER * chapters))
    return [choice for _, choice in sorted(ranked, key=lambda each: each[0])[:most]]


def measure(choice: Choice, effort: int = EFFORT) -> Slip:
    return Slip(choice.step, choice.seat, str(choice.played), str(choice.rival), choice.cost(effort))


def joined(surveys: Sequence[Survey], measured: Iterable[Slip]) -> Review:
    """Makes the review. It keeps costs that are unsure, since those that are clear by luck alone would be too high."""
    slips = sorted((slip for slip in measured if slip.cost.mean > 0), key=lambda slip: (-slip.cost.mean, slip.step))
    return Review([each for part in surveys for each in part.prospects], slips)


def _prospect(table: Table, effort: int) -> Interval:
    """Estimates the final lead. All steps use the same seeds, so that sampling noise does not move the curve."""
    if table.outcome:
        return interval(Estimate(lead(table.game, table.scores), 0))
    strategy = strategy_of(table.game)
    leads = [strategy.rough_lead(table.state, Random(seed)) for seed in range(effort if strategy.leaves_chance else 1)]
    return interval(Estimate(fmean(leads), max(pstdev(leads), strategy.lead_deviation(table.state))))


def _suspect(before: Table, seat: int, notation: str, effort: int) -> list[tuple[Choice, float]]:
    played = before.game.parse(notation)
    if isinstance(played, Refusal):
        return []  # The seat resigned.
    match best_rival(before.game, before.state, before.version + 1, seat, played, effort):
        case (choice, quick) if quick.mean > quick.error and (promise := choice.promise(effort)) > 0:
            return [(choice, promise)]
        case _:
            return []
