"""Each round's five tiles. The three that are set aside are the three that are never drawn."""

from collections.abc import Sequence

from ...rules.draw import Draw, Picks
from ...rules.event import Event
from .events import Dealt
from .material import TILES_PER_ROUND
from .state import State


def due(state: State) -> Draw | None:
    if state.phase != "dealing":
        return None
    return Draw(f"round {state.round + 1} deal", state.pile, (("deal", TILES_PER_ROUND),))


def draw(state: State, picks: Picks) -> Sequence[Event]:
    return (Dealt(state.round + 1, state.round % 2, tuple(sorted(picks))),)


def picked(events: Sequence[Event]) -> Picks:
    return next((event.tiles for event in events if isinstance(event, Dealt)), ())
