"""The further ways in which boosters let one combination beat another."""

from collections import Counter

from msgspec.structs import replace

from ..tichu.cards import DRAGON, PHOENIX
from ..tichu.combination import Combination, Kind
from ..tichu.kinds import BASE_KINDS, BOMB
from ..tichu.ruleset import WayToBeat
from .kinds import ICE_HOCKEY_TEAM, POTHOLE, RAINBOW

_KINDS = BASE_KINDS | {kind.name: kind for kind in (POTHOLE, RAINBOW, ICE_HOCKEY_TEAM)}


class Containing(WayToBeat, frozen=True):
    def beats(self, combination: Combination, top: Combination) -> bool:
        if top.kind == BOMB.name or top.cards in ((PHOENIX,), (DRAGON,)) or len(combination.cards) <= len(top.cards):
            return False
        return Counter(top.ranks) <= Counter(combination.ranks)


class Tying(WayToBeat, frozen=True):
    def beats(self, combination: Combination, top: Combination) -> bool:
        """Two of one height are equal if only that height keeps one from beating the other."""
        if combination.kind != top.kind or combination.height != top.height:
            return False
        kind = _KINDS.get(top.kind) or Kind(top.kind)
        return kind.beats(replace(combination, rank=combination.rank + 1), top)
