"""Finds a game by its id and the version of its rules.

Each package beside this module exports `GAME`, its newest rules, and `EARLIER_VERSIONS` once it has had others.
"""

import copyreg
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import Any

from ..rules.encoding import Encoding
from ..rules.facts import Analysis
from ..rules.game import AnyGame
from ..rules.refusal import Refusal, malformed
from ..rules.strategy import RandomStrategy, Strategy
from ..rules.transcript import Importer
from ..rules.words import listed, quoted
from . import __name__ as _PACKAGE
from . import __path__ as _FOLDERS

_PACKAGES = {found.name.replace("_", "-"): found.name for found in iter_modules(_FOLDERS) if found.ispkg}
_games: dict[tuple[str, int], AnyGame] = {}


def register(game: AnyGame) -> None:
    _games[game.id, game.version] = game
    # Pickle a game by its id and version, so that a table from another process gets this process's game object.
    copyreg.pickle(type(game), lambda sent: (find_game, (sent.id, sent.version)))  # type: ignore


def game_ids() -> list[str]:
    return sorted({*_PACKAGES, *(game_id for game_id, _ in _games)})


def find_game(game_id: str, version: int | None = None) -> AnyGame | Refusal:
    """Returns the game under this version of its rules, or else under the newest."""
    if version is not None and (game := _games.get((game_id, version))):
        return game
    if game_id in _PACKAGES:
        package = import_module(f"{_PACKAGE}.{_PACKAGES[game_id]}")
        for game in (package.GAME, *getattr(package, "EARLIER_VERSIONS", ())):
            if (game.id, game.version) not in _games:
                register(game)
    versions = sorted(number for known, number in _games if known == game_id)
    if not versions:
        return malformed(f"This version has no game {quoted(game_id)}. It has {listed(game_ids())}.")
    if version is not None and version not in versions:
        known = f"This decklog has version {listed(versions)} of the rules of {game_id}"
        return malformed(f"{known}, and not version {version}: upgrade decklog.")
    return _games[game_id, version or versions[-1]]


def all_games() -> list[AnyGame]:
    return [game for game in map(find_game, game_ids()) if not isinstance(game, Refusal)]


@cache
def strategy_of(game: AnyGame) -> Strategy:
    newest = _part(game, "strategy") or RandomStrategy(game)
    return newest if newest.game is game else type(newest)(game)


@cache
def analysis_of(game: AnyGame) -> Analysis:
    return _part(game, "analysis") or Analysis()


@cache
def importer_of(game: AnyGame) -> Importer | None:
    return _part(game, "importer")


@cache
def encoding_of(game: AnyGame) -> Encoding | None:
    return _part(game, "encoding")


def _part(game: AnyGame, name: str) -> Any:
    """Loads an optional module of the game's package on demand, because refereeing needs none of them."""
    module = f"{_PACKAGE}.{_PACKAGES.get(game.id)}.{name}"
    return getattr(import_module(module), name.upper()) if game.id in _PACKAGES and find_spec(module) else None
