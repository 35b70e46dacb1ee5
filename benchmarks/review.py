"""Checks the review's costs against many play-outs to the end: `python benchmarks/review.py [--help]`.

The reference shares only the bots and the imagined worlds with the review. It has its own seeds, draws as a real game
does, and lets bots bomb out of turn. Its play-outs are shared equally between the move and its rival.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import fmean, median, stdev
from time import process_time
from typing import Any

from decklog.domain.bots.bot import BOTS, next_move
from decklog.domain.games.registry import all_games, strategy_of
from decklog.domain.intervals import student
from decklog.domain.log.chance import mix, sample
from decklog.domain.rules.game import AnyGame
from decklog.domain.rules.options import configure
from decklog.domain.rules.strategy import lead
from decklog.domain.study.costs import Choice, Interval, best_rival
from decklog.domain.study.review import EFFORT

MOVES, PLAY_OUTS, ENOUGH = 50, 1000, 0.9
SAMPLED_SHARE, RANDOM_SHARE = 0.08, 0.2


def after(game: AnyGame, state: Any, events: Any) -> Any:
    for event in events:
        state = game.evolve(state, event)
    return state


def sampled_choices(game: AnyGame) -> Iterator[Choice]:
    """Yields moves from all stages of bots' games, each with the rival that the review chooses for it.

    Some moves are made at random, so that there are real mistakes among them.
    """
    rng, steps = Random(f"sample {game.id}"), count(1)
    options = configure(game.options, {"hands": 3} if game.tournament_defaults.by_chapters else {})
    for number in count():
        state, seed = game.start(options), mix(f"game {number}", ())
        while not game.outcome(state):
            if draw := game.due(state):
                state = after(game, state, game.draw(state, sample(seed, draw)))
                continue
            seat, bot = game.awaited(state)[0], BOTS["random" if rng.random() < RANDOM_SHARE else "heuristic"]
            move = bot.choose(game, game.view(state, seat), seat, game.legal(state, seat), rng)
            if rng.random() < SAMPLED_SHARE and (found := best_rival(game, state, next(steps), seat, move, EFFORT)):
                yield found[0]
            state = after(game, state, game.decide(state, seat, move))


def final_lead(game: AnyGame, state: Any, seed: str) -> int:
    bots, rng = dict.fromkeys(range(game.seats), BOTS["heuristic"]), Random(seed)
    while not (game.outcome(state) or game.between_chapters(state)):
        if draw := game.due(state):
            state = after(game, state, game.draw(state, sample(seed, draw)))
        else:
            chosen = next_move(game, state, bots, rng)
            assert chosen, "every seat has a bot"
            state = after(game, state, game.decide(state, *chosen))
    return lead(game, game.scores(state))


def reference(choice: Choice, play_outs: int) -> Interval:
    game, seat, gains = choice.game, choice.seat, list[int]()
    for number in range(play_outs // 2):
        seed = mix(f"reference {choice.step} {number}", ())
        world = strategy_of(game).determinize(choice.view, Random(seed))
        played, rival = (
            final_lead(game, after(game, world, game.decide(world, seat, move)), seed)
            for move in (choice.played, choice.rival)
        )
        gains.append(rival - played if seat in game.sides[0] else played - rival)
    mean, half_width = fmean(gains), student(len(gains) - 1) * stdev(gains) / len(gains) ** 0.5
    return Interval(mean, mean - half_width, mean + half_width)


def compared(game: AnyGame, moves: int, play_outs: int, effort: int = EFFORT) -> list[tuple[Interval, Interval]]:
    """Returns the review's cost and the reference's for each sampled move."""
    return [(choice.cost(effort), reference(choice, play_outs)) for choice in islice(sampled_choices(game), moves)]


def overlaps(pairs: list[tuple[Interval, Interval]]) -> int:
    return sum(cost.low <= other.high and other.low <= cost.high for cost, other in pairs)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", help="the games to check; by default, all")
    parser.add_argument("--moves", type=int, default=MOVES)
    parser.add_argument("--play-outs", type=int, default=PLAY_OUTS)
    asked, passed = parser.parse_args(), True
    for game in (game for game in all_games() if game.id in (asked.kinds or [game.id])):
        start, pairs = process_time(), compared(game, asked.moves, asked.play_outs)
        inside = sum(cost.low <= other.mean <= cost.high for cost, other in pairs)
        print(
            f"{game.id}: {overlaps(pairs)} of {len(pairs)} overlap, and {inside} hold the reference's mean. "
            f"Median half-width {median(cost.high - cost.mean for cost, _ in pairs):.1f}, "
            f"mean difference {fmean(cost.mean - other.mean for cost, other in pairs):+.1f}, "
            f"{process_time() - start:.0f} s of CPU.",
            flush=True,
        )
        passed &= overlaps(pairs) >= ENOUGH * len(pairs)
    raise SystemExit(0 if passed else 1)


if __name__ == "__main__":
    main()
