"""Deals and throws."""

from collections.abc import Sequence
from functools import cache

from ...rules.draw import Draw, Picks
from ...rules.event import Event
from .events import Dealt, DiceThrown
from .material import DICE_PER_THROW, FACES
from .state import State

_DIE = tuple(map(str, FACES))


def due(state: State) -> Draw | None:
    match state.phase:
        case "throwing":
            return _throw(state.round, state.turn, state.players[state.turn].throws)
        case "rerolling":
            return _dice(f"round {state.round} seat {state.turn} reroll")
        case "dealing":
            return Draw(f"round {state.round + 1} deal", state.pile, (("deal", len(FACES)),))
        case _:
            return None


def draw(state: State, picks: Picks) -> Sequence[Event]:
    if state.phase == "dealing":
        return (Dealt(state.round + 1, _next_starter(state), tuple(picks)),)
    return (DiceThrown(state.turn, tuple(map(int, picks)), state.phase == "rerolling"),)


def picked(events: Sequence[Event]) -> Picks:
    for event in events:
        if isinstance(event, DiceThrown):
            return tuple(map(str, event.dice))
        if isinstance(event, Dealt):
            return event.cards
    return ()


def _next_starter(state: State) -> int:
    if state.alternate_starter or state.caller is None:
        return state.round % 2
    return 1 - state.caller


@cache
def _throw(round_number: int, seat: int, nth: int) -> Draw:
    return _dice(f"round {round_number} seat {seat} throw {nth}")


def _dice(purpose: str) -> Draw:
    return Draw(purpose, _DIE, (("dice", DICE_PER_THROW),), replace=True)
