"""The games that this version knows: each package beside this module, through its `GAME`."""

from importlib import import_module
from pkgutil import iter_modules

from ..rules.game import AnyGame
from ..rules.refusal import Refusal, malformed
from ..rules.words import listed, quoted
from . import __name__ as _PACKAGE
from . import __path__ as _FOLDERS

_PACKAGES = {found.name.replace("_", "-"): found.name for found in iter_modules(_FOLDERS) if found.ispkg}
_games: dict[str, AnyGame] = {}


def register(game: AnyGame) -> None:
    _games[game.id] = game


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
