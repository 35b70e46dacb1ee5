"""A combination of cards, and the interface of a kind of combination."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from .cards import PHOENIX, RANK, Cards, spelled, the_card
from .holding import Holding


class Combination(Struct, frozen=True, gc=False):
    """Cards that are played together.

    `rank` is what its kind compares. `phoenix` is the rank that the Phoenix stands for in it. A Phoenix played alone
    stands for no rank: its `rank` is that of the single under it, and its `height` is half a rank more.
    """

    kind: str
    cards: Cards
    rank: int
    phoenix: int | None = None

    @property
    def height(self) -> float:
        return self.rank + 0.5 if self.cards == (PHOENIX,) else self.rank

    @property
    def ranks(self) -> list[int]:
        return ranks_of(self.cards, self.phoenix or self.rank)

    def __str__(self) -> str:
        if len(self.cards) == 1:
            return the_card(self.cards[0])
        return f"the {self.kind.replace('-', ' ')} {spelled(self.cards, self.phoenix)}"


def ranks_of(cards: Cards, phoenix: int) -> list[int]:
    return sorted([RANK.get(card, phoenix) for card in cards])


class Kind(Struct, frozen=True):
    """A kind of combination, such as a pair. It recognises, finds and compares the combinations of that kind."""

    name: str

    def rank(self, cards: Cards, ranks: Sequence[int]) -> int | None:
        """Returns the rank by which these cards are compared, or None if they are not of this kind.

        `ranks` are in ascending order, with the Phoenix as the rank that it stands for.
        """
        raise NotImplementedError

    def find(self, holding: Holding, top: Combination | None) -> Iterable[Combination]:
        """Finds a hand's combinations of this kind. Of those that differ only in suits, it returns one.

        Given a `top` of this kind, it returns only those that beat it.
        """
        raise NotImplementedError

    def beats(self, combination: Combination, top: Combination) -> bool:
        """Returns whether `combination` beats `top`, when both are of this kind."""
        return combination.rank > top.rank and len(combination.cards) == len(top.cards)
