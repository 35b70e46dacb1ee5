"""The rules that some clubs and championships play differently. They are options, and last for the whole game."""

from typing import Literal

from msgspec import Struct

from ...rules.options import Choice, Number

HOUSE_OPTIONS = (
    Choice("grand", ("yes", "no"), since_format=2),
    Number("double_win", 200, 100, 200, step=100, since_format=2),
    Choice("last_dragon", ("give", "keep"), since_format=2),
)


class HouseRules(Struct, frozen=True):
    """The values of the options of the same names.

    `grand` says whether there is a Grand Tichu, and `double_win` is what a double win scores. `last_dragon` says what
    becomes of the trick of a Dragon that ends the hand.
    """

    grand: Literal["yes", "no"] = "yes"
    double_win: int = 200
    last_dragon: Literal["give", "keep"] = "give"
