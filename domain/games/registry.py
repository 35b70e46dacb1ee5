"""The games that this version knows: each package beside this module, through its `GAME`."""

import copyreg
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import Any

from ..rules.facts import Analysis
from ..rules.game import AnyGame
from ..rules.refusal import Refusal, malformed
from ..rules.strategy import Aimless, Strategy
from ..rules.words import listed, quoted
from . import __name__ as _PACKAGE
from . import __path__ as _FOLDERS

_PACKAGES = {found.name.replace("_", "-"): found.name for found in iter_modules(_FOLDERS) if found.ispkg}
_games: dict[str, AnyGame] = {}


def register(game: AnyGame) -> None:
    _games[game.id] = game
    # A table that comes from another process then holds this one's game, not a copy.
    copyreg.pickle(type(game), lambda sent: (find_game, (sent.id,)))  # type: ignore


def game_ids() -> list[str]:
    return sorted({*_PACKAGES, *_games})


def find_game(game_id: str) -> AnyGame | Refusal:
    if game_id not in _games:
        if game_id not in _PACKAGES:
            return malformed(f"This version has no game {quoted(game_id)}. It has {listed(game_ids())}.")
        register(import_module(f"{_PACKAGE}.{_PACKAGES[game_id]}").GAME)
    return _games[game_id]


def all_games() -> list[AnyGame]:
    return [game for game in map(find_game, game_ids()) if not isinstance(game, Refusal)]


@cache
def strategy_of(game: AnyGame) -> Strategy:
    return _part(game, "strategy") or Aimless(game)


@cache
def analysis_of(game: AnyGame) -> Analysis:
    return _part(game, "analysis") or Analysis()


def _part(game: AnyGame, name: str) -> Any:
    """Loaded when it is asked for, since refereeing needs neither."""
    module = f"{_PACKAGE}.{_PACKAGES.get(game.id)}.{name}"
    return getattr(import_module(module), name.upper()) if game.id in _PACKAGES and find_spec(module) else None
