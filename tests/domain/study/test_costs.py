"""The review's costs, against the reference of `benchmarks/review.py` in a small run."""

import runpy
from pathlib import Path
from random import Random

import pytest

from decklog.domain.games.registry import all_games, find_game
from decklog.domain.study.costs import Interval, paired_interval

CHECK = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "review.py"))


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_costs_agree_with_independent_play_outs_to_the_end(game):
    assert CHECK["overlaps"](CHECK["compared"](game, moves=3, play_outs=24, effort=6)) == 3


def test_early_costs_in_jolly_roger_are_in_points_of_the_final_result():
    """Here a formula at the end of the round is furthest from the truth."""
    pairs = CHECK["compared"](find_game("jolly-roger"), moves=5, play_outs=120)
    assert CHECK["overlaps"](pairs) == 5
    assert all(cost.high - cost.low < 6 for cost, _ in pairs)


def test_an_interval_allows_for_rare_worlds_that_the_sample_missed():
    rng, held = Random(0), 0
    for _ in range(400):
        over = [rng.gauss(0, 100) for _ in range(24)]
        found = paired_interval([lead + 200 * (rng.random() < 0.05) for lead in over], over)
        held += found.low <= 200 * 0.05 <= found.high
    assert held >= 0.95 * 400


def test_an_interval_has_no_width_where_no_chance_is_left():
    assert paired_interval([7] * 4, [2] * 4) == Interval(5, 5, 5)
