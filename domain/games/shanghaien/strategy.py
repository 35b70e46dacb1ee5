"""The bots' strategy: put each die where it gains most, and call Shanghai while ahead in the row."""

from collections.abc import Sequence
from functools import reduce
from itertools import product
from random import Random
from statistics import fmean

from msgspec.structs import replace

from ...rules.refusal import Refusal
from ...rules.strategy import Strategy
from . import GAME
from .material import DICE_BEFORE_CALL, DICE_PER_SEAT, DICE_PER_THROW, ENDS, FACES, End
from .moves import Adjust, Both, Call, Joker, Move, Place, Reroll, Throw
from .prospects import prospect, stakes, trick_worth
from .rules import decide
from .state import Player, State, evolve
from .view import ShanghaienView, determinize

_SIGNS = (1, -1)
_THROWS = tuple(product(FACES, repeat=DICE_PER_THROW))
_WORTH_A_CALL = 1.0
_TRICK_RESERVE = 1.0
"""How much more than its own worth a Dirty Trick must gain, because the opponent can still answer it."""
_CANDIDATES = 4


class _Row:
    """The dice in a numbered row, in a form in which placements can be tried quickly."""

    def __init__(self, state: State, end: End) -> None:
        # Without the dice all states of a round are equal, so the cache computes their stakes only once.
        crews = tuple(Player(each.sailors, each.tricks, each.jokers) for each in state.players)
        bare = replace(state, phase="choosing", turn=0, end=None, throw=(), players=crews)
        step = 1 if end == "left" else -1
        self.cards, self._stakes = state.row[::step], stakes(bare)[::step]
        self.dice = [[player.placed.count(number) for number in range(len(FACES) + 2)] for player in state.players]

    def takers(self) -> list[tuple[int, int]]:
        """Returns the taker's seat and the index of each card that would be taken now."""
        north, south = self.dice
        return [
            (edge < 0, n - 1)
            for n in FACES
            if (
                edge := north[n] - south[n]
                or (north[n] and (n - 1) * (north[n - 1] - south[n - 1]) + (n + 1) * (north[n + 1] - south[n + 1]))
            )
        ]

    def lead(self, seat: int, *dice: int) -> float:
        """Returns what a call would gain the seat after it has placed these dice."""
        own = self.dice[seat]
        for die in dice:
            own[die] += 1
        total = sum([self._stakes[index][taker] for taker, index in self.takers()])
        for die in dice:
            own[die] -= 1
        return _SIGNS[seat] * total

    def best(self, seat: int, throw: Sequence[int]) -> int:
        """Returns the better die to place. If both gain the same it is the higher, whose pips break more ties."""
        low, high = sorted(throw)
        return low if low != high and self.lead(seat, low) > self.lead(seat, high) else high

    def calls(self, seat: int) -> bool:
        placed = sum(self.dice[seat])
        return placed > DICE_PER_SEAT - DICE_PER_THROW or (
            placed >= DICE_BEFORE_CALL and self.lead(seat) > _WORTH_A_CALL
        )


class ShanghaienStrategy(Strategy):
    budget = 200

    def choose(self, view: ShanghaienView, legal: Sequence[Move], rng: Random) -> Move:
        return self.candidates(view, legal, rng)[0]

    def lead_deviation(self, state: State) -> float:
        """The values were measured at the start of each round, in 120 games between heuristic bots."""
        return (7.6, 7.1, 6.9, 7.2, 6.6, 6.0, 5.1, 4.1)[max(0, state.round - 1)]

    def candidates(self, view: ShanghaienView, legal: Sequence[Move], rng: Random) -> Sequence[Move]:
        if len(legal) == 1:
            return legal
        state = determinize(view)
        return sorted(legal, key=lambda move: -_move_value(state, move))[:_CANDIDATES]

    def play_out(self, state: State, rng: Random) -> float:
        """Plays to the end of the round, without Dirty Tricks."""
        if not state.row:
            return prospect(state)
        # Each seat has its own throws, so that they stay the same when a move changes who throws how often.
        throws = [rng.choices(_THROWS, k=DICE_PER_SEAT) for _ in state.players]
        seat, throw = state.turn, state.throw
        if state.phase in ("throwing", "rerolling"):
            throw = throws[seat][len(state.players[seat].placed)]
        row = _Row(state, state.end or ENDS[0])
        while throw or not row.calls(seat):
            own = row.dice[seat]
            own[row.best(seat, throw or throws[seat][sum(own)])] += 1
            seat, throw = 1 - seat, ()
        return prospect(state, [(taker, row.cards[index]) for taker, index in row.takers()])


def _move_value(state: State, move: Move) -> float:
    """Scores a move. The scores can be compared only among the moves of one turn."""
    seat = state.turn
    ends = (state.end,) if state.end else (move.end,) if isinstance(move, Place | Both) and move.end else ENDS
    rows = [_Row(state, end) for end in ends]

    def placing(throw: Sequence[int]) -> float:
        return max(row.lead(seat, die) for row in rows for die in throw)

    price = trick_worth(state) + _TRICK_RESERVE
    match move:
        case Throw():
            return 0
        case Call():
            return 1 if rows[0].calls(seat) else -1
        case Place():
            return placing([move.die]) + move.die * 1e-6
        case Both():
            return rows[0].lead(seat, *state.throw) - price
        case Adjust():
            return placing([move.result]) - price
        case Reroll():
            faces = {face: placing([face]) for face in FACES}
            return fmean(max(faces[first], faces[second]) for first, second in _THROWS) - price
        case Joker():
            events = decide(state, seat, move)
            assert not isinstance(events, Refusal)
            gain = prospect(reduce(evolve, events, state), (), state.row) - prospect(state, (), state.row)
            return placing(state.throw) + _SIGNS[seat] * gain - _TRICK_RESERVE


STRATEGY = ShanghaienStrategy(GAME)
