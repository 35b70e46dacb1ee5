from random import Random

import pytest

from decklog.domain.bots.arena import arena_options, play_pair, verdict
from decklog.domain.bots.bot import BOTS, Search, next_move
from decklog.domain.games.tichu import GAME
from decklog.domain.games.tichu.cards import DECK, in_order, points
from decklog.domain.games.tichu.strategy import STRATEGY
from decklog.domain.games.tichu.strategy.plan import plan
from decklog.domain.rules.strategy import lead
from support.tichu import ALL_DECLINE, NAMES, dealt, passes, playing, random_play

EAST_CALLED = ("decline", "tichu", "decline", "decline")
SOUTH_CALLED = ("decline", "decline", "tichu", "decline")


def choice(table, name):
    return str(STRATEGY.choose(table.view(name), GAME.legal(table.state, NAMES.index(name)), Random(0)))


def north_is_dealt(cards):
    return dealt([cards, *(card for card in DECK if card not in cards.split())])


def test_a_hand_is_split_into_few_combinations():
    hand = in_order(["2g", "3k", "4b", "6r", "7g", "9g", "9k", "9b", "Jg", "Jk", "Ag", "Ak", "phoenix"])
    assert sorted(each.shape for each in plan(hand).groups) == ["full-house 5", "single 1", "single 1", "straight 6"]


def test_a_split_keeps_every_card_and_every_point():
    rng = Random(1)
    for _ in range(500):
        hand = in_order(rng.sample(DECK, rng.randint(1, 14)))
        groups = plan(hand).groups
        assert sum(len(each.ranks) for each in groups) == len(hand)
        assert sum(each.points for each in groups) == points(hand)


def test_low_cards_are_led_and_winners_kept():
    assert choice(playing("3g 3k 8b Jr Ag dragon", "4g 6k 9b Qr Kk"), "North") == "play 3g 3k"


def test_a_partners_king_is_not_beaten():
    table = playing("Kg 3g 4k", south="Ag 6b 8r").then("North: play Kg", "East: pass")
    assert choice(table, "South") == "pass"


def test_the_dog_goes_to_a_partner_who_called():
    assert choice(playing("dog 3g 4k 5b 6r 7g 9k", calls=SOUTH_CALLED), "North") == "play dog"


def test_no_single_is_led_to_a_caller_with_one_card():
    assert choice(playing("3g 6k 9g 9k", "Qr", calls=EAST_CALLED), "North") == "play 9g 9k"


def test_the_dragon_goes_to_the_opponent_with_more_cards():
    table = playing("dragon 9g", "Qr", west="6g 7k Jb").then("North: play dragon", *passes("East", "South", "West"))
    assert choice(table, "North") == "dragon 3"


def test_a_caller_about_to_go_out_is_bombed_out_of_turn():
    table = playing("9g 9k 9b 9r 4r 6k Jb", "Ag Qr", calls=EAST_CALLED, turn=1)
    table = table.then("East: play Ag", *passes("South", "West", "North"))
    seat, move = next_move(GAME, table.state, {0: BOTS["heuristic"]}, Random(0))
    assert (seat, str(move)) == (0, "play 9g 9k 9b 9r")


@pytest.mark.parametrize(
    ("cards", "word"),
    [
        ("dragon phoenix Ag Ak Kb 9r 7g 3k 2g 4k 5b 6r 8g Tk", "grand"),
        ("2g 4k 5b 6r 8g Tk Qb Ag dragon phoenix Ak Kb 9r 7g", "decline"),
    ],
)
def test_grand_is_called_on_the_first_eight_cards(cards, word):
    assert choice(north_is_dealt(cards), "North") == word


def test_a_weak_hand_gives_its_best_card_to_the_partner():
    table = north_is_dealt("2g 3k 5b 5r 7g 7k 8b Tg Tk Jb Qg Qk Kr dragon").then(*ALL_DECLINE)
    assert choice(table, "North") == "give 2g dragon 3k"


def test_a_play_out_counts_the_double_win_and_the_call():
    table = playing("Ag", "3g 4k", "dragon", "6g 7k", calls=EAST_CALLED)
    assert STRATEGY.play_out(table.state, Random(0)) == 300


@pytest.mark.parametrize("seed", range(5))
def test_a_play_out_takes_any_state_and_ends_at_the_score(seed):
    tables = list(random_play(seed))
    leads = [STRATEGY.play_out(table.state, Random(0)) for table in tables]
    assert leads[0] == 0
    assert leads[-1] == lead(GAME, GAME.scores(tables[-1].state))


def test_the_heuristic_beats_random_play():
    options = arena_options(GAME, {})
    assert verdict([play_pair(GAME, options, BOTS["heuristic"], BOTS["random"], str(n)) for n in range(15)]).low > 0


def test_every_move_of_a_search_is_accepted():
    pair = play_pair(GAME, arena_options(GAME, {"hands": 3}), Search(8), BOTS["heuristic"], "accepted")
    assert pair.wins + pair.losses == 2
