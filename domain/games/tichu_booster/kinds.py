"""The kinds of combination that boosters add."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from ..tichu.cards import ACE, RANK, SUIT, SUITS, Cards, in_order, of_one_suit
from ..tichu.combination import Combination, Kind
from ..tichu.holding import Holding

_SHORTEST_POTHOLE = 5
_TEAM_SIZES = (5, 6)


class Pothole(Kind, frozen=True):
    """A straight with one inner rank missing."""

    def rank(self, cards: Cards, ranks: Sequence[int]) -> int | None:
        one_missing = len(set(ranks)) == len(ranks) == ranks[-1] - ranks[0]
        return ranks[-1] if one_missing and len(ranks) >= _SHORTEST_POTHOLE else None

    def find(self, holding: Holding, top: Combination | None) -> Iterator[Combination]:
        for low in range(1, ACE):
            for high in range(low + _SHORTEST_POTHOLE, ACE + 1):
                span = range(low, high + 1)
                if sum(not holding.of_rank(rank) for rank in span) > 1 + holding.has_phoenix:
                    break
                for gap in span[1:-1]:
                    for cards, phoenix in holding.ways_to_fill([(rank, 1) for rank in span if rank != gap]):
                        found = Combination(self.name, cards, high, phoenix)
                        if top is None or self.beats(found, top):
                            yield found

    def beats(self, combination: Combination, top: Combination) -> bool:
        return combination.rank > top.rank and _outline(combination) == _outline(top)


class _BySuit(Kind, frozen=True):
    """A kind that is defined by its suits, and compared by its lowest card whatever its length."""

    def choices(self, suits: list[Cards]) -> Iterable[Cards]:
        raise NotImplementedError

    def find(self, holding: Holding, top: Combination | None) -> Iterable[Combination]:
        above = top.rank if top else 0
        suits = [tuple(c for c in holding.cards if SUIT.get(c) == suit and RANK[c] > above) for suit in SUITS]
        by_ranks = {tuple(sorted([RANK[card] for card in cards])): cards for cards in self.choices(suits)}
        return [Combination(self.name, in_order(cards), ranks[0]) for ranks, cards in sorted(by_ranks.items())]

    def beats(self, combination: Combination, top: Combination) -> bool:
        return combination.rank > top.rank


class Rainbow(_BySuit, frozen=True):
    def rank(self, cards: Cards, ranks: Sequence[int]) -> int | None:
        return ranks[0] if len(cards) == len(SUITS) and {SUIT.get(card) for card in cards} == set(SUITS) else None

    def choices(self, suits: list[Cards]) -> Iterable[Cards]:
        return product(*suits)


class IceHockeyTeam(_BySuit, frozen=True):
    def rank(self, cards: Cards, ranks: Sequence[int]) -> int | None:
        return ranks[0] if len(cards) in _TEAM_SIZES and of_one_suit(cards) else None

    def choices(self, suits: list[Cards]) -> Iterable[Cards]:
        return (team for suit in suits for size in _TEAM_SIZES for team in combinations(suit, size))


def _outline(pothole: Combination) -> list[int]:
    """Returns a key that is equal for two potholes of the same length with the gap in the same place."""
    ranks = pothole.ranks
    return [rank - ranks[0] for rank in ranks]


POTHOLE, RAINBOW, ICE_HOCKEY_TEAM = Pothole("pothole"), Rainbow("rainbow"), IceHockeyTeam("ice-hockey-team")
