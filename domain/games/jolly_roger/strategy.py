"""The bots' strategy: split evenly, pick the better group, and play each tile where it gains most."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache
from math import copysign, sqrt, tanh
from random import Random

from ...rules.strategy import Strategy
from ...tuples import replaced
from . import GAME
from .legal import splits
from .material import COLOUR_OF, COLOURS, PARROT_STRENGTH, ROUNDS, SHIP_INDEX, TILES, VALUE_OF, WORTH_OF, Tiles
from .moves import PICKS, Board, Crew, Move, Parrot, Play, Split
from .scoring import treasure_points
from .state import Ship, State
from .view import JollyRogerView, determinize

_SIGNS = (1, -1)
_SWING = 1.8
"""The typical change in one round of the difference in strength at a ship."""
_BOARDED_SHARE = 0.5
"""The share of a colour's tiles that its captain turns into treasure."""
_THIS_ROUND = 0.4
"""The fraction of a round that counts as still to come while its tiles are played."""
_HOLDER_EDGE = 0.5
"""The advantage in strength that is credited to a captain who keeps a tied ship."""
_CANDIDATES = 15

_TREASURE_PER_ROUND = tuple(
    treasure_points(tuple(t for t in TILES if COLOUR_OF[t] == colour)) / ROUNDS for colour in COLOURS
)
_PLAYS = {tile: (Board(tile), Crew(tile), *(Parrot(tile, ship) for ship in COLOURS)) for tile in COLOUR_OF}


@cache
def _ship_worth(ship_index: int, edge: float, rounds_left: float) -> float:
    """Estimates what a ship and its future treasure add to North's lead, if North is stronger there by `edge`."""
    worth = WORTH_OF[COLOURS[ship_index]] + _BOARDED_SHARE * _TREASURE_PER_ROUND[ship_index] * rounds_left
    if not rounds_left:
        return copysign(worth, edge) if edge else 0
    return worth * tanh(edge / (_SWING * sqrt(rounds_left)))


def _edge(ship: Ship) -> float:
    return ship.strengths[0] - ship.strengths[1] or (0 if ship.captain is None else _SIGNS[ship.captain] * _HOLDER_EDGE)


class _Position:
    """North's lead at each ship and in treasure, in a form in which plays can be tried quickly."""

    def __init__(self, state: State) -> None:
        self._edges = tuple(map(_edge, state.ships))
        self._treasure = treasure_points(state.treasures[0]) - treasure_points(state.treasures[1])
        self._holder_keeps, self._rounds_left = state.holder_keeps_tied_ship, ROUNDS - state.round

    def prospect(self) -> float:
        ships = [_ship_worth(ship_index, edge, self._rounds_left) for ship_index, edge in enumerate(self._edges)]
        return self._treasure + sum(ships)

    def gain(self, seat: int, play: Play) -> float:
        if isinstance(play, Board):
            return VALUE_OF[play.tile]
        ship_index, edge = self._joined(seat, play)
        left = self._rounds_left + _THIS_ROUND
        return _SIGNS[seat] * (
            _ship_worth(ship_index, edge, left) - _ship_worth(ship_index, self._edges[ship_index], left)
        )

    def share(self, seat: int, group: Tiles) -> float:
        """Estimates a group's value as the sum of each tile's best play, taken on its own."""
        return sum(max(self.gain(seat, play) for play in self._plays(seat, [tile])) for tile in group)

    def after(self, seat: int, hand: Tiles) -> "_Position":
        position, tiles = copy(self), list(hand)
        while tiles:
            play = max(position._plays(seat, tiles), key=lambda play: position.gain(seat, play))
            tiles.remove(play.tile)
            if isinstance(play, Board):
                position._treasure += _SIGNS[seat] * VALUE_OF[play.tile]
            else:
                position._edges = replaced(position._edges, *position._joined(seat, play))
        return position

    def _plays(self, seat: int, tiles: Sequence[str]) -> Iterator[Play]:
        """Yields the possible plays, weakest tile first, so that the weakest is chosen as a parrot."""
        for tile in sorted(tiles, key=VALUE_OF.__getitem__):
            captain = _SIGNS[seat] * self._edges[SHIP_INDEX[COLOUR_OF[tile]]] > 0
            yield from _PLAYS[tile] if captain else _PLAYS[tile][1:]

    def _joined(self, seat: int, play: Crew | Parrot) -> tuple[int, float]:
        parrot = isinstance(play, Parrot)
        ship_index = SHIP_INDEX[play.ship if parrot else COLOUR_OF[play.tile]]
        before = self._edges[ship_index]
        edge = int(before) + _SIGNS[seat] * (PARROT_STRENGTH if parrot else VALUE_OF[play.tile])
        return ship_index, edge or (copysign(_HOLDER_EDGE, before) if self._holder_keeps else 0)


class JollyRogerStrategy(Strategy):
    budget = 30

    def choose(self, view: JollyRogerView, legal: Sequence[Move], rng: Random) -> Move:
        return self.candidates(view, legal, rng)[0]

    def lead_deviation(self, state: State) -> float:
        """The values were measured at the start of each round, in 120 games between heuristic bots."""
        return (7.0, 7.8, 7.6, 8.0, 7.1, 6.9, 5.6, 4.4)[max(0, state.round - 1)]

    def candidates(self, view: JollyRogerView, legal: Sequence[Move], rng: Random) -> Sequence[Move]:
        state = determinize(view)
        position, seat = _Position(state), view.turn or 0
        if state.phase == "splitting":
            return _ranked_splits(state)
        if state.phase == "picking":
            first, second = (position.share(seat, group) for group in state.groups)
            return PICKS if first >= second else PICKS[::-1]
        plays = [move for move in legal if isinstance(move, Play)]
        return sorted(plays, key=lambda play: (-position.gain(seat, play), VALUE_OF[play.tile]))[:_CANDIDATES]

    def play_out(self, state: State, rng: Random) -> float:
        """Plays to the end of the round, which has no more draws. The picker tries both groups."""
        position, splitter, picker = _Position(state), state.splitter, 1 - state.splitter
        groups = state.groups
        if state.phase == "splitting":
            split = _ranked_splits(state)[0]
            groups = (split.first, split.second)
        shares = [groups, groups[::-1]] if groups else [(state.hands[picker], state.hands[splitter])]
        leads = [position.after(picker, taken).after(splitter, left).prospect() for taken, left in shares]
        return min(leads) if picker else max(leads)

    def rough_lead(self, state: State, rng: Random) -> float:
        """`play_out` ranks moves well, but it overrates an early lead several times."""
        return self.full_play_out(state, rng)


def _ranked_splits(state: State) -> list[Split]:
    """Orders the splits by the splitter's worst case, best first. Mirrored splits are listed once."""
    position, splitter = _Position(state), state.splitter
    ours, theirs = ({tile: position.share(seat, (tile,)) for tile in state.offer} for seat in (splitter, 1 - splitter))

    def lead(kept: Tiles, taken: Tiles) -> float:
        return sum(ours[tile] for tile in kept) - sum(theirs[tile] for tile in taken)

    distinct = [split for split in splits(state.offer) if len(split.first) < len(split.second)]
    return sorted(distinct, key=lambda split: -min(lead(split.first, split.second), lead(split.second, split.first)))


STRATEGY = JollyRogerStrategy(GAME)
