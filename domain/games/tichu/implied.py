"""Supplies the `decline` and `collect` moves that a scoresheet may leave out."""

from .before_play import yet_to_answer
from .kinds import BOMB
from .moves import COLLECT, DECLINE, TICHU, Give, Move, Play
from .state import State
from .tricks import dragon_on_top


def implied(state: State, seat: int, move: Move) -> list[tuple[int, Move]]:
    if move == TICHU:
        return [(seat, DECLINE)] if state.phase == "calling" and not state.calls[seat] else []
    if isinstance(move, Give):
        return declines(state)
    if isinstance(move, Play) and leads_next(state, seat) and not _bombs_the_trick(state, move):
        return collection(state)
    return []


def leads_next(state: State, seat: int) -> bool:
    return state.collector is not None and seat == state.holder_from(state.collector)


def declines(state: State) -> list[tuple[int, Move]]:
    """Returns the `decline` moves that must have been made if the exchange has begun."""
    return [(seat, DECLINE) for seat in yet_to_answer(state)] if state.phase == "calling" else []


def collection(state: State) -> list[tuple[int, Move]]:
    """Returns the `collect` move that must have been made if the next trick has begun."""
    return [] if state.collector is None or dragon_on_top(state) else [(state.collector, COLLECT)]


def _bombs_the_trick(state: State, play: Play) -> bool:
    rules, top = state.rules, state.top
    return top is not None and any(
        reading.kind == BOMB.name and rules.beats(reading, top)
        for reading in rules.readings(play.cards, play.phoenix, top)
    )
