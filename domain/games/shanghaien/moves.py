"""The moves, and their notation."""

from typing import Literal

from msgspec import Struct

from ...rules.refusal import Refusal, malformed
from ...rules.words import listed, quoted
from .material import COLOURS, ENDS, FACES, TRICKS, End

Direction = Literal["up", "down"]
DIRECTIONS: tuple[Direction, ...] = ("up", "down")


class Throw(Struct, frozen=True):
    def __str__(self) -> str:
        return "throw"


class Place(Struct, frozen=True):
    die: int
    end: End | None = None

    def __str__(self) -> str:
        return f"place {self.die} {self.end}" if self.end else f"place {self.die}"


class Reroll(Struct, frozen=True):
    def __str__(self) -> str:
        return "reroll"


class Adjust(Struct, frozen=True):
    die: int
    direction: Direction

    @property
    def result(self) -> int:
        return self.die + 1 if self.direction == "up" else self.die - 1

    def __str__(self) -> str:
        return f"adjust {self.die} {self.direction}"


class Both(Struct, frozen=True):
    end: End | None = None

    def __str__(self) -> str:
        return f"both {self.end}" if self.end else "both"


class Joker(Struct, frozen=True):
    colour: str
    card: str

    def __str__(self) -> str:
        return f"joker {self.colour} {self.card}"


class Call(Struct, frozen=True):
    def __str__(self) -> str:
        return "shanghai"


Trick = Reroll | Adjust | Both | Joker
Move = Throw | Place | Call | Trick

EVERY_MOVE: tuple[Move, ...] = (
    Throw(),
    Call(),
    Reroll(),
    *(Place(die, end) for die in FACES for end in (None, *ENDS)),
    *(Adjust(die, direction) for die in FACES for direction in DIRECTIONS),
    *(Both(end) for end in (None, *ENDS)),
    *(Joker(colour, card) for colour in COLOURS for card in TRICKS),
)
_BY_NOTATION = {str(move): move for move in EVERY_MOVE}
_USAGE = {
    "throw": "Write 'throw' alone.",
    "place": "Name a die from 1 to 6, as in 'place 5', or 'place 5 left' for a round's first die.",
    "shanghai": "Write 'shanghai' alone.",
    "reroll": "Write 'reroll' alone: both dice are thrown again.",
    "adjust": "Name a die from 1 to 6 and a direction, as in 'adjust 3 up' or 'adjust 3 down'.",
    "both": "Write 'both', or 'both left' or 'both right' for a round's first dice.",
    "joker": "Name a colour and a trick, as in 'joker red trick-both'.",
}


def parse(text: str) -> Move | Refusal:
    if move := _BY_NOTATION.get(text):
        return move
    words = text.lower().split()
    if move := _BY_NOTATION.get(" ".join(words)):
        return move
    usage = _USAGE.get(words[0]) if words else None
    advice = usage or f"A move starts with {listed(_USAGE, 'or')}."
    return malformed(f"{quoted(text.strip())} is not a move. {advice}")
