"""Random play through the PettingZoo environments, beside PettingZoo's own Texas hold'em.

    pip install '.[rl]' rlcard pygame-ce
    python benchmarks/environments.py

Every side runs the same loop: `last()`, a random action from the mask, and `step()`. Times are CPU time, with resets.
"""

from random import Random
from statistics import median
from time import monotonic, process_time
from typing import Any, NamedTuple

from pettingzoo.classic import texas_holdem_v4

import decklog

ROUNDS, SECONDS = 5, 1


class Rate(NamedTuple):
    actions: float
    moves: float


def random_play(env: Any, rng: Random) -> Rate:
    actions = moves = 0
    began, deadline = process_time(), monotonic() + SECONDS
    while monotonic() < deadline:
        env.reset()
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                choices = observation["action_mask"].nonzero()[0]
                env.step(choices[rng.randrange(len(choices))])
                actions += 1
        # In hold'em each action is a move. Ours are counted from the inside, because `env.game` plays them again.
        moves = moves + len(env._episode.moves) if hasattr(env, "action_names") else actions
    spent = process_time() - began
    return Rate(actions / spent, moves / spent)


def beside(ours: list[float], theirs: list[float]) -> str:
    ratios = [own / other for own, other in zip(ours, theirs, strict=True)]
    return f"**{median(ratios):.2f}×** ({min(ratios):.2f}–{max(ratios):.2f}) {median(ours):,.0f}"


def main() -> None:
    sides = {
        "texas_holdem_v4": texas_holdem_v4.env(),
        "the same without its wrappers": texas_holdem_v4.raw_env(),
        "Shanghaien": decklog.env("shanghaien"),
        "Jolly & Roger": decklog.env("jolly-roger"),
        "Tichu": decklog.env("tichu", hands=1),
        "Tichu Booster": decklog.env("tichu-booster", hands=4),
    }
    for env in sides.values():
        env.reset(seed=0)
    rng = Random(0)
    _warm_up, *rounds = [[random_play(env, rng) for env in sides.values()] for _ in range(ROUNDS + 1)]
    peer = [rates[0].actions for rates in rounds]
    print("| A second | Actions | Whole moves |\n|---|---|---|")
    for name, rates in zip(sides, zip(*rounds, strict=True), strict=True):
        actions, moves = beside([rate.actions for rate in rates], peer), beside([rate.moves for rate in rates], peer)
        print(f"| {name} | {actions} | {moves} |")


if __name__ == "__main__":
    main()
