"""How to play a game well: what the bots and the review need to know of it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any

from .game import AnyGame


class Strategy(ABC):
    """A game's package has one as `strategy.STRATEGY`. Without it, bots make do with random play.

    `budget` is the number of play-outs that a search spends on one move, unless it is given another.
    """

    budget: int = 200

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def determinize(self, view: Any, rng: Random) -> Any:
        """A world that fits the view and, where the strategy can tell, how the others have played."""
        return self.game.determinize(view, rng)

    def doubt(self, state: Any) -> float:
        """By how many points the real lead tends to miss the mean of `play_out`: a standard deviation."""
        return 0

    @abstractmethod
    def choose(self, view: Any, legal: Sequence[Any], rng: Random) -> Any:
        """What a sensible club player would do, with this seat's view and no more."""

    def candidates(self, view: Any, legal: Sequence[Any], rng: Random) -> Sequence[Any]:
        """The few moves that are worth a search, with the one that `choose` gives first."""
        first = self.choose(view, legal, rng)
        return [first, *(move for move in legal if move != first)]

    def rewards_search(self, view: Any) -> bool:
        """Whether play-outs from here are exact enough to overrule `choose`."""
        return True

    def interject(self, view: Any, legal: Sequence[Any], rng: Random) -> Any | None:
        """A move out of turn, such as a bomb, if one is called for."""
        return None

    def play_out(self, state: Any, rng: Random) -> float:
        """Side 0's lead in points, after quick and sensible play to the end; or of the hand, if scored by hands.

        It may be an estimate. Equal `rng`s give equal chance, so that two moves are compared on the same luck.
        """
        game, seed = self.game, rng.getrandbits(64)
        while not (game.outcome(state) or game.between_chapters(state)):
            if draw := game.due(state):
                events = game.draw(state, draw.at_random(Random(f"{seed} {draw.purpose}")))
            else:
                seat = game.awaited(state)[0]
                events = game.decide(state, seat, self.choose(game.view(state, seat), game.legal(state, seat), rng))
            assert isinstance(events, Sequence)
            for event in events:
                state = game.evolve(state, event)
        return lead(game, game.scores(state))


class Aimless(Strategy):
    def choose(self, view: Any, legal: Sequence[Any], rng: Random) -> Any:
        return self.game.random_move(legal, rng)


def lead(game: AnyGame, scores: Sequence[int]) -> int:
    """Side 0's score less side 1's."""
    return scores[game.sides[0][0]] - scores[game.sides[1][0]]
