"""From a GAME argument to the game: a file, or one in the store."""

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
    """A file wins over an id that is spelt alike. What cannot be an id is a file, even a missing one."""
    return bool(_ID.fullmatch(game)) and not os.path.isfile(game)  # noqa: PTH113  Path.is_file can raise.


def as_path(given: str) -> Path:
    """`Path("")` is the current folder, which a script with an unset variable does not mean."""
    if not given:
        raise Problem("bad-request", "An argument is empty, where a game or a file should be named.")
    return Path(given)


def load(game: str, *, look: bool = False) -> GameLog:
    """All of a game that keeps no secrets, or of any after a logged `look`. A faulty file opens up to its fault."""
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


def load_sound(game: str) -> GameLog:
    game_log = load(game)
    check_sound(game, game_log)
    return game_log


def load_to_watch(game: str) -> tuple[GameLog, bool]:
    """Any game, and whether it is face up. If not, the caller must show no more of it than a spectator sees."""
    if not is_id(game):
        return load(game), True
    from ..services.application.games.records import complete_id, full_log
    from ..services.application.games.visibility import is_face_up

    def load_stored(session: "ReadSession") -> tuple[GameLog, bool]:
        stored = session.game(complete_id(session, game))
        return full_log(session, stored), is_face_up(session, stored)

    with store.open_host() as host:
        return host.read(load_stored)


def check_sound(game: str, game_log: GameLog) -> None:
    if fault := error_of(game_log):
        named = in_file(game, fault)
        named.add_note(f"That is after step {game_log.table.version}: see `decklog dispute show {shlex.quote(game)}`.")
        raise named


def check_reachable(game: str, game_log: GameLog, at: int) -> None:
    """A step beyond a file's fault is missing because of that fault, so that is what the user is told."""
    if at > game_log.table.version:
        check_sound(game, game_log)
    check_step(game_log.table, at)


def check_disputable(game: str, game_log: GameLog, at: int) -> None:
    """The line at which a written game breaks the rules can be disputed, though it is no step."""
    if not (game_log.partial and at == game_log.table.version + 1):
        check_reachable(game, game_log, at)
