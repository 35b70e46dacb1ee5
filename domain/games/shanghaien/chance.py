"""Deals the rows and throws the dice."""

from collections.abc import Iterator, Sequence
from functools import cache

from ...rules.draw import Chance, Draw, Picks
from ...rules.event import Event
from ...tuples import without
from .events import Dealt, DiceThrown
from .material import DICE_PER_SEAT, DICE_PER_THROW, FACES, ROUNDS
from .state import State

_DIE = tuple(map(str, FACES))
_MOST_THROWS = DICE_PER_SEAT - DICE_PER_THROW + 1


def due(state: State) -> Draw | None:
    match state.phase:
        case "throwing":
            return _throw(state.round, state.turn, state.players[state.turn].throws)
        case "rerolling":
            return _reroll(state.round, state.turn)
        case "dealing":
            return _deal(state.round + 1, state.pile)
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


def board_draws(state: State, chance: Chance) -> Iterator[tuple[str, Picks]]:
    """Yields each round's row from left to right, and every throw that a seat could make in that round."""
    pile = state.pile
    for number in range(1, ROUNDS + 1):
        deal = _deal(number, pile)
        row = chance(deal)
        pile = without(pile, row)
        yield deal.purpose, row
        for seat in range(len(state.players)):
            throws = [_throw(number, seat, nth) for nth in range(1, _MOST_THROWS + 1)]
            yield from ((dice.purpose, chance(dice)) for dice in (*throws, _reroll(number, seat)))


def _next_starter(state: State) -> int:
    if state.alternate_starter or state.caller is None:
        return state.round % 2
    return 1 - state.caller


def _deal(round_number: int, pile: Picks) -> Draw:
    return Draw(f"round {round_number} deal", pile, (("deal", len(FACES)),))


def _reroll(round_number: int, seat: int) -> Draw:
    return _dice(f"round {round_number} seat {seat} reroll")


@cache
def _throw(round_number: int, seat: int, nth: int) -> Draw:
    return _dice(f"round {round_number} seat {seat} throw {nth}")


def _dice(purpose: str) -> Draw:
    return Draw(purpose, _DIE, (("dice", DICE_PER_THROW),), replace=True)
