"""Chooses Tichu moves as a club player would."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import Any

from msgspec.structs import replace

from ....rules.strategy import Strategy
from ..cards import DECK
from ..moves import COLLECT, DECLINE, GRAND, PASS, TICHU, Give, GiveDragon, Move, Play
from ..seats import partner
from ..view import TichuView
from .inference import with_strong_callers
from .opening import callers, gifts, tichu_margin, wants_grand
from .play_out import final_lead
from .position import Position

_MOST_CANDIDATES = 4
# A play is searched only if it is within so many leads of the best, and a call only if the hand is that close to one.
_CLOSE_PLAY = 1.3
_CLOSE_CALL = 1.2
_ENDGAME = 28
_SWING = 230


class TichuStrategy(Strategy):
    budget = 240
    full_play_outs = 1
    leaves_chance = False

    def choose(self, view: Any, legal: Sequence[Any], rng: Random) -> Any:
        return self.candidates(view, legal, rng)[0]

    def candidates(self, view: Any, legal: Sequence[Any], rng: Random) -> Sequence[Any]:
        seat = view.seat
        if view.phase == "calling":
            return [GRAND if wants_grand(view, seat) else DECLINE]
        if view.phase == "exchanging":
            calling = callers(view)
            return [Give(gifts(view.seats[seat].cards, seat in calling, partner(seat) in calling))]
        if len(legal) == 1:
            return legal
        if COLLECT in legal:
            return [COLLECT]
        if dragons := [move for move in legal if isinstance(move, GiveDragon)]:
            # The seat that goes out last forfeits its tricks.
            return [max(dragons, key=lambda move: (move.to not in callers(view), view.seats[move.to].count))]
        moves = _plays(view, seat, legal)
        if TICHU in legal and moves[0] != PASS:
            margin = tichu_margin(view, seat)
            if margin >= 0:
                return [TICHU]
            if margin > -_CLOSE_CALL:
                return [moves[0], TICHU, *moves[1:]]
        return moves

    def rewards_search(self, view: Any) -> bool:
        """Searches only the endgame. With more cards in hand, play-outs are mostly noise."""
        return sum(seat.count for seat in view.seats) <= _ENDGAME

    def interject(self, view: Any, legal: Sequence[Any], rng: Random) -> Any | None:
        """Bombs out of turn only if an opponent is about to collect the trick."""
        if not view.trick or view.trick[-1].seat != view.turn or view.turn == partner(view.seat):
            return None
        bombs = Position(view, view.seat).ranked(legal)
        return bombs[0][1] if bombs and bombs[0][0] > 0 else None

    def determinize(self, view: Any, rng: Random) -> Any:
        return with_strong_callers(view, self.game.determinize(view, rng), rng)

    def lead_deviation(self, state: Any) -> float:
        """The formula fits 500 hands of heuristic bots: 226 with all cards, 173 with half, 97 with a quarter."""
        return 0 if state.phase == "scored" else _SWING * sqrt(sum(map(len, state.hands + state.unseen)) / len(DECK))

    def play_out(self, state: Any, rng: Random) -> float:
        return final_lead(state)


def _plays(view: TichuView, seat: int, legal: Sequence[Move]) -> list[Move]:
    position = Position(view, seat)
    options: list[tuple[float, Move]] = [(0.0, PASS)] if PASS in legal else []
    options += position.ranked(legal)
    options.sort(key=lambda option: -option[0])
    close = [move for worth, move in options[:_MOST_CANDIDATES] if worth >= options[0][0] - _CLOSE_PLAY]
    return [replace(move, wish=position.wish(move)) if isinstance(move, Play) else move for move in close]
