"""Scores the ships and the treasure, and finds the winner."""

from ...rules.game import Outcome
from .material import VALUE_OF, WORTH_OF, Tiles
from .state import State


def treasure_points(treasure: Tiles) -> int:
    points = 0
    for tile in treasure:
        points += VALUE_OF[tile]
    return points


def scores(state: State) -> tuple[int, ...]:
    north, south = state.treasures
    totals = [treasure_points(north), treasure_points(south)]
    for ship in state.ships:
        if ship.captain is not None:
            totals[ship.captain] += WORTH_OF[ship.colour]
    return tuple(totals)


def outcome(state: State) -> Outcome | None:
    if state.phase != "over":
        return None
    totals = scores(state)
    if totals[0] != totals[1]:
        return Outcome(totals, (totals.index(max(totals)),))
    captains_by_worth = tuple(ship.captain for ship in state.ships if ship.captain is not None)
    return Outcome(totals, captains_by_worth[:1])
