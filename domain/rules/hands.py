"""The interface of a game whose hands are written down one by one, at a table with real cards."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, Protocol

from msgspec import Struct

from .options import Options
from .refusal import Refusal

SeatFinder = Callable[[str], int | Refusal]
"""Finds the seat that a written name stands for."""


class Hand(Struct, frozen=True, forbid_unknown_fields=True):
    """The result of one hand. `written` is its notation, with seats for names. `scores` are by side, calls included."""

    written: str
    scores: tuple[int, int]
    double_win: Literal[0, 1] | None


class HandNotation(Protocol):
    """Reads, checks and scores written hands."""

    def read(self, text: str, options: Options, find_seat: SeatFinder, first_side: int = 0) -> Hand | Refusal:
        """Reads one hand, or says why no hand can end like that. The points of `first_side` are written first."""
        ...

    def tell(self, hand: Hand, names: Sequence[str]) -> str:
        """Returns the hand's notation with the players' names, which are given by seat."""
        ...

    def played(self, state: Any) -> Sequence[Hand]:
        """Returns the finished hands of a game that was played move by move."""
        ...

    def is_over(self, options: Options, hands: int, totals: tuple[int, int]) -> bool:
        """Returns whether the game ends after so many hands, with these totals."""
        ...

    def validate_totals(self, options: Options, totals: tuple[int, int]) -> str | None:
        """Says why no hands can give these totals, if none can."""
        ...


def totals_of(hands: Sequence[Hand]) -> tuple[int, int]:
    return sum(hand.scores[0] for hand in hands), sum(hand.scores[1] for hand in hands)
