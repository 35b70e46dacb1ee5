"""What a command wants to write, and how the changes of many commands are written in one transaction."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from .model import IdempotencyRecord
from .ports import Repositories, Transaction
from .streams import Append


class Changes(Struct):
    """The writes of one command, and the conditions under which they are still right."""

    cache_epoch: int

    versions: dict[str, int] = {}
    """Each log that the command read, at the version that it read."""
    players_version: int | None = None
    """Set if the caller's token came from the cache."""
    guards: list[tuple[Callable[[Repositories], Any], Any]] = []
    """Queries on other tables, each with the answer that the command was given."""
    other_locks: set[str] = set()

    appends: dict[str, Append[Any]] = {}
    idempotency_records: list[IdempotencyRecord] = []
    writes: list[Callable[[Repositories], None]] = []
    needs_sequencer: bool = False
    erases_name: bool = False

    @property
    def locks(self) -> set[str]:
        return self.versions.keys() | self.other_locks

    def without_writes(self) -> "Changes":
        return Changes(self.cache_epoch, self.versions, self.players_version, self.guards, self.other_locks)


def apply(transaction: Transaction, group: Sequence[Changes], cache_epoch: int) -> list[bool]:
    """Writes each command's changes if their conditions hold, and says for each whether they did.

    A log whose lock the transaction does not hold counts as changed.
    """
    locks = [each.locks for each in group]
    # If two commands read one log at different versions, only the later version can be the current one.
    checked = dict(sorted(read for each in group for read in each.versions.items()))
    records = [record for each in group for record in each.idempotency_records]
    unavailable = transaction.not_locked(set().union(*locks)) | transaction.conflicts(checked, records)
    verdicts = []
    for changes, needed in zip(group, locks, strict=True):
        holds = (
            needed.isdisjoint(unavailable)
            and changes.versions.items() <= checked.items()
            and changes.cache_epoch == cache_epoch
            and changes.players_version in (None, transaction.players_version)
            and all(query(transaction) == answer for query, answer in changes.guards)
        )
        verdicts.append(holds)
        if holds:
            unavailable |= needed
    accepted = [changes for changes, holds in zip(group, verdicts, strict=True) if holds]
    transaction.events.append([append for each in accepted for append in each.appends.values()])
    transaction.idempotency.add([record for each in accepted for record in each.idempotency_records])
    for write in (write for each in accepted for write in each.writes):
        write(transaction)
    return verdicts
