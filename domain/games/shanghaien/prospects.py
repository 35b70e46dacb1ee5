"""Estimates what crews and cards will be worth at the end of the game. Every value is North's lead."""

from collections.abc import Iterable
from functools import cache, lru_cache

from .material import COLOUR_OF, COLOURS, ROUNDS, VALUE_OF
from .scoring import crew_points, strengths
from .state import State

_SHARE = 0.38
"""The probability that a given seat takes a sailor who is still to come."""
_TRICK_USE = 0.15
"""What a Dirty Trick is worth beyond its point, for each round in which it can still be played."""


def trick_worth(state: State) -> float:
    return 1 + _TRICK_USE * (ROUNDS - state.round)


def prospect(state: State, taken: Iterable[tuple[int, str]] = (), undecided: tuple[str, ...] = ()) -> float:
    """Estimates the final lead if these seats take these cards, and the rest of the row is discarded or `undecided`."""
    crews = [strengths(player) for player in state.players]
    tricks = [len(player.tricks) for player in state.players]
    for seat, card in taken:
        if card in COLOUR_OF:
            crews[seat][COLOUR_OF[card]] += VALUE_OF[card]
        else:
            tricks[seat] += 1
    colours = map(_colour, crews[0].values(), crews[1].values(), _by_colour(state.pile + undecided))
    return sum(colours) + (tricks[0] - tricks[1]) * trick_worth(state)


@lru_cache(maxsize=256)
def stakes(state: State) -> tuple[tuple[float, float], ...]:
    """Returns, for each card from the left, how the lead changes if North or South takes it instead of nobody."""
    result: list[tuple[float, float]] = []
    for place, card in enumerate(state.row):
        others = state.row[:place] + state.row[place + 1 :]
        lost = prospect(state, (), others)
        result.append((prospect(state, [(0, card)], others) - lost, prospect(state, [(1, card)], others) - lost))
    return tuple(result)


@cache
def _colour(north: int, south: int, to_come: tuple[int, ...]) -> float:
    if not to_come:
        return crew_points(north, south) - crew_points(south, north)
    value, rest = to_come[0], to_come[1:]
    taken = _colour(north + value, south, rest) + _colour(north, south + value, rest)
    return _SHARE * taken + (1 - 2 * _SHARE) * _colour(north, south, rest)


@lru_cache(maxsize=256)
def _by_colour(cards: tuple[str, ...]) -> tuple[tuple[int, ...], ...]:
    values: dict[str, list[int]] = {colour: [] for colour in COLOURS}
    for card in sorted(cards):
        if card in COLOUR_OF:
            values[COLOUR_OF[card]].append(VALUE_OF[card])
    return tuple(map(tuple, values.values()))
