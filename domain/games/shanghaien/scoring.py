"""What the crews are worth."""

from ...rules.game import Outcome
from .material import COLOUR_OF, COLOURS, JOKER_STRENGTH, VALUE_OF
from .state import Player, State


def strengths(player: Player) -> dict[str, int]:
    """The sum of the player's crew in each colour."""
    sums: dict[str, int] = dict.fromkeys(COLOURS, 0)
    for sailor in player.sailors:
        sums[COLOUR_OF[sailor]] += VALUE_OF[sailor]
    for colour in player.jokers:
        sums[colour] += JOKER_STRENGTH
    return sums


def crew_points(own: int, rival: int) -> int:
    """The stronger crew scores the weaker one's sum, or its own if it is alone."""
    return (rival or own) if own > rival else 0


def scores(state: State) -> tuple[int, ...]:
    north, south = state.players
    northern, southern = strengths(north).values(), strengths(south).values()
    return (
        sum(map(crew_points, northern, southern)) + len(north.tricks),
        sum(map(crew_points, southern, northern)) + len(south.tricks),
    )


def outcome(state: State) -> Outcome | None:
    if state.phase != "over":
        return None
    totals = scores(state)
    return Outcome(totals, () if totals[0] == totals[1] else (totals.index(max(totals)),))
