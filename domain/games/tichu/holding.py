"""A hand sorted into ranks, to look for combinations in."""

from collections.abc import Iterator, Sequence

from .cards import ACE, PHOENIX, RANK, RANKS, Cards

Shape = Sequence[tuple[int, int]]
"""Ranks in rising order, each with the number of cards that it takes."""


class Holding:
    __slots__ = ("by_rank", "cards", "has_phoenix")

    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self.has_phoenix = PHOENIX in cards
        self.by_rank: list[Cards] = [()] * (ACE + 2)
        for card in cards:
            if card != PHOENIX:
                self.by_rank[RANK[card]] += (card,)

    def ranks_with(self, count: int, above: int = 1) -> list[int]:
        """The ranks of which there are so many cards, if need be with the Phoenix."""
        needed, by_rank = count - self.has_phoenix, self.by_rank
        return [rank for rank in range(above + 1, ACE + 1) if len(by_rank[rank]) >= needed]

    def runs(self, width: int, shortest: int, lowest: int) -> Iterator[range]:
        """Every stretch of neighbouring ranks with `width` cards each, if need be with the Phoenix."""
        lacking = [width - len(cards) if len(cards) < width else 0 for cards in self.by_rank]
        low, lacks = lowest, 0
        for high in range(lowest, ACE + 1):
            lacks += lacking[high]
            while lacks > self.has_phoenix:
                lacks -= lacking[low]
                low += 1
            if high - low + 1 >= shortest:
                for start in range(low, high - shortest + 2):
                    yield range(start, high + 1)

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
