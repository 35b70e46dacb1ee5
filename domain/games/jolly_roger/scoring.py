"""What ships and treasure are worth."""

from ...rules.game import Outcome
from .material import VALUE_OF, WORTH_OF, Tiles
from .state import State


def treasure_points(treasure: Tiles) -> int:
    return sum(map(VALUE_OF.__getitem__, treasure))


def scores(state: State) -> tuple[int, ...]:
    totals = list(map(treasure_points, state.treasures))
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
