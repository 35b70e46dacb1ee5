"""What an import says of each game, and the check that stores nothing."""

from collections.abc import Sequence

from msgspec import Struct

from ..domain.formats.logbooks import fault_of
from ..domain.rules.refusal import Fault
from .reading import Found


class Imported(Struct, frozen=True):
    """`new` is None where the store was not asked."""

    file: str
    id: str
    game: str
    finished: bool
    scores: Sequence[int]
    warnings: Sequence[str]
    new: bool | None = None


class Refused(Struct, frozen=True):
    file: str
    fault: Fault


def check(found: Found, new: bool | None = None) -> Imported | Refused:
    file, book = found
    if isinstance(book, Fault):
        return Refused(file, book)
    if fault := fault_of(book):
        return Refused(file, fault)
    table = book.table
    return Imported(file, table.id, table.game.id, table.outcome is not None, table.scores, book.warnings, new)
