"""Lists the legal moves. Dirty Tricks come last, so that the default move never spends one."""

from collections.abc import Iterator, Sequence
from functools import cache

from .material import COLOUR_OF, DICE_BEFORE_CALL, DICE_PER_THROW, ENDS, FACES, End, trick_for
from .moves import DIRECTIONS, Adjust, Both, Call, Joker, Move, Place, Reroll, Throw, Trick
from .state import Player, State

_THROW, _CALL = Throw(), Call()


def awaited(state: State) -> tuple[int, ...]:
    return (state.turn,) if state.phase in ("choosing", "placing") else ()


def legal(state: State, seat: int) -> Sequence[Move]:
    if seat not in awaited(state):
        return ()
    player = state.players[seat]
    if state.phase == "choosing":
        if len(player.placed) < DICE_BEFORE_CALL:
            return (_THROW,)
        return (_CALL,) if player.dice_left < DICE_PER_THROW else (_THROW, _CALL)
    ends = (None,) if state.end else ENDS
    placements = _placements(state.throw, ends)
    if player.trick_played or not player.tricks:
        return placements
    return (*placements, *_tricks(state, player, ends))


@cache
def _placements(throw: tuple[int, ...], ends: tuple[End | None, ...]) -> tuple[Place, ...]:
    return tuple(Place(die, end) for die in sorted(set(throw)) for end in ends)


@cache
def _adjustments(throw: tuple[int, ...]) -> tuple[Adjust, ...]:
    moves = (Adjust(die, direction) for die in sorted(set(throw)) for direction in DIRECTIONS)
    return tuple(move for move in moves if move.result in FACES)


def _tricks(state: State, player: Player, ends: tuple[End | None, ...]) -> Iterator[Trick]:
    printed = state.printed_tricks
    if trick_for("reroll", printed) in player.tricks:
        yield Reroll()
    if trick_for("adjust", printed) in player.tricks:
        yield from _adjustments(state.throw)
    if trick_for("both", printed) in player.tricks:
        yield from map(Both, ends)
    if printed:
        for colour in dict.fromkeys(COLOUR_OF[sailor] for sailor in player.sailors):
            yield from (Joker(colour, card) for card in dict.fromkeys(player.tricks))
