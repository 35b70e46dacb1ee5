"""Loads the game that a GAME argument names, from a file or from the store."""

import os
import re
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

from ..domain.formats.game_logs import error_of
from ..domain.table.game_log import GameLog
from ..services.files.lookups import check_step
from ..services.files.reading import in_file, only_game
from ..services.problems import Problem
from . import store

if TYPE_CHECKING:
    from ..services.application.session import ReadSession

_ID = re.compile("[0-9a-fA-F]{1,32}")


def is_id(game: str) -> bool:
    """Says whether the argument is a game's id. It is not if a file of that name exists."""
    return bool(_ID.fullmatch(game)) and not os.path.isfile(game)  # noqa: PTH113  Path.is_file can raise.


def as_path(given: str) -> Path:
    """Converts an argument to a path. It refuses an empty one, which `Path` would take for the current folder."""
    if not given:
        raise Problem("bad-request", "An argument is empty, where a game or a file should be named.")
    return Path(given)


def load(game: str, *, look: bool = False) -> GameLog:
    """Loads a game with all its cards. A stored game that still has secrets needs `look`, which is logged.

    A file with an error is loaded up to that error.
    """
    if not is_id(game):
        return only_game(as_path(game), allow_partial=True)
    from ..services.application.directing import look_at_log
    from ..services.application.games.records import complete_id, public_log
    from ..services.application.players.access import operator

    with store.open_host() as host:
        if look:
            return host.write(lambda uow: look_at_log(uow, operator(uow), complete_id(uow, game)))
        try:
            return host.read(lambda session: public_log(session, complete_id(session, game)))
        except Problem as problem:
            if problem.code == "secret":
                problem.add_note("Until then `replay`, `why` and `dispute show` take --look, and log that you looked.")
            raise


def load_valid(game: str) -> GameLog:
    game_log = load(game)
    check_valid(game, game_log)
    return game_log


def load_to_watch(game: str) -> tuple[GameLog, bool]:
    """Loads any game, and says whether all its cards may be shown. If not, show only what a spectator sees."""
    if not is_id(game):
        return load(game), True
    from ..services.application.games.records import complete_id, full_log
    from ..services.application.games.visibility import is_face_up

    def load_stored(session: "ReadSession") -> tuple[GameLog, bool]:
        stored = session.game(complete_id(session, game))
        return full_log(session, stored), is_face_up(session, stored)

    with store.open_host() as host:
        return host.read(load_stored)


def check_valid(game: str, game_log: GameLog) -> None:
    if error := error_of(game_log):
        named = in_file(game, error)
        named.add_note(f"That is after step {game_log.table.version}: see `decklog dispute show {shlex.quote(game)}`.")
        raise named


def check_reachable(game: str, game_log: GameLog, at: int) -> None:
    """Checks that step `at` exists. If an error in the file comes before that step, it raises that error."""
    if at > game_log.table.version:
        check_valid(game, game_log)
    check_step(game_log.table, at)


def check_disputable(game: str, game_log: GameLog, at: int) -> None:
    """Checks that step `at` can be disputed. That includes a file's illegal move, which never became a step."""
    if not (game_log.partial and at == game_log.table.version + 1):
        check_reachable(game, game_log, at)
