"""The cards and the dice."""

from typing import Literal

End = Literal["left", "right"]
Effect = Literal["reroll", "adjust", "both", "joker"]

ROUNDS = 8
DICE_PER_SEAT = 6
DICE_PER_THROW = 2
DICE_BEFORE_CALL = 2
JOKER_STRENGTH = 2

FACES = (1, 2, 3, 4, 5, 6)
ENDS: tuple[End, ...] = ("left", "right")
COLOURS = ("red", "orange", "yellow", "green", "cyan", "blue", "purple", "grey")

_VALUES = (1, 2, 3, 3, 4)
_SAILORS = tuple(f"{colour}{value}" for colour in COLOURS for value in _VALUES)
_PLAIN_TRICKS = ("trick",) * 8
_PRINTED_TRICKS = ("trick-reroll",) * 3 + ("trick-adjust",) * 3 + ("trick-both",) * 2

TRICKS = tuple(sorted({*_PLAIN_TRICKS, *_PRINTED_TRICKS}))
COLOUR_OF = {sailor: sailor[:-1] for sailor in _SAILORS}
VALUE_OF = {sailor: int(sailor[-1]) for sailor in _SAILORS}


def deck(printed_tricks: bool) -> tuple[str, ...]:
    return tuple(sorted(_SAILORS + (_PRINTED_TRICKS if printed_tricks else _PLAIN_TRICKS)))


def trick_for(effect: Effect, printed_tricks: bool) -> str:
    """Returns the card that pays for a reroll, an adjustment or placing both dice."""
    return f"trick-{effect}" if printed_tricks else "trick"
