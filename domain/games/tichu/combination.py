"""Cards that are played together, and what it takes to be a kind of them."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from .cards import PHOENIX, RANK, Cards, spelled, the_card
from .holding import Holding


class Combination(Struct, frozen=True, gc=False):
    """`rank` is what its kind compares. `phoenix` is the rank that the Phoenix stands for in it.

    Alone, the Phoenix stands for nothing: it has the rank of the single under it, and is half a rank higher.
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
    """A kind of combination: how to know one, how to find them in a hand, and which is the higher."""

    name: str

    def rank(self, cards: Cards, ranks: Sequence[int]) -> int | None:
        """The rank to compare these cards by, or None if they are not of this kind.

        `ranks` rise, and hold the Phoenix as the rank that it stands for.
        """
        raise NotImplementedError

    def find(self, holding: Holding, top: Combination | None) -> Iterable[Combination]:
        """A hand's combinations of this kind, but for those that differ only in suits.

        Given a `top` of this kind, only those that beat it.
        """
        raise NotImplementedError

    def beats(self, combination: Combination, top: Combination) -> bool:
        """Compares two of this kind."""
        return combination.rank > top.rank and len(combination.cards) == len(top.cards)
