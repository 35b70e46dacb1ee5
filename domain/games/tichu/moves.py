"""The moves of Tichu. `str(move)` is a move's notation."""

from typing import Literal

from msgspec import Struct

from .cards import LETTER, Cards, spelled

Word = Literal["grand", "decline", "tichu"]


class Call(Struct, frozen=True):
    word: Word

    def __str__(self) -> str:
        return self.word


class Give(Struct, frozen=True):
    """Gives three cards: to the next seat, the partner and the previous seat, in that order."""

    cards: Cards

    def __str__(self) -> str:
        return f"give {spelled(self.cards)}"


class Play(Struct, frozen=True, gc=False):
    """Plays cards, which are in the deck's order. The rules fill in a `phoenix` or a `kind` that is left open."""

    cards: Cards
    phoenix: int | None = None
    kind: str | None = None
    wish: int | None = None

    def __str__(self) -> str:
        kind = f" as {self.kind}" if self.kind else ""
        wish = f" wish {LETTER[self.wish]}" if self.wish else ""
        return f"play {spelled(self.cards, self.phoenix)}{kind}{wish}"


class Pass(Struct, frozen=True):
    def __str__(self) -> str:
        return "pass"


class Collect(Struct, frozen=True):
    def __str__(self) -> str:
        return "collect"


class GiveDragon(Struct, frozen=True):
    to: int

    def __str__(self) -> str:
        return f"dragon {self.to}"


Move = Call | Give | Play | Pass | Collect | GiveDragon

GRAND, DECLINE, TICHU = Call("grand"), Call("decline"), Call("tichu")
PASS, COLLECT = Pass(), Collect()
