from random import Random

import pytest

from decklog.domain.bots.bot import BOTS, next_move
from decklog.domain.games.shanghaien import GAME
from decklog.domain.games.shanghaien.material import deck
from decklog.domain.games.shanghaien.state import Player, State
from decklog.domain.games.shanghaien.strategy import STRATEGY
from decklog.domain.tuples import without

ROW = ("red1", "blue4", "green1", "grey1", "cyan1", "yellow2")


def last_round(north, south, throw=(), end="left"):
    phase = "placing" if throw else "choosing"
    gone = without(deck(False), ROW + north.tricks)
    return State(False, False, (), 8, phase, row=ROW, end=end, throw=throw, players=(north, south), discarded=gone)


def choice(state, bot="heuristic"):
    return str(next_move(GAME, state, {0: BOTS[bot]}, Random(1))[1])


def test_a_die_goes_to_the_better_card():
    assert choice(last_round(Player(), Player(placed=(1,)), throw=(2, 5))) == "place 2"


def test_the_first_die_numbers_the_row_to_suit_it():
    assert choice(last_round(Player(), Player(), throw=(5, 5), end=None)) == "place 5 right"


@pytest.mark.parametrize("bot", ["heuristic", "search"])
def test_shanghai_is_called_when_ahead_and_not_when_behind(bot):
    rich, poor = Player(placed=(2, 6, 1, 3)), Player(placed=(4, 4))
    assert choice(last_round(rich, poor), bot) == "shanghai"
    assert choice(last_round(poor, rich), bot) == "throw"


def test_a_trick_is_spent_on_a_great_gain_only():
    north, south = Player(tricks=("trick",)), Player(placed=(4,))
    assert choice(last_round(north, south, throw=(1, 1))) == "adjust 1 up"
    assert choice(last_round(north, south, throw=(5, 5))) == "place 5"


def test_a_play_out_shares_the_row_as_the_rules_do():
    rng = Random(4)
    for _ in range(200):
        north, south = (Player(placed=tuple(rng.choices(range(1, 7), k=5))) for _ in range(2))
        state = last_round(north, south, end=rng.choice(["left", "right"]))
        scores = GAME.decide(state, 0, GAME.parse("shanghai"))[-1].scores
        assert STRATEGY.play_out(state, rng) == scores[0] - scores[1]
