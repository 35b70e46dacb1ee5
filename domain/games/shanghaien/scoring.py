"""Scores the crews, and finds the winner."""

from functools import lru_cache

from ...rules.game import Outcome
from .material import COLOUR_OF, COLOURS, JOKER_STRENGTH, VALUE_OF
from .state import Player, State

Cards = tuple[str, ...]

_NO_CREWS: dict[str, int] = dict.fromkeys(COLOURS, 0)


def strengths(player: Player) -> dict[str, int]:
    """Returns the sum of the player's crew in each colour."""
    return _strengths(player.sailors, player.jokers)


def _strengths(sailors: Cards, jokers: Cards) -> dict[str, int]:
    sums = _NO_CREWS.copy()
    for sailor in sailors:
        sums[COLOUR_OF[sailor]] += VALUE_OF[sailor]
    for colour in jokers:
        sums[colour] += JOKER_STRENGTH
    return sums


def crew_points(own: int, rival: int) -> int:
    """The stronger crew scores the weaker one's sum, or its own if it is alone."""
    return (rival or own) if own > rival else 0


def scores(state: State) -> tuple[int, ...]:
    return points(*state.players)


def points(north: Player, south: Player) -> tuple[int, ...]:
    northern, southern = _for_crews((north.sailors, north.jokers), (south.sailors, south.jokers))
    return northern + len(north.tricks), southern + len(south.tricks)


@lru_cache(maxsize=4096)
def _for_crews(north: tuple[Cards, Cards], south: tuple[Cards, Cards]) -> tuple[int, int]:
    """Scores both seats' crews. It is cached, because they change once a round and are scored at every move."""
    northern = southern = 0
    for own, rival in zip(_strengths(*north).values(), _strengths(*south).values(), strict=True):
        if own > rival:
            northern += crew_points(own, rival)
        else:
            southern += crew_points(rival, own)
    return northern, southern


def outcome(state: State) -> Outcome | None:
    if state.phase != "over":
        return None
    totals = scores(state)
    return Outcome(totals, () if totals[0] == totals[1] else (totals.index(max(totals)),))
