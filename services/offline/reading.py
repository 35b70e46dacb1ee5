"""The games in users' files."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...domain.formats.logbooks import before_breach, read_logbooks
from ...domain.rules.refusal import Fault
from ...domain.rules.transcript import Breach
from ...domain.table.logbook import Logbook
from ..files import Source, Unreadable, printable, sources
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


def only_game(path: Path, *, up_to_breach: bool = False) -> Logbook:
    """The one game that a file holds. A faulty record comes with its `flaw`, and if asked a sheet with its `breach`."""
    name = printable(str(path))
    match list(islice(games_in(sources([path])), 2)):
        case [Found(_, Logbook() as book)]:
            return book
        case [Found(file, Fault() as fault)] | [Found(file, Fault() as fault), Found(_, Fault())]:
            if up_to_breach and isinstance(fault, Breach):
                return before_breach(fault)
            raise in_file(file, fault)
        case []:
            raise Problem("not-found", f"{name} holds no game.")
        case _:
            raise Problem("ambiguous", f"{name} holds several games. Import it, then name one by its id.")


def in_file(name: str, fault: Fault) -> Fault:
    """The same fault, saying which file has it."""
    return (Unreadable if isinstance(fault, Unreadable) else Fault)(f"{name}: {fault}")
