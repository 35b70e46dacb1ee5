"""Storing the games that were found in files."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from ...domain.rules.refusal import Fault
from ..importing import Imported, Refused, check
from ..reading import Found
from .host import Host
from .records import admit
from .work import Work

# Enough to share the cost of a commit, and few enough that a server's moves hardly wait for the lock.
_STEPS_PER_COMMIT = 4000


def import_games(host: Host, games: Iterable[Found]) -> Iterator[Imported | Refused]:
    """Reports each game in order, once it is durable. Files are read and judged outside the write lock."""
    for batch in _batches(games):
        yield from host.write(partial(_admit_all, batch))


def _batches(games: Iterable[Found]) -> Iterator[list[Found]]:
    batch: list[Found] = []
    steps = 0
    for found in games:
        batch.append(found)
        steps += 1 if isinstance(found.game, Fault) else len(found.game.lines)
        if steps >= _STEPS_PER_COMMIT:
            yield batch
            batch, steps = [], 0
    if batch:
        yield batch


def _admit_all(batch: Sequence[Found], work: Work) -> list[Imported | Refused]:
    return [_admit(work, found) for found in batch]


def _admit(work: Work, found: Found) -> Imported | Refused:
    if isinstance(found.game, Fault):
        return check(found)
    try:
        return check(found, new=admit(work, found.game, found.file))
    except Fault as fault:
        return Refused(found.file, fault)
