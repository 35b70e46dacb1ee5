"""Indexes a hand by rank and suit, so that combinations can be found quickly.

Sets of ranks are kept as bits, with bit `r` for rank `r`, so that a search tries all ranks at once.
A set of cards is five such rows in one number: one for each suit, then one for the special cards.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from .cards import ACE, DECK, MAHJONG, PHOENIX, RANK, RANKS, SUIT, SUITS, Cards

Shape = Sequence[tuple[int, int]]
"""The ranks of a combination in ascending order, each with its number of cards."""

_ROW = 16
_ALL_RANKS = sum(1 << rank for rank in RANKS)
_ROW_START = {card: _ROW * SUITS.index(suit) for card, suit in SUIT.items()}
_SPECIALS = _ROW * len(SUITS)
# The Phoenix has no rank, and takes a place that is free in its row.
_BIT = {card: 1 << (_ROW_START.get(card, _SPECIALS) + RANK.get(card, ACE)) for card in DECK}


def _bits(cards: Cards) -> int:
    bits = 0
    for card in cards:
        bits |= _BIT[card]
    return bits


_BY_RANK = [tuple(card for card in DECK if RANK.get(card) == rank) for rank in range(_ROW)]
_RANK_BITS = [_bits(cards) for cards in _BY_RANK]
_CARDS = {_bits(some): some for cards in _BY_RANK for count in range(5) for some in combinations(cards, count)}


@cache
def ranks_in(bits: int) -> tuple[int, ...]:
    return tuple(rank for rank in range(1, ACE + 1) if bits >> rank & 1)


class Holding:
    """A hand as bit sets. `cards` are in the deck's order, and `bits` is their set.

    `by_suit` has each suit's ranks. `at_least[n]` has the ranks of which there are `n` cards or more.
    """

    __slots__ = ("at_least", "bits", "by_suit", "cards", "has_phoenix")

    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self.bits = bits = _bits(cards)
        self.has_phoenix = (bits & _BIT[PHOENIX]) != 0
        self.by_suit = g, k, b, r = (
            bits & _ALL_RANKS,
            bits >> _ROW & _ALL_RANKS,
            bits >> 2 * _ROW & _ALL_RANKS,
            bits >> 3 * _ROW & _ALL_RANKS,
        )
        self.at_least = (
            _ALL_RANKS,
            g | k | b | r | (bits >> _SPECIALS & 1 << RANK[MAHJONG]),
            g & k | b & r | (g | k) & (b | r),
            g & k & (b | r) | (g | k) & b & r,
            g & k & b & r,
        )

    def of_rank(self, rank: int) -> Cards:
        return _CARDS[self.bits & _RANK_BITS[rank]]

    def ranks_with(self, count: int, above: int = 1) -> tuple[int, ...]:
        """Returns the ranks of which the hand has `count` cards, with the Phoenix if necessary."""
        return ranks_in(self.at_least[count - self.has_phoenix] & -2 << above)

    def runs(self, width: int, shortest: int, longest: int, above: int) -> list[range]:
        """Returns the runs of consecutive ranks with `width` cards each, with the Phoenix if necessary."""
        held = self.at_least[width]
        if held.bit_count() + self.has_phoenix < shortest:
            return []
        helped = held | self.at_least[width - 1] & _ALL_RANKS if self.has_phoenix else held
        # The ranks at which a run of `length` ends: without the Phoenix, and with it at most once.
        whole, patched = held, helped
        runs: list[range] = []
        for length in range(2, longest + 1):
            whole, patched = whole << 1 & held, patched << 1 & held | whole << 1 & helped
            if not patched:
                break
            if length >= shortest:
                for high in ranks_in(patched & -2 << above):
                    runs.append(range(high - length + 1, high + 1))
        return runs

    def ways_to_fill(self, shape: Shape) -> list[tuple[Cards, int | None]]:
        """Returns the ways to make a shape, ignoring suits. Each has the cards, and the Phoenix's rank if used."""
        cards: Cards = ()
        lacking: list[int] = []
        for rank, count in shape:
            held = self.of_rank(rank)
            cards += held[:count]
            if len(held) < count:
                lacking += [rank] * (count - len(held))
        if lacking:
            helps = self.has_phoenix and len(lacking) == 1 and lacking[0] in RANKS
            return [((*cards, PHOENIX), lacking[0])] if helps else []
        ways: list[tuple[Cards, int | None]] = [(cards, None)]
        if self.has_phoenix:
            end = 0
            for rank, count in shape:
                end += count
                if rank in RANKS:
                    ways.append(((*cards[: end - 1], *cards[end:], PHOENIX), rank))
        return ways
