"""Lists the legal moves."""

from collections.abc import Sequence
from itertools import combinations, starmap

from .material import COLOUR_OF, COLOURS, Tiles
from .moves import PICKS, Board, Crew, Move, Parrot, Play, Split
from .state import State

_ALWAYS_LEGAL = {tile: (Crew(tile), *(Parrot(tile, ship) for ship in COLOURS)) for tile in COLOUR_OF}


def awaited(state: State) -> tuple[int, ...]:
    turn = state.turn
    return () if turn is None else (turn,)


def legal(state: State, seat: int) -> Sequence[Move]:
    if seat != state.turn:
        return ()
    if state.phase == "playing":
        return _plays(state, seat)
    return PICKS if state.phase == "picking" else splits(state.offer)


def splits(offer: Tiles) -> list[Split]:
    # The 3-2 splits come first, so that the default move is one of them. With the sizes in this order,
    # the complement of the nth group from the start is the nth group from the end.
    groups = [*combinations(offer, 2), *combinations(offer, 1), *combinations(offer, 4), *combinations(offer, 3)]
    complements = dict(zip(groups, reversed(groups), strict=True))
    return list(starmap(Split, complements.items()))


def _plays(state: State, seat: int) -> list[Play]:
    plays: list[Play] = []
    for tile in dict.fromkeys(state.hands[seat]):
        plays += _ALWAYS_LEGAL[tile]
        if state.ship(COLOUR_OF[tile]).captain == seat:
            plays.append(Board(tile))
    return plays
