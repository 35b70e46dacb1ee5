"""What a bot is, the built-in ones, and how one takes its turn."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from ..games.registry import strategy_of
from ..log.chance import sample
from ..rules.game import AnyGame, Outcome
from ..rules.refusal import Refusal
from ..rules.transcript import Entry
from ..table import referee
from ..table.table import Table
from .search import search


class Bot:
    """Plays at random. A bot is given the rules, a seat's view and its legal moves, and nothing else of the game."""

    interjects = False

    def choose(self, game: AnyGame, view: Any, seat: int, legal: Sequence[Any], rng: Random) -> Any:
        return game.random_move(legal, rng)

    def interject(self, game: AnyGame, view: Any, legal: Sequence[Any], rng: Random) -> Any | None:
        """A move out of turn. It is asked only if the bot `interjects`."""
        return strategy_of(game).interject(view, legal, rng)


class Heuristic(Bot):
    interjects = True

    def choose(self, game: AnyGame, view: Any, seat: int, legal: Sequence[Any], rng: Random) -> Any:
        return strategy_of(game).choose(view, legal, rng)


class Search(Heuristic):
    def __init__(self, budget: int | None = None) -> None:
        self.budget = budget

    def choose(self, game: AnyGame, view: Any, seat: int, legal: Sequence[Any], rng: Random) -> Any:
        return search(game, view, seat, legal, rng, self.budget)


random_bot = Bot()
BOTS: dict[str, Bot] = {"random": random_bot, "heuristic": Heuristic(), "search": Search()}


def next_move(game: AnyGame, state: Any, bots: Mapping[int, Bot], rng: Random) -> tuple[int, Any] | None:
    """The seat and the move of the bot that acts next, out of turn too. None if the game waits for none of them."""
    awaited = game.awaited(state)
    for seat in _others(bots, awaited):
        legal = game.legal(state, seat)
        if legal and (move := bots[seat].interject(game, game.view(state, seat), legal, rng)) is not None:
            return seat, move
    for seat in awaited:
        if seat in bots:
            return seat, bots[seat].choose(game, game.view(state, seat), seat, game.legal(state, seat), rng)
    return None


def take_turn(bots: Mapping[int, Bot], table: Table, rng: Random) -> Entry | None:
    chosen = next_move(table.game, table.state, bots, rng) if table.running else None
    entry = chosen and referee.play(table, *chosen)
    assert entry is None or isinstance(entry, Entry), entry
    return entry


def play_to_end(game: AnyGame, state: Any, bots: Mapping[int, Bot], seed: str, rng: Random) -> tuple[Outcome, Any]:
    """The outcome and the last state, with no log. `seed` gives the draws, and `rng` the bots' choices."""
    while (outcome := game.outcome(state)) is None:
        if draw := game.due(state):
            events = game.draw(state, sample(seed, draw))
        else:
            chosen = next_move(game, state, bots, rng)
            assert chosen, "every seat has a bot"
            events = game.decide(state, *chosen)
            assert not isinstance(events, Refusal), events
        for event in events:
            state = game.evolve(state, event)
    return outcome, state


def _others(bots: Mapping[int, Bot], awaited: Sequence[int]) -> Iterable[int]:
    return (seat for seat, bot in bots.items() if bot.interjects and awaited and seat not in awaited)
