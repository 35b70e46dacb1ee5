"""Chooses calls and gifts."""

from ..cards import ACE, DOG, DRAGON, MAHJONG, PHOENIX, RANK, Cards, without
from ..scoring import STAKES
from ..seats import SEATS, others, partner
from ..view import TichuView
from .plan import plan

_FOR_GRAND = {DRAGON: 1.6, PHOENIX: 1.7, MAHJONG: 0.2, DOG: -0.2}
_FOR_GRAND_BY_RANK = {ACE: 1.0, ACE - 1: 0.3, ACE - 2: 0.1}
_GRAND_FROM = 2.55
_TICHU_UP_TO = -0.2
_STRONG_UP_TO = 0.8


def callers(view: TichuView) -> list[int]:
    """Returns the seats whose call can still succeed."""
    return [] if view.out else [seat for seat in SEATS if view.seats[seat].call in STAKES]


def wants_grand(view: TichuView, seat: int) -> bool:
    calling = callers(view)
    cards = view.seats[seat].cards
    strength = sum(_FOR_GRAND.get(card) or _FOR_GRAND_BY_RANK.get(RANK[card], 0) for card in cards)
    return partner(seat) not in calling and strength >= _GRAND_FROM + len(calling)


def tichu_margin(view: TichuView, seat: int) -> float:
    """Returns by how many leads the hand is better than a call of Tichu needs."""
    calling = callers(view)
    if view.out or partner(seat) in calling:
        return float("-inf")
    head_start = max(0, 10 - min(view.seats[other].count for other in others(seat)))
    return _TICHU_UP_TO - plan(view.seats[seat].cards).burden - len(calling) - 0.2 * head_start


def gifts(hand: Cards, calls: bool, partner_calls: bool) -> Cards:
    """Chooses weak cards for the opponents. The partner gets the best card, unless this seat aims to go out first."""
    poor: list[str] = []
    for _ in range(2):
        poor.append(_poorest(hand, keep_dog=partner_calls))
        hand = without(hand, (poor[-1],))
    if calls or (not partner_calls and plan(hand).burden <= _STRONG_UP_TO):
        return poor[0], _poorest(hand, keep_dog=False), poor[1]
    return poor[0], _best(hand), poor[1]


def _poorest(hand: Cards, keep_dog: bool) -> str:
    low = [card for card in hand if card != MAHJONG and not (keep_dog and card == DOG)][:7]
    return min(low, key=lambda card: plan(without(hand, (card,))).burden + 0.03 * RANK.get(card, 99))


def _best(hand: Cards) -> str:
    bombs = {rank for each in plan(hand).groups if each.shape == "bomb" for rank in each.ranks}
    return next((card for card in reversed(hand) if RANK.get(card) not in bombs), hand[-1])
