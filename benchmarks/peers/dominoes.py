"""`python dominoes.py SECONDS` prints the steps a second, chance too, of random play in OpenSpiel's block dominoes."""

import sys
from random import Random
from time import perf_counter

import pyspiel
from open_spiel.python.games import block_dominoes  # noqa: F401  Importing it registers it.


def random_play(seconds: float) -> float:
    game, rng, steps = pyspiel.load_game("python_block_dominoes"), Random(0), 0
    began = perf_counter()
    while (spent := perf_counter() - began) < seconds:
        state = game.new_initial_state()
        while not state.is_terminal():
            chance = state.is_chance_node()
            state.apply_action(rng.choice(state.chance_outcomes())[0] if chance else rng.choice(state.legal_actions()))
            steps += 1
    return steps / spent


if __name__ == "__main__":
    print(random_play(float(sys.argv[1])))
