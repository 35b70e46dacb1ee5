"""Random play with the rules alone: no log, no store."""

from random import Random
from time import perf_counter

from decklog.domain.games.registry import find_game
from decklog.domain.rules.game import AnyGame
from decklog.domain.rules.options import Options, configure
from decklog.services.problems import accepted


def play_out(game: AnyGame, options: Options, rng: Random) -> int:
    """Returns the steps that it took. Each move is picked from `legal`, and then judged by `decide`."""
    state, steps = game.start(options), 0
    while game.outcome(state) is None:
        if draw := game.due(state):
            events = game.draw(state, draw.at_random(rng))
        else:
            seat = game.awaited(state)[0]
            events = accepted(game.decide(state, seat, game.random_move(game.legal(state, seat), rng)))
        for event in events:
            state = game.evolve(state, event)
        steps += 1
    return steps


def random_play(kind: str, chosen: Options, seconds: float) -> tuple[float, float]:
    """Steps a second, and games a second."""
    game, rng = accepted(find_game(kind)), Random(0)
    options = accepted(configure(game.options, chosen))
    steps = games = 0
    began = perf_counter()
    while (spent := perf_counter() - began) < seconds:
        steps += play_out(game, options, rng)
        games += 1
    return steps / spent, games / spent
