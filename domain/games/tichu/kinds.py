"""The seven kinds of combination in the base game."""

from collections.abc import Iterable, Iterator, Sequence

from .cards import ACE, LETTER, PHOENIX, RANK, RANKS, SUITS, Cards, of_one_suit
from .combination import Combination, Kind
from .holding import Holding

_SHORTEST_STRAIGHT = 5


def _is_run(ranks: Sequence[int]) -> bool:
    return list(ranks) == list(range(ranks[0], ranks[0] + len(ranks)))


def _is_straight(ranks: Sequence[int]) -> bool:
    return len(ranks) >= _SHORTEST_STRAIGHT and _is_run(ranks)


def _runs_over(runs: Iterable[range], width: int, top: Combination | None) -> Iterable[range]:
    if top is None:
        return runs
    return [run for run in runs if run[-1] > top.rank and len(run) * width == len(top.cards)]


class Single(Kind, frozen=True):
    def rank(self, cards: Cards, ranks: Sequence[int]) -> int | None:
        return ranks[0] if len(cards) == 1 else None

    def find(self, holding: Holding, top: Combination | None) -> list[Combination]:
        lowest = top.rank + 1 if top else 0
        found = [_SINGLES[cards[0]] for cards in holding.by_rank[lowest:] if cards]
        if holding.has_phoenix:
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
            cards = holding.by_rank[rank]
            if len(cards) >= self.size:
                yield Combination(self.name, cards[: self.size], rank)
            if holding.has_phoenix:
                yield Combination(self.name, (*cards[: self.size - 1], PHOENIX), rank, rank)


class Stairs(Kind, frozen=True):
    def rank(self, cards: Cards, ranks: Sequence[int]) -> int | None:
        paired = len(ranks) >= 4 and ranks[::2] == ranks[1::2]
        return ranks[-1] if paired and _is_run(ranks[::2]) else None

    def find(self, holding: Holding, top: Combination | None) -> Iterator[Combination]:
        if len(holding.ranks_with(2)) < 2:
            return
        for run in _runs_over(holding.runs(width=2, shortest=2, lowest=2), 2, top):
            for cards, phoenix in holding.fillings([(rank, 2) for rank in run]):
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
                    for cards, phoenix in holding.fillings(sorted([(triple, 3), (pair, 2)])):
                        yield Combination(self.name, cards, triple, phoenix)


class Straight(Kind, frozen=True):
    def rank(self, cards: Cards, ranks: Sequence[int]) -> int | None:
        return ranks[-1] if _is_straight(ranks) else None

    def find(self, holding: Holding, top: Combination | None) -> Iterator[Combination]:
        if len(holding.cards) < _SHORTEST_STRAIGHT:
            return
        for run in _runs_over(holding.runs(width=1, shortest=_SHORTEST_STRAIGHT, lowest=1), 1, top):
            for cards, phoenix in holding.fillings([(rank, 1) for rank in run]):
                if mixed := self._in_mixed_suits(holding, cards) if phoenix is None else cards:
                    yield Combination(self.name, mixed, run[-1], phoenix)

    @staticmethod
    def _in_mixed_suits(holding: Holding, cards: Cards) -> Cards | None:
        """All of one suit, these ranks would be a bomb."""
        if not of_one_suit(cards):
            return cards
        for place, card in enumerate(cards):
            for other in holding.by_rank[RANK[card]][1:]:
                return (*cards[:place], other, *cards[place + 1 :])
        return None


class Bomb(Kind, frozen=True):
    def rank(self, cards: Cards, ranks: Sequence[int]) -> int | None:
        if len(ranks) == 4:
            return ranks[0] if ranks[0] == ranks[-1] and PHOENIX not in cards else None
        return ranks[-1] if _is_straight(ranks) and of_one_suit(cards) else None

    def find(self, holding: Holding, top: Combination | None) -> list[Combination]:
        held = frozenset(holding.cards)
        found = [Combination(self.name, c, RANK[c[0]]) for c in holding.by_rank if len(c) == 4]
        for first in holding.cards[: 1 - _SHORTEST_STRAIGHT]:
            for bomb in _STRAIGHT_BOMBS.get(first, ()):
                if not held.issuperset(bomb.cards):
                    break
                found.append(bomb)
        return found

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

# By their lowest card, the shortest first.
_STRAIGHT_BOMBS = {
    LETTER[low] + suit: [
        Combination(BOMB.name, tuple(LETTER[rank] + suit for rank in range(low, high + 1)), high)
        for high in range(low + _SHORTEST_STRAIGHT - 1, ACE + 1)
    ]
    for low in RANKS
    for suit in SUITS
}
