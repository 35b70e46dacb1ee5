"""The interface through which the bots and the review learn how to play a game well."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any

from .game import AnyGame


class Strategy(ABC):
    """A game's heuristics. Its package may export one as `strategy.STRATEGY`; without it, bots play at random.

    A *play-out* is a quick simulation of the rest of the game. `budget` is the default number of play-outs that a
    search spends on one move.
    """

    budget: int = 200
    full_play_outs: int = 3
    """How many full play-outs of a move a review can afford, as a multiple of its effort."""
    leaves_chance: bool = True
    """Whether `rough_lead` depends on its `rng`. If not, one call for a state is enough."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def determinize(self, view: Any, rng: Random) -> Any:
        """Returns a random state that fits the view and, where possible, the way that the others have played."""
        return self.game.determinize(view, rng)

    def lead_deviation(self, state: Any) -> float:
        """Returns the standard deviation, in points, of the real final lead around the mean of `rough_lead`."""
        return 0

    @abstractmethod
    def choose(self, view: Any, legal: Sequence[Any], rng: Random) -> Any:
        """Returns the move that a sensible club player would make, knowing only this seat's view."""

    def candidates(self, view: Any, legal: Sequence[Any], rng: Random) -> Sequence[Any]:
        """Returns the few moves that are worth searching. The first is the one that `choose` returns."""
        first = self.choose(view, legal, rng)
        return [first, *(move for move in legal if move != first)]

    def rewards_search(self, view: Any) -> bool:
        """Returns whether play-outs from this position are accurate enough to overrule `choose`."""
        return True

    def interject(self, view: Any, legal: Sequence[Any], rng: Random) -> Any | None:
        """Returns a move to make out of turn, such as a bomb, or None."""
        return None

    def play_out(self, state: Any, rng: Random) -> float:
        """Plays quickly to the end of the game, or of the hand if it is scored by hands, and returns side 0's lead.

        The lead may be an estimate. Equal `rng`s give equal draws, so that two moves can be compared on the same cards.
        """
        return self.full_play_out(state, rng)

    def rough_lead(self, state: Any, rng: Random) -> float:
        """Returns a quick sample of side 0's final lead. Unlike `play_out`, it must have the scale of real points."""
        return self.play_out(state, rng)

    def full_play_out(self, state: Any, rng: Random) -> float:
        """Like `play_out`, but every move is made by `choose` and by the rules, so the lead is a real score."""
        game, seed = self.game, rng.getrandbits(64)
        while not (game.outcome(state) or game.between_chapters(state)):
            if draw := game.due(state):
                events = game.draw(state, draw.at_random(Random(f"{seed} {draw.purpose}")))
            else:
                seat = game.awaited(state)[0]
                legal = game.legal(state, seat)
                move = legal[0] if len(legal) == 1 else self.choose(game.view(state, seat), legal, rng)
                events = game.decide(state, seat, move)
            assert isinstance(events, Sequence)
            for event in events:
                state = game.evolve(state, event)
        return lead(game, game.scores(state))


class RandomStrategy(Strategy):
    """Plays at random, for a game that has no strategy of its own."""

    def choose(self, view: Any, legal: Sequence[Any], rng: Random) -> Any:
        return self.game.random_move(legal, rng)


def lead(game: AnyGame, scores: Sequence[int]) -> int:
    """Returns side 0's score minus side 1's."""
    return scores[game.sides[0][0]] - scores[game.sides[1][0]]
