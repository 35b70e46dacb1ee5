"""The rules in force in a hand: which combinations exist, what beats what, and whom the wish binds.

Tichu plays by `Ruleset()`. A variant puts an amended one in the state, where it lasts until the next deal.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from .cards import DOG, DRAGON, PHOENIX, RANKS, Cards
from .combination import Combination, Kind, ranks_of
from .holding import Holding
from .kinds import BASE_KINDS, BOMB, ORDINARY_KINDS, SINGLE


class WayToBeat(Struct, frozen=True):
    """An extra way for one combination to beat another, which a variant adds. `name` is used in explanations."""

    name: str

    def beats(self, combination: Combination, top: Combination, rules: "Ruleset") -> bool:
        raise NotImplementedError


class Ruleset(Struct, frozen=True):
    added_kinds: tuple[Kind, ...] = ()
    ways_to_beat: tuple[WayToBeat, ...] = ()
    free_of_wish: tuple[int, ...] = ()
    exchange: bool = True

    def kind(self, name: str) -> Kind | None:
        return BASE_KINDS.get(name) or next((kind for kind in self.added_kinds if kind.name == name), None)

    def readings(self, cards: Cards, phoenix: int | None, top: Combination | None) -> Sequence[Combination]:
        """Returns every combination that the cards can be: the base game's kind first, then by highest Phoenix."""
        if cards == (PHOENIX,):
            return [SINGLE.phoenix_on(top)] if phoenix is None else []
        base = _base_readings(cards, phoenix)
        if not self.added_kinds or (base and base[0].kind == BOMB.name):
            return base
        return [*base, *_readings(self.added_kinds, cards, phoenix)]

    def beats(self, combination: Combination, top: Combination) -> bool:
        if self.outranks(combination, top):
            return True
        return any(way.beats(combination, top, self) for way in self.ways_to_beat)

    def outranks(self, combination: Combination, top: Combination) -> bool:
        """Returns whether the combination wins by the base rules: as a higher one of its kind, or as a bomb."""
        if combination.kind != top.kind:
            return combination.kind == BOMB.name
        kind = self.kind(top.kind)
        return kind is not None and kind.beats(combination, top)

    def plays(self, hand: Cards, top: Combination | None) -> list[Combination]:
        """Returns what a hand can lead or play on `top`, ignoring suits: the lowest single first, bombs last."""
        holding, bombs = _holding_and_bombs(hand)
        if top is None:
            return self._all_but_bombs(holding, None) + bombs
        if self.ways_to_beat:
            return [found for found in self._all_but_bombs(holding, top) + bombs if self.beats(found, top)]
        if top.kind == BOMB.name:
            return self.bombs(hand, top)
        if kind := BASE_KINDS.get(top.kind):
            return [*kind.find(holding, top), *bombs]
        return _never_bombs((kind for kind in self.added_kinds if kind.name == top.kind), holding, top) + bombs

    def bombs(self, hand: Cards, top: Combination) -> list[Combination]:
        _, bombs = _holding_and_bombs(hand)
        return [bomb for bomb in bombs if self.beats(bomb, top)] if bombs else []

    def _all_but_bombs(self, holding: Holding, top: Combination | None) -> list[Combination]:
        found: list[Combination] = []
        for kind in ORDINARY_KINDS:
            found += kind.find(holding, None)
        if top and holding.has_phoenix:
            found[found.index(SINGLE.phoenix_on(None))] = SINGLE.phoenix_on(top)
        return found + _never_bombs(self.added_kinds, holding, None) if self.added_kinds else found


def _never_bombs(kinds: Iterable[Kind], holding: Holding, top: Combination | None) -> list[Combination]:
    """Finds combinations of added kinds, except those whose cards make a bomb, since they are always a bomb."""
    found = (each for kind in kinds for each in kind.find(holding, top))
    return [each for each in found if BOMB.rank(each.cards, each.ranks) is None]


def _readings(kinds: Iterable[Kind], cards: Cards, phoenix: int | None) -> list[Combination]:
    if len(cards) > 1 and (DOG in cards or DRAGON in cards):
        return []
    choices = reversed(RANKS) if phoenix is None and PHOENIX in cards else [phoenix]
    spreads = [(choice, ranks_of(cards, choice or 0)) for choice in choices]
    return [
        Combination(kind.name, cards, rank, choice)
        for kind in kinds
        for choice, ranks in spreads
        if (rank := kind.rank(cards, ranks)) is not None
    ]


@lru_cache(maxsize=4096)
def _base_readings(cards: Cards, phoenix: int | None) -> Sequence[Combination]:
    """Returns the readings in the base game. Cards that make a bomb have no other reading."""
    return tuple(_readings([BOMB], cards, phoenix) or _readings(ORDINARY_KINDS, cards, phoenix))


@lru_cache(maxsize=256)
def _holding_and_bombs(hand: Cards) -> tuple[Holding, list[Combination]]:
    """Returns a hand's index and its bombs. It is cached, because a hand is searched many times between two plays."""
    holding = Holding(hand)
    return holding, BOMB.find(holding, None)
