"""Finds a bot by name: a built-in one, or a user's own function."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from pathlib import Path
from random import Random
from traceback import extract_tb
from typing import Any

from ...domain.bots.bot import BOTS, Bot, Search
from ...domain.rules.game import AnyGame
from ...domain.rules.refusal import Refusal
from ...domain.rules.words import listed, quoted, worded
from ...domain.table.views import plain_view
from ..problems import Problem

_MOST_BUDGET = 10_000


def find_bot(name: str, *, own: bool = False) -> Bot:
    """Finds a bot by the first word of its name, so "random 1" and "random 2" are two players with the same bot.

    `own` allows `module:function`, which runs code. Set it only for a name that the user typed, never for one from a
    request or from the store.
    """
    kind = name.partition(" ")[0]
    if kind in BOTS:
        return BOTS[kind]
    if kind.startswith("search="):
        return Search(_budget(kind.removeprefix("search=")))
    if own and ":" in kind:
        return _OwnBot(kind)
    known = [*BOTS, "search=BUDGET", *(["your own module:function"] if own else [])]
    raise Problem("malformed", f"There is no bot {quoted(name)}. There is {listed(known)}.")


def is_own_bot(name: str) -> bool:
    """Says whether a name has the form `module:function`."""
    module, _, function = name.partition(" ")[0].partition(":")
    return all(part.isidentifier() for part in (*module.split("."), function))


def _budget(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text) or not 1 <= int(text) <= _MOST_BUDGET:
        raise Problem("malformed", f"A search's budget is from 1 to {_MOST_BUDGET} play-outs, not {quoted(text)}.")
    return int(text)


class _OwnBot(Bot):
    """Wraps a user's function, which gets the view as the API serves it and returns a move in notation."""

    def __init__(self, name: str) -> None:
        self._name = quoted(name)
        module, _, function = name.partition(":")
        if (here := str(Path.cwd())) not in sys.path:
            sys.path.append(here)
        with self._running("cannot be loaded"):
            self._function: Callable[[Any, list[str], Random], object] = getattr(import_module(module), function)

    def choose(self, game: AnyGame, view: Any, seat: int, legal: Sequence[Any], rng: Random) -> Any:
        plain, by_notation = plain_view(view), {str(move): move for move in legal}
        with self._running("failed"):
            answer = self._function(plain, list(by_notation), rng)
        if not isinstance(answer, str):
            raise Problem("malformed", f"The bot {self._name} returned {quoted(repr(answer))}, not a move's notation.")
        if answer in by_notation:
            return by_notation[answer]
        move = game.parse(answer)
        decision = move if isinstance(move, Refusal) else game.decide(game.determinize(view, Random(0)), seat, move)
        if isinstance(decision, Refusal):
            reason = worded(decision.reason, game.seat_names)
            raise Problem("malformed", f"The bot {self._name} played {quoted(answer)}, which is refused. {reason}")
        return move

    @contextmanager
    def _running(self, failure: str) -> Iterator[None]:
        """Reports the bot's exceptions as problems, and sends its prints to standard error to protect JSON output."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            frame = extract_tb(error.__traceback__)[-1]
            theirs = frame.filename != __file__ and "importlib" not in frame.filename
            place = f" ({frame.filename}, line {frame.lineno})" if theirs else ""
            raise Problem(
                "malformed", f"The bot {self._name} {failure}: {type(error).__name__}: {error}{place}."
            ) from None
