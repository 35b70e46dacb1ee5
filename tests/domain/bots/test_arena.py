import pytest

from decklog.domain.bots.arena import Pair, arena_options, play_pair, verdict
from decklog.domain.bots.bot import BOTS
from decklog.domain.games.registry import all_games, find_game


@pytest.mark.parametrize(("pairs", "t"), [(2, 12.706), (3, 4.303), (4, 3.182), (11, 2.228), (30, 2.045), (1001, 1.962)])
def test_the_interval_is_students(pairs, t):
    # One margin of n among zeros has a mean of 1 and a standard error of 1.
    result = verdict([Pair(pairs, 2, 0)] + [Pair(0, 1, 1)] * (pairs - 1))
    assert (result.low, result.margin, result.high) == pytest.approx((1 - t, 1, 1 + t), abs=0.001)
    assert (result.games, result.wins, result.losses) == (2 * pairs, pairs + 1, pairs - 1)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_the_luck_of_a_deal_cancels(game):
    pair = play_pair(game, arena_options(game, {}), BOTS["random"], BOTS["random"], "mirror")
    assert (pair.margin, pair.wins) == (0, pair.losses)


@pytest.mark.parametrize("kind", ["shanghaien", "jolly-roger"])
def test_the_margin_is_the_first_bots_and_the_heuristic_beats_random_play(kind):
    game = find_game(kind)

    def contest(first, second):
        return verdict([play_pair(game, arena_options(game, {}), BOTS[first], BOTS[second], seed) for seed in "abcde"])

    ahead, behind = contest("heuristic", "random"), contest("random", "heuristic")
    assert ahead.low > 0
    assert (behind.margin, behind.losses) == (-ahead.margin, ahead.wins)


def test_tichu_is_one_hand_and_booster_several_unless_told():
    tichu, booster = find_game("tichu"), find_game("tichu-booster")
    assert [arena_options(game, {})["hands"] for game in (tichu, booster)] == [1, 4]
    assert arena_options(booster, {"hands": 2})["hands"] == 2
