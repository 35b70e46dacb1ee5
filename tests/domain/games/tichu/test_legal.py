from collections import Counter
from random import Random

from decklog.domain.games.tichu import GAME
from support.tichu import NORTH, playing


def test_wishes_do_not_make_the_mah_jong_a_likelier_random_play():
    legal, rng = GAME.legal(playing("mahjong 9g").state, NORTH), Random(1)
    moves = Counter(str(GAME.random_move(legal, rng)) for _ in range(1000))
    assert 450 < moves["play 9g"] < 550
    assert len(moves) == len(legal) == 15


def test_random_seats_call_rarely():
    legal, rng = [GAME.parse(text) for text in ("pass", "tichu")], Random(1)
    assert 5 < sum(str(GAME.random_move(legal, rng)) == "tichu" for _ in range(1000)) < 25
