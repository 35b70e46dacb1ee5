"""Tichu's plays against a second reading of the rules, for every subset of small hands."""

from collections import Counter, defaultdict
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from decklog.domain.games.tichu import GAME
from decklog.domain.games.tichu.cards import in_order
from decklog.domain.games.tichu.moves import PASS, Play
from decklog.domain.games.tichu.ruleset import Ruleset
from decklog.domain.games.tichu_booster.boosters import BOOSTERS
from decklog.domain.rules.refusal import Refusal
from support.conformance import brute_force
from support.conformance.brute_force import DECK, NEW_KINDS, SPECIALS, rank_of
from support.tichu import EAST, NORTH, SOUTH, playing

ON_PLAYS = (*NEW_KINDS, "garbage-can", "ties-are-winners", "ignore-the-wish")
MIXES = [mix for size in range(len(ON_PLAYS) + 1) for mix in combinations(ON_PLAYS, size)]
HAND = 7

# Few ranks in all suits, or many in few: each makes some kinds likely.
POOLS = [(4, 4), (5, 3), (7, 2), (8, 2)]


def deal(rng, ranks, suits):
    """A small hand, and the cards from which the table's combination comes."""
    low, colours = rng.choice([2, 15 - ranks, rng.randint(2, 15 - ranks)]), rng.sample("gkbr", suits)
    pool = [card for card in DECK if card not in SPECIALS and card[1] in colours and 0 <= rank_of(card) - low < ranks]
    rng.shuffle(pool)
    if suits == 2 and rng.random() < 0.7:
        pool.sort(key=lambda card: (card[1] == colours[0]) + rng.uniform(0, 1.3))
    specials = rng.sample(SPECIALS, 4)
    held = rng.choice([0, 1, 1, 2])
    return in_order(specials[:held] + pool[: HAND - held]), in_order(specials[held:] + pool[HAND - held :][-8:])


def tops(cards, mix, rng):
    """A lead of each kind that the cards hold, and each special card that can lie on the table."""
    found = defaultdict(list)
    ordinary = [card for card in cards if card not in ("dog", "dragon")]
    for subset in [*brute_force.subsets(ordinary), *[("dragon",)] * ("dragon" in cards)]:
        for reading in brute_force.readings(subset, None, mix):
            found[subset[0] if len(subset) == 1 and subset[0] in SPECIALS else reading.kind].append(reading)
    return [rng.choice(readings) for readings in found.values()]


def outcome(state, seat, move):
    events = GAME.decide(state, seat, move)
    return events.code if isinstance(events, Refusal) else (events[0].kind, events[0].phoenix)


def suits_aside(cards, kind, phoenix):
    return tuple(map(rank_of, cards)), kind, phoenix


def compare(state, seat, top, mix, on_turn=True):
    hand = state.hands[seat]
    plays, may_pass = brute_force.turn(hand, top, state.wish, mix, on_turn)
    where = f"from {hand} on {top}, with a wish for {state.wish}"

    for cards in brute_force.subsets(hand):
        legal = [play for play in plays if play.cards == cards]
        possible = brute_force.readings(cards, top, NEW_KINDS)
        spellings = {(None, None), *((kind, None) for kind in NEW_KINDS if kind in mix)}
        for each in possible:
            spellings |= {(each.kind, each.phoenix), (each.kind, None), (None, each.phoenix)}
        if "phoenix" in cards and possible:
            spellings |= {(None, rank) for rank in range(2, 15)}
        for kind, phoenix in spellings:
            meant, move = brute_force.meant(legal, kind, phoenix), Play(cards, phoenix, kind)
            expected = meant if isinstance(meant, str) else (meant.kind, meant.phoenix)
            assert outcome(state, seat, move) == expected, f"{move} {where}"

    listed = GAME.legal(state, seat)
    offered = {suits_aside(move.cards, *outcome(state, seat, move)) for move in listed if isinstance(move, Play)}
    assert offered == {suits_aside(play.cards, play.kind, play.phoenix) for play in plays}, where
    every = [move for move in GAME.all_legal(state, seat) if isinstance(move, Play) and move.wish is None]
    assert Counter((move.cards, *outcome(state, seat, move)) for move in every) == Counter(
        {(play.cards, play.kind, play.phoenix) for play in plays}
    ), where
    assert (PASS in listed) == may_pass == (not isinstance(GAME.decide(state, seat, PASS), Refusal)), where


def compare_deal(rng, pool, mix):
    """The hand leads, then follows each kind of lead, on turn or as the seat after."""
    hand, others = deal(rng, *pool)
    rules = Ruleset()
    for name in (*mix, *rng.sample(("content", "enough"), rng.randint(0, 2))):
        rules = BOOSTERS[name].amend(rules, EAST)
    wishes = [None, *(rank_of(card) for card in hand[::3] if card not in SPECIALS)]
    table = playing(" ".join(others), " ".join(hand), rules=rules)
    compare(replace(table.state, turn=EAST, wish=rng.choice(wishes)), EAST, None, mix)
    for top in tops(others, mix, rng):
        led = table.then(f"North: {Play(top.cards, top.phoenix, top.kind)}").state
        compare(replace(led, wish=rng.choice([None, rng.choice(wishes)])), EAST, top, mix)
    compare(replace(led, turn=SOUTH, wish=rng.choice(wishes)), EAST, top, mix, on_turn=False)
    binding_all = tuple(name for name in mix if name != "ignore-the-wish")
    if binding_all != mix:
        table = playing(" ".join(hand), rules=rules, wish=wishes[-1])
        compare(table.state, NORTH, None, binding_all)


@pytest.mark.parametrize("mix", MIXES, ids=lambda mix: "+".join(mix) or "plain")
def test_the_rules_agree_with_a_reading_of_every_subset(mix):
    rng = Random("+".join(mix))
    for pool in rng.sample(POOLS, 3) if mix else POOLS * 6:
        compare_deal(rng, pool, mix)


def test_the_reading_knows_every_booster():
    assert set(BOOSTERS) == {*ON_PLAYS, "content", "enough"}
