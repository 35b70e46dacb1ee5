"""Reads the games in users' files."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...domain.formats.game_logs import partial_game, read_game_logs
from ...domain.rules.refusal import InputError
from ...domain.rules.transcript import PartialGameError
from ...domain.table.game_log import GameLog
from ..problems import Problem
from .disk import Source, Unreadable, printable, sources

_IMPORT_IT = "Name a file with one game, or import them and name one by its id."


class GameInFile(NamedTuple):
    """One game of a file, or why it cannot be read."""

    file: str
    game: GameLog | InputError


def games_in(files: Iterable[Source]) -> Iterator[GameInFile]:
    for source in files:
        try:
            data = source.read()
        except InputError as error:
            yield GameInFile(source.name, error)
        else:
            yield from (GameInFile(source.name, game) for game in read_game_logs(data))


def only_game(path: Path, *, allow_partial: bool = False, if_several: str = _IMPORT_IT) -> GameLog:
    """Reads the one game that a file holds. With `allow_partial`, a sheet with an error is read up to that error."""
    name = printable(str(path))
    match list(islice(games_in(sources([path])), 2)):
        case [GameInFile(_, GameLog() as game_log)]:
            return game_log
        case [GameInFile(file, InputError() as error)] | [
            GameInFile(file, InputError() as error),
            GameInFile(_, InputError()),
        ]:
            if allow_partial and isinstance(error, PartialGameError):
                return partial_game(error)
            raise in_file(file, error)
        case []:
            raise Problem("not-found", f"{name} holds no game.")
        case [GameInFile(first, _), GameInFile(second, GameLog())] if first != second:
            raise Problem("ambiguous", f"{name} holds several games, such as {second}. {if_several}")
        case _:
            raise Problem("ambiguous", f"{name} holds several games. {if_several}")


def in_file(name: str, error: InputError) -> InputError:
    """Returns the same error, with the file's name in its message."""
    return (Unreadable if isinstance(error, Unreadable) else InputError)(f"{name}: {error}")
