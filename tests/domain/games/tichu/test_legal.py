from collections import Counter
from itertools import combinations
from random import Random

import pytest

from decklog.domain.games.tichu import GAME
from decklog.domain.games.tichu.cards import DECK, PHOENIX, RANK, RANKS, SUIT
from decklog.domain.games.tichu.moves import Play
from decklog.domain.games.tichu.ruleset import Ruleset
from decklog.domain.rules.refusal import Refusal
from support.tichu import EAST, NORTH, playing, random_play


def suits_aside(table, seat, moves):
    decided = (GAME.decide(table.state, seat, move) for move in moves if isinstance(move, Play))
    played = (events[0] for events in decided if not isinstance(events, Refusal))
    return {(each.kind, each.phoenix, tuple(map(RANK.get, each.cards))) for each in played}


def every_subset(hand):
    for size in range(1, len(hand) + 1):
        for cards in combinations(hand, size):
            yield from (Play(cards, rank) for rank in ([None, *RANKS] if PHOENIX in cards else [None]))


@pytest.mark.parametrize("seed", range(60))
def test_legal_holds_what_trying_every_subset_finds(seed):
    rng = Random(seed)
    low, span, suits = rng.choice([(2, 7, "gk"), (8, 7, "gk"), (2, 4, "gkbr"), (10, 5, "gkbr")])
    pool = [c for c in DECK if c not in SUIT or (SUIT[c] in suits and low <= RANK[c] < low + span)]
    cards = rng.sample(pool, 17)
    table = playing(" ".join(cards[:8]), " ".join(cards[8:]), wish=rng.choice([None, low + 2]))
    leads = {lead.kind: lead for lead in Ruleset().plays(table.state.hands[NORTH], None)[::-1]}
    lines = [f"North: {Play(lead.cards, lead.phoenix)}" for lead in leads.values()]
    for each, seat in [(table, NORTH), *((table.then(line), EAST) for line in lines if table.allows(line))]:
        legal = GAME.legal(each.state, seat)
        assert not any(isinstance(GAME.decide(each.state, seat, move), Refusal) for move in legal)
        assert suits_aside(each, seat, legal) == suits_aside(each, seat, every_subset(each.state.hands[seat]))


@pytest.mark.parametrize("seed", range(4))
def test_every_legal_move_is_accepted_settled_and_explained(seed):
    for table in random_play(seed):
        for seat in range(4):
            for move in GAME.legal(table.state, seat):
                events = GAME.decide(table.state, seat, move)
                assert not isinstance(events, Refusal)
                assert GAME.settled(move, events) == move == GAME.parse(str(move))
                assert GAME.explain(table.state, seat, move).endswith(".")


def test_wishes_do_not_make_the_mah_jong_a_likelier_random_play():
    legal, rng = GAME.legal(playing("mahjong 9g").state, NORTH), Random(1)
    moves = Counter(str(GAME.random_move(legal, rng)) for _ in range(1000))
    assert 450 < moves["play 9g"] < 550
    assert len(moves) == len(legal) == 15


def test_random_seats_call_rarely():
    legal, rng = [GAME.parse(text) for text in ("pass", "tichu")], Random(1)
    assert 5 < sum(str(GAME.random_move(legal, rng)) == "tichu" for _ in range(1000)) < 25
