"""Card games as values: start one, read one from a file, play on, and ask the rules. See docs/library.md.

Each name is loaded when it is first used, because the command line and the server import this package too.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "Game": "library.game",
    "IllegalMove": "library.errors",
    "audit": "library.files",
    "determinize": "library.starting",
    "env": "library.learning",
    "extract": "library.queries",
    "new_game": "library.starting",
    "read": "library.files",
    "read_all": "library.files",
    "sql": "library.queries",
}

__all__ = ["Game", "IllegalMove", "audit", "determinize", "env", "extract", "new_game", "read", "read_all", "sql"]

if TYPE_CHECKING:
    from .services.library.errors import IllegalMove
    from .services.library.files import audit, read, read_all
    from .services.library.game import Game
    from .services.library.learning import env
    from .services.library.queries import extract, sql
    from .services.library.starting import determinize, new_game
else:
    # The subpackages are not inside this folder in a checkout. import-linter reads them only if their parent has none.
    __spec__.has_location = False

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"{__name__}.services.{_MODULES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
