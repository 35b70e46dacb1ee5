"""A hand sorted into ranks, to look for combinations in.

Sets of ranks are kept as bits, with bit `r` for rank `r`, so that a search tries all ranks at once.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from .cards import ACE, MAHJONG, PHOENIX, RANK, RANKS, SUIT, SUITS, Cards

Shape = Sequence[tuple[int, int]]
"""Ranks in rising order, each with the number of cards that it takes."""

_ALL_RANKS = sum(1 << rank for rank in RANKS)
_SUIT_AND_BIT = {card: (SUITS.index(suit), 1 << RANK[card]) for card, suit in SUIT.items()}


@cache
def ranks_in(bits: int) -> tuple[int, ...]:
    return tuple(rank for rank in range(1, ACE + 1) if bits >> rank & 1)


class Holding:
    """`by_suit` has each suit's ranks. `at_least[n]` has the ranks of which there are `n` cards or more."""

    __slots__ = ("at_least", "by_rank", "by_suit", "cards", "has_phoenix")

    def __init__(self, cards: Cards) -> None:
        by_rank: list[Cards] = [()] * (ACE + 2)
        by_suit = [0, 0, 0, 0]
        for card in cards:
            if card in _SUIT_AND_BIT:
                suit, bit = _SUIT_AND_BIT[card]
                by_suit[suit] |= bit
            if card != PHOENIX:
                by_rank[RANK[card]] += (card,)
        g, k, b, r = by_suit
        self.cards, self.by_rank, self.by_suit = cards, by_rank, by_suit
        self.has_phoenix = PHOENIX in cards
        self.at_least = (
            _ALL_RANKS,
            g | k | b | r | (MAHJONG in cards) << 1,
            g & k | b & r | (g | k) & (b | r),
            g & k & (b | r) | (g | k) & b & r,
            g & k & b & r,
        )

    def ranks_with(self, count: int, above: int = 1) -> tuple[int, ...]:
        """The ranks of which there are so many cards, if need be with the Phoenix."""
        return ranks_in(self.at_least[count - self.has_phoenix] & -2 << above)

    def runs(self, width: int, shortest: int, longest: int, above: int) -> list[range]:
        """The stretches of neighbouring ranks with `width` cards each, if need be with the Phoenix."""
        held = self.at_least[width]
        helped = held | self.at_least[width - 1] & _ALL_RANKS if self.has_phoenix else held
        # The ranks at which a run of `length` ends: without the Phoenix, and with it at most once.
        whole, patched = held, helped
        runs: list[range] = []
        for length in range(2, longest + 1):
            whole, patched = whole << 1 & held, patched << 1 & held | whole << 1 & helped
            if not patched:
                break
            if length >= shortest:
                runs += [range(high - length + 1, high + 1) for high in ranks_in(patched & -2 << above)]
        return runs

    def fillings(self, shape: Shape) -> Iterator[tuple[Cards, int | None]]:
        """The ways to lay out a shape, suits aside: the cards, and the Phoenix's rank if it is one."""
        cards: Cards = ()
        for rank, count in shape:
            cards += self.by_rank[rank][:count]
        lacks = sum([count for _, count in shape]) - len(cards)
        if lacks == 0:
            yield cards, None
        if lacks > 1 or not self.has_phoenix:
            return
        end = 0
        for rank, count in shape:
            end += count
            if rank not in RANKS:
                continue
            if lacks == 0:
                yield (*cards[: end - 1], *cards[end:], PHOENIX), rank
            elif len(self.by_rank[rank]) < count:
                yield (*cards, PHOENIX), rank
