"""Defines the boosters whose effects are known. Each is one object here, and no other rule names it."""

from collections.abc import Callable
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..tichu.combination import Kind
from ..tichu.ruleset import Ruleset, WayToBeat
from .kinds import ICE_HOCKEY_TEAM, POTHOLE, RAINBOW
from .ways import Containing, Tying

T = TypeVar("T")
Amendment = Callable[[Ruleset, int], Ruleset]
"""Takes the rules in force and the seat that plays a booster, and returns the rules for the rest of the hand."""

Timing = Literal["exchange", "turn"]


class Booster(Struct, frozen=True):
    """A card that changes the rules for a hand.

    `effect` completes the sentence "North plays the booster X: …". `moments` says when it may be played. After one that
    `is_last`, no other booster may be played in the hand.
    """

    name: str
    copies: int
    effect: str
    amend: Amendment = lambda rules, _: rules
    moments: tuple[Timing, ...] = ("turn",)
    is_last: bool = False


def adds_kind(kind: Kind) -> Amendment:
    return lambda rules, _: replace(rules, added_kinds=_with(rules.added_kinds, kind))


def adds_way(way: WayToBeat) -> Amendment:
    return lambda rules, _: replace(rules, ways_to_beat=_with(rules.ways_to_beat, way))


def _lift_wish(rules: Ruleset, seat: int) -> Ruleset:
    return replace(rules, free_of_wish=_with(rules.free_of_wish, seat))


def _lift_exchange(rules: Ruleset, _: int) -> Ruleset:
    return replace(rules, exchange=False)


def _with(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    return items if item in items else (*items, item)


BOOSTERS = {
    booster.name: booster
    for booster in (
        Booster("pothole", 8, "a straight with one gap is a combination", adds_kind(POTHOLE)),
        Booster("rainbow", 8, "one card of each suit is a combination", adds_kind(RAINBOW)),
        Booster("ice-hockey-team", 8, "five or six of a suit are a combination", adds_kind(ICE_HOCKEY_TEAM)),
        Booster(
            "garbage-can",
            8,
            "a longer combination beats one that it contains",
            adds_way(Containing("containing it, as garbage-can allows")),
        ),
        Booster(
            "ties-are-winners",
            8,
            "an equal combination wins too",
            adds_way(Tying("equalling it, as ties-are-winners allows")),
        ),
        Booster("ignore-the-wish", 8, "the wish does not bind this seat", _lift_wish),
        Booster("content", 5, "there is no exchange", _lift_exchange, moments=("exchange",)),
        Booster("enough", 4, "no further booster may be played", moments=("exchange", "turn"), is_last=True),
    )
}
