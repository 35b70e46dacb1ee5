from random import Random

import pytest

from decklog.domain.bots.arena import arena_options, play_pair
from decklog.domain.bots.bot import BOTS, Search, next_move
from decklog.domain.games.tichu_booster import GAME
from decklog.domain.games.tichu_booster.strategy import STRATEGY
from support.tichu_booster import Table, boosted, holding


def choice(table):
    return str(next_move(GAME, table.state, dict.fromkeys(range(4), BOTS["heuristic"]), Random(0))[1])


def test_a_booster_that_sheds_low_cards_is_played_and_used():
    assert choice(holding({"North": "rainbow"}, "2g 4k 7b 9r Qg Ak")) == "boost rainbow"
    assert choice(boosted("rainbow", "2g 4k 7b 9r Qg Ak")) == "play 2g 4k 7b 9r as rainbow"


def test_a_booster_that_does_not_help_is_kept():
    assert choice(holding({"North": "rainbow"}, "2g 4g 7k 9k")) == "play 2g"


def test_a_new_kind_is_drafted_first():
    start = GAME.start(arena_options(GAME, {}))
    table = Table(start).after(GAME.draw(start, ("enough", "content", "rainbow", "ignore-the-wish")))
    drafts = [GAME.parse(f"draft {name}") for name in table.state.display]
    assert str(STRATEGY.choose(table.view("North"), drafts, Random(0))) == "draft rainbow"
    assert STRATEGY.play_out(table.state, Random(0)) == 0


@pytest.mark.parametrize("rival", ["random", "heuristic"])
def test_every_move_of_a_search_is_accepted(rival):
    pair = play_pair(GAME, arena_options(GAME, {}), Search(8), BOTS[rival], "accepted")
    assert pair.wins + pair.losses == 2
