"""Adjusts a random deal for the fact that a seat that has called probably holds strong cards."""

from random import Random

from msgspec.structs import replace

from ..cards import ACE, DRAGON, PHOENIX, RANK, SUITED, in_order
from ..seats import SEATS
from ..state import State
from ..view import TichuView
from .opening import callers
from .plan import rank_counts

_TOP_CARDS = (DRAGON, PHOENIX, *SUITED[-4:])
_ODDS_OF_HOLDING = 0.5


def with_strong_callers(view: TichuView, world: State, rng: Random) -> State:
    """Swaps some of each caller's low cards for top cards whose place the viewer does not know.

    With a purely random hand, a caller would usually fail.
    """
    hidden = [seat for seat in SEATS if seat != view.seat]
    strong = [seat for seat in callers(view) if seat in hidden]
    if view.phase != "playing" or view.seat is None or not strong:
        return world
    hands, known = [list(hand) for hand in world.hands], view.seats[view.seat].gave
    gifts = world.gifts
    for other in (seat for seat in hidden if seat not in strong):
        for top in [card for card in hands[other] if card in _TOP_CARDS and card not in known]:
            hand = hands[rng.choice(strong)]
            counts = rank_counts(tuple(hand))
            low = [card for card in hand if 1 < RANK.get(card, 0) < ACE and card not in known]
            if low and rng.random() < _ODDS_OF_HOLDING:
                stray = min(low, key=lambda card: (counts[RANK[card]] > 1, RANK[card]))
                hand[hand.index(stray)], hands[other][hands[other].index(top)] = top, stray
                # Each giver knows where its gift went, so the past must change with the hands.
                swap = {top: stray, stray: top}
                gifts = tuple(tuple(swap.get(card, card) for card in given) for given in gifts)
    return replace(world, hands=tuple(map(in_order, hands)), gifts=gifts)
