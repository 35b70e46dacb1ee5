"""The built-in bots, and the functions that let bots take their turns."""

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
    """The base class of bots, which plays at random. A bot gets only the rules, its seat's view and its legal moves."""

    interjects = False

    def choose(self, game: AnyGame, view: Any, seat: int, legal: Sequence[Any], rng: Random) -> Any:
        return game.random_move(legal, rng)

    def interject(self, game: AnyGame, view: Any, legal: Sequence[Any], rng: Random) -> Any | None:
        """Returns a move to make out of turn, or None. It is called only if `interjects` is set."""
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
    """Returns the seat and the move of the bot that acts next, in or out of turn, or None if no bot is to act."""
    awaited = game.awaited(state)
    for seat in _interjecting_seats(bots, awaited):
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
    """Lets bots finish a game without a log, and returns the outcome and the last state.

    `seed` gives the draws, and `rng` the bots' choices.
    """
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


def _interjecting_seats(bots: Mapping[int, Bot], awaited: Sequence[int]) -> Iterable[int]:
    return (seat for seat, bot in bots.items() if bot.interjects and awaited and seat not in awaited)
