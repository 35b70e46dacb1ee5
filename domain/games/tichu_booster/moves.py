"""The two moves that boosters add, and their notation."""

from msgspec import Struct

from ...rules.refusal import Refusal, malformed
from ...rules.words import listed, quoted
from ..tichu import moves, notation
from .boosters import BOOSTERS


class Draft(Struct, frozen=True):
    booster: str

    def __str__(self) -> str:
        return f"draft {self.booster}"


class Boost(Struct, frozen=True):
    booster: str

    def __str__(self) -> str:
        return f"boost {self.booster}"


Move = moves.Move | Draft | Boost


def parse(text: str) -> Move | Refusal:
    match text.lower().split():
        case ["draft" | "boost" as verb, name] if name in BOOSTERS:
            return Draft(name) if verb == "draft" else Boost(name)
        case ["draft" | "boost", name]:
            return malformed(f"This version has no booster {quoted(name)}. It has {listed(BOOSTERS)}.")
        case ["draft" | "boost" as verb, *_]:
            return malformed(f"'{verb}' takes the name of one booster.")
        case _:
            return notation.parse(text, further=("draft", "boost"))
