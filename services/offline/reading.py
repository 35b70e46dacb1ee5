"""The games in users' files."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...domain.formats.logbooks import read_logbooks
from ...domain.rules.refusal import Fault
from ...domain.table.logbook import Logbook
from ..files import Source, printable, sources
from ..problems import Problem


class Found(NamedTuple):
    """One game of a file, or why it cannot be read."""

    file: str
    game: Logbook | Fault


def games_in(files: Iterable[Source]) -> Iterator[Found]:
    for source in files:
        try:
            data = source.read()
        except Fault as fault:
            yield Found(source.name, fault)
        else:
            yield from (Found(source.name, game) for game in read_logbooks(data))


def only_game(path: Path) -> Logbook:
    """The one game that a file holds. A faulty record comes with its `flaw`."""
    name = printable(str(path))
    match list(islice(games_in(sources([path])), 2)):
        case [Found(_, Logbook() as book)]:
            return book
        case [Found(file, Fault() as fault)] | [Found(file, Fault() as fault), Found(_, Fault())]:
            raise in_file(file, fault)
        case []:
            raise Problem("not-found", f"{name} holds no game.")
        case _:
            raise Problem("ambiguous", f"{name} holds several games. Import it, then name one by its id.")


def in_file(name: str, fault: Fault) -> Fault:
    """The same fault, saying which file has it."""
    return type(fault)(f"{name}: {fault}")
