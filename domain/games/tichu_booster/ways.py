"""The extra ways in which boosters let one combination beat another."""

from collections import Counter

from msgspec.structs import replace

from ..tichu.cards import DRAGON, PHOENIX
from ..tichu.combination import Combination
from ..tichu.kinds import BOMB
from ..tichu.ruleset import Ruleset, WayToBeat


class Containing(WayToBeat, frozen=True):
    def beats(self, combination: Combination, top: Combination, rules: Ruleset) -> bool:
        if top.kind == BOMB.name or top.cards in ((PHOENIX,), (DRAGON,)) or len(combination.cards) <= len(top.cards):
            return False
        return Counter(top.ranks) <= Counter(combination.ranks)


class Tying(WayToBeat, frozen=True):
    def beats(self, combination: Combination, top: Combination, rules: Ruleset) -> bool:
        """Accepts a combination of equal height if it would win when one rank higher."""
        if combination.kind != top.kind or combination.height != top.height:
            return False
        return rules.outranks(replace(combination, rank=combination.rank + 1), top)
