"""What a bot is, and how one takes its turn."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from ..rules.game import AnyGame
from ..rules.transcript import Entry
from ..table import referee
from ..table.table import Table

Bot = Callable[[AnyGame, Any, Sequence[Any], Random], Any]
"""Given the rules, a seat's view, its legal moves and a source of randomness, chooses one of the moves."""


def random_bot(game: AnyGame, view: Any, legal: Sequence[Any], rng: Random) -> Any:
    return game.random_move(legal, rng)


BOTS: dict[str, Bot] = {"random": random_bot}


def take_turn(bot: Bot, table: Table, seat: int, rng: Random) -> Entry:
    game, state = table.game, table.state
    entry = referee.play(table, seat, bot(game, game.view(state, seat), game.legal(state, seat), rng))
    assert isinstance(entry, Entry), entry
    return entry
