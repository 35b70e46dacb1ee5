"""The seven kinds of combination in the base game."""

from collections.abc import Iterator, Sequence
from functools import cache

from .cards import ACE, LETTER, PHOENIX, RANK, SUITS, Cards, of_one_suit
from .combination import Combination, Kind
from .holding import Holding, ranks_in

_SHORTEST_STRAIGHT = 5
_SHORTEST_STAIRS = 2


def _is_run(ranks: Sequence[int]) -> bool:
    return list(ranks) == list(range(ranks[0], ranks[0] + len(ranks)))


def _is_straight(ranks: Sequence[int]) -> bool:
    return len(ranks) >= _SHORTEST_STRAIGHT and _is_run(ranks)


def _runs(holding: Holding, width: int, shortest: int, top: Combination | None) -> list[range]:
    if top is None:
        return holding.runs(width, shortest, longest=ACE, above=1)
    length = len(top.cards) // width
    return holding.runs(width, length, length, above=top.rank)


class Single(Kind, frozen=True):
    def rank(self, cards: Cards, ranks: Sequence[int]) -> int | None:
        return ranks[0] if len(cards) == 1 else None

    def find(self, holding: Holding, top: Combination | None) -> list[Combination]:
        found: list[Combination] = []
        above = top.rank if top else -1
        for card in holding.cards:
            if (single := _SINGLES.get(card)) and single.rank > above:
                found.append(single)
                above = single.rank
        if holding.has_phoenix and (top is None or top.rank <= ACE):
            found.append(self.phoenix_on(top))
        return found

    def beats(self, combination: Combination, top: Combination) -> bool:
        return combination.rank > top.rank or combination.height > top.height

    def phoenix_on(self, top: Combination | None) -> Combination:
        under = top.rank if top and top.kind == self.name else 1
        return Combination(self.name, (PHOENIX,), min(under, ACE))


class OfARank(Kind, frozen=True):
    size: int

    def rank(self, cards: Cards, ranks: Sequence[int]) -> int | None:
        return ranks[0] if len(ranks) == self.size and ranks[0] == ranks[-1] else None

    def find(self, holding: Holding, top: Combination | None) -> Iterator[Combination]:
        for rank in holding.ranks_with(self.size, above=top.rank if top else 1):
            cards = holding.of_rank(rank)
            if len(cards) >= self.size:
                yield Combination(self.name, cards[: self.size], rank)
            if holding.has_phoenix:
                yield Combination(self.name, (*cards[: self.size - 1], PHOENIX), rank, rank)


class Stairs(Kind, frozen=True):
    def rank(self, cards: Cards, ranks: Sequence[int]) -> int | None:
        paired = len(ranks) >= 2 * _SHORTEST_STAIRS and ranks[::2] == ranks[1::2]
        return ranks[-1] if paired and _is_run(ranks[::2]) else None

    def find(self, holding: Holding, top: Combination | None) -> Iterator[Combination]:
        for run in _runs(holding, 2, _SHORTEST_STAIRS, top):
            for cards, phoenix in holding.ways_to_fill([(rank, 2) for rank in run]):
                yield Combination(self.name, cards, run[-1], phoenix)


class FullHouse(Kind, frozen=True):
    def rank(self, cards: Cards, ranks: Sequence[int]) -> int | None:
        if len(ranks) == 5 and ranks[0] == ranks[1] != ranks[3] == ranks[4] and len(set(ranks)) == 2:
            return ranks[2]
        return None

    def find(self, holding: Holding, top: Combination | None) -> Iterator[Combination]:
        for triple in holding.ranks_with(3, above=top.rank if top else 1):
            for pair in holding.ranks_with(2):
                if pair != triple:
                    for cards, phoenix in holding.ways_to_fill(sorted([(triple, 3), (pair, 2)])):
                        yield Combination(self.name, cards, triple, phoenix)


class Straight(Kind, frozen=True):
    def rank(self, cards: Cards, ranks: Sequence[int]) -> int | None:
        return ranks[-1] if _is_straight(ranks) else None

    def find(self, holding: Holding, top: Combination | None) -> Iterator[Combination]:
        for run in _runs(holding, 1, _SHORTEST_STRAIGHT, top):
            for cards, phoenix in holding.ways_to_fill([(rank, 1) for rank in run]):
                if mixed := self._in_mixed_suits(holding, cards) if phoenix is None else cards:
                    yield Combination(self.name, mixed, run[-1], phoenix)

    @staticmethod
    def _in_mixed_suits(holding: Holding, cards: Cards) -> Cards | None:
        """Returns the same ranks in more than one suit, if possible. In one suit they would be a bomb."""
        if not of_one_suit(cards):
            return cards
        for place, card in enumerate(cards):
            for other in holding.of_rank(RANK[card])[1:]:
                return (*cards[:place], other, *cards[place + 1 :])
        return None


class Bomb(Kind, frozen=True):
    def rank(self, cards: Cards, ranks: Sequence[int]) -> int | None:
        if len(ranks) == 4:
            return ranks[0] if ranks[0] == ranks[-1] and PHOENIX not in cards else None
        return ranks[-1] if _is_straight(ranks) and of_one_suit(cards) else None

    def find(self, holding: Holding, top: Combination | None) -> list[Combination]:
        found: list[Combination] = []
        for rank in ranks_in(holding.at_least[4]):
            found.append(Combination(self.name, holding.of_rank(rank), rank))
        bits = holding.bits
        if bits & bits >> 1 & bits >> 2 & bits >> 3 & bits >> 4:  # Five in a row, in any suit.
            for suit, ranks in zip(SUITS, holding.by_suit, strict=True):
                found += _straight_bombs(suit, ranks)
        return found if top is None else [bomb for bomb in found if self.beats(bomb, top)]

    def beats(self, combination: Combination, top: Combination) -> bool:
        return (len(combination.cards), combination.rank) > (len(top.cards), top.rank)


SINGLE = Single("single")
BOMB = Bomb("bomb")
ORDINARY_KINDS = (
    SINGLE,
    OfARank("pair", 2),
    OfARank("triple", 3),
    Stairs("stairs"),
    FullHouse("full-house"),
    Straight("straight"),
)
BASE_KINDS = {kind.name: kind for kind in (*ORDINARY_KINDS, BOMB)}

_SINGLES = {card: Combination(SINGLE.name, (card,), rank) for card, rank in RANK.items()}


@cache
def _straight_bombs(suit: str, ranks: int) -> tuple[Combination, ...]:
    one_suit = Holding(tuple(LETTER[rank] + suit for rank in ranks_in(ranks)))
    return tuple(
        Combination(BOMB.name, tuple(LETTER[rank] + suit for rank in run), run[-1])
        for run in _runs(one_suit, 1, _SHORTEST_STRAIGHT, None)
    )
