"""A game that is played one action at a time, for a program that learns. It keeps no log."""

from collections.abc import Collection
from functools import reduce
from typing import Any

from ..log.chance import sample
from ..rules.encoding import WAIT, Encoding, Spelling, Values
from ..rules.game import AnyGame
from ..rules.refusal import Refusal

_Branches = dict[str, dict[Spelling, Any]]
"""The moves that a seat can still make, by the action that comes next in them."""


class Episode:
    """Asks one seat at a time for an action, and makes a move when its last action is taken.

    After each move it asks the seats that might move out of turn, and then those that are awaited. All but the last may
    `wait`. So every legal move of every seat can be reached, and who is asked depends only on what is public.
    """

    def __init__(self, game: AnyGame, encoding: Encoding, state: Any, seed: str) -> None:
        self.game, self.encoding, self.seed = game, encoding, seed
        self.moves: list[tuple[int, Any]] = []
        self._arrive_at(state)

    @property
    def seat(self) -> int:
        """Returns the seat that is asked, in a game that has no outcome yet."""
        return self._to_ask[0]

    @property
    def allowed(self) -> Collection[str]:
        """Returns the actions that the seat may take. Each is part of a legal move, or else `wait`."""
        return self._next_actions().keys()

    def act(self, action: str) -> bool:
        """Takes one of the allowed actions, and returns whether it has completed a move."""
        spellings = self._next_actions()[action]
        begun = (*self._begun, action)
        if action == WAIT:
            self._ask(self._to_ask[1:])
        elif begun not in spellings:
            self._begun, self._branches = begun, _by_action(spellings, len(begun))
        else:
            events = self.game.decide(self.state, self.seat, spellings[begun])
            assert not isinstance(events, Refusal), events
            self.moves.append((self.seat, spellings[begun]))
            self._arrive_at(reduce(self.game.evolve, events, self.state))
            return True
        return False

    def observe(self, seat: int) -> Values:
        begun = self._begun if self._begun and seat == self.seat else ()
        return self.encoding.observe(self.game.view(self.state, seat), seat, begun)

    def _arrive_at(self, state: Any) -> None:
        game = self.game
        while (outcome := game.outcome(state)) is None and (draw := game.due(state)):
            state = reduce(game.evolve, game.draw(state, sample(self.seed, draw)), state)
        self.state, self.outcome = state, outcome
        if outcome:
            self._ask(())
            return
        awaited = game.awaited(state)
        others = [seat for seat in self.encoding.interjecting(game, state) if seat not in awaited]
        others.sort(key=lambda seat: (seat - awaited[0]) % game.seats)
        self._ask((*others, *awaited))

    def _ask(self, seats: tuple[int, ...]) -> None:
        self._to_ask = seats
        self._begun: Spelling = ()
        self._branches: _Branches | None = None

    def _next_actions(self) -> _Branches:
        if self._branches is None:
            seat, spell = self.seat, self.encoding.spell
            moves = self.encoding.moves(self.game, self.state, seat)
            self._branches = _by_action({spell(move, seat): move for move in moves}, 0)
            if len(self._to_ask) > 1:
                self._branches[WAIT] = {}
        return self._branches


def _by_action(moves: dict[Spelling, Any], depth: int) -> _Branches:
    branches: _Branches = {}
    for spelling, move in moves.items():
        branches.setdefault(spelling[depth], {})[spelling] = move
    return branches
