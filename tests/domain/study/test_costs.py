"""The review's costs, against the reference of `benchmarks/review.py` in a small run."""

import runpy
from pathlib import Path
from random import Random

import pytest

from decklog.domain.games.registry import all_games, find_game
from decklog.domain.rules.options import configure
from decklog.domain.study.costs import Interval, best_rival, paired_interval
from decklog.domain.study.review import EFFORT

CHECK = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "review.py"))


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_costs_agree_with_independent_play_outs_to_the_end(game):
    assert CHECK["overlaps"](CHECK["compared"](game, moves=3, play_outs=24, effort=6)) == 3


def test_a_bad_first_pick_in_jolly_roger_costs_what_it_loses_by_the_end():
    """Here an estimate at the end of the round is furthest from the truth."""
    game = find_game("jolly-roger")
    state = game.start(configure(game.options, {}))
    state = CHECK["after"](game, state, game.draw(state, ("blue5", "green1", "green5", "red5", "yellow5")))
    split = next(move for move in game.legal(state, 0) if move.first == ("green1",))
    state = CHECK["after"](game, state, game.decide(state, 0, split))
    choice, _ = best_rival(game, state, 5, 1, game.parse("pick 1"), EFFORT)
    cost, reference = choice.cost(EFFORT), CHECK["reference"](choice, 200)
    assert CHECK["overlaps"]([(cost, reference)]) == 1
    assert 0 < cost.low < cost.high < cost.low + 6
    assert choice.promise(EFFORT) < reference.high


def test_an_interval_allows_for_rare_worlds_that_the_sample_missed():
    rng, held = Random(0), 0
    for _ in range(400):
        over = [rng.gauss(0, 100) for _ in range(24)]
        found = paired_interval([lead + 200 * (rng.random() < 0.05) for lead in over], over)
        held += found.low <= 200 * 0.05 <= found.high
    assert held >= 0.95 * 400


def test_an_interval_has_no_width_where_no_chance_is_left():
    assert paired_interval([7] * 4, [2] * 4) == Interval(5, 5, 5)
