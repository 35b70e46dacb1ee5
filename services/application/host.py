"""The way of a command: decide, commit at the expected versions, and publish."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct

from ...domain.log.notes import Signer
from ..problems import Problem
from ..settings import Settings
from .cache import Caches
from .changes import Changes, apply
from .clock import ServerClock
from .erasure import remove_copies
from .ports import Repositories, Store, Transaction
from .session import ConsistentSession, ReadSession
from .staging import stage_long_logs
from .streams import Append
from .unit_of_work import CachedUnitOfWork, UnitOfWork

T = TypeVar("T")
AnyStore = TypeVar("AnyStore", bound=Store)
Query = Callable[[ReadSession], T]
Command = Callable[[UnitOfWork], T]

OPTIMISTIC_ATTEMPTS = 2
"""After so many conflicts a command is decided while it holds its locks, so that busy tables cannot starve it."""

_LOCKED_ATTEMPTS = 8
_SEQUENCER_LOCK = "sequencer"
_NOT_IN_LEDGER = "This was stored, but the store failed before its seal was in the ledger. The seal will follow."


class SealPending(Exception):
    """A query needs the place in the ledger of a seal that the sequencer has not reached yet."""


class Decision(Struct, Generic[T]):
    """What a command came to: its result or its error, and its changes."""

    changes: Changes
    result: Any = None
    error: Exception | None = None

    @property
    def needs_commit(self) -> bool:
        """A command that writes nothing is checked too if it read several logs, which may not have fitted together."""
        return bool(self.changes.appends or self.changes.writes) or len(self.changes.versions) > 1

    def outcome(self) -> T:
        if self.error:
            raise self.error
        return self.result


class CommitResult(Struct, frozen=True):
    """The steps of one commit, for whoever publishes them."""

    appends: list[Append[Any]]
    players_version: int


class Host(Generic[AnyStore]):
    """Runs commands and queries against one store.

    A command is decided outside any lock, and committed only if no log that it read has changed. After a conflict it
    is decided again, so it must have no effects outside its unit of work.
    """

    def __init__(
        self,
        settings: Settings,
        store: AnyStore,
        load_signer: Callable[[], Signer],
        process_managers: Sequence[Command[None]],
    ) -> None:
        self.settings = settings
        self.store = store
        self.clock = ServerClock()
        self.on_commit: Callable[[CommitResult], object] | None = None
        self._load_signer = load_signer
        self._signer: Signer | None = None
        self._process_managers = process_managers
        self._caches = Caches(store.cache_epoch)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.store.close()

    @property
    def signer(self) -> Signer:
        """The key as of the last commit, or of the last query that signed. The first use makes it, if need be."""
        self._signer = self._signer or self._load_signer()
        return self._signer

    def read(self, query: Query[T], *, consistent: bool = False) -> T:
        """Runs a query. A `consistent` one sees the store as of one moment, past every cache and snapshot."""
        while True:
            try:
                with self.store.reading(consistent=consistent) as store:
                    kind, caches = (ConsistentSession, Caches(0)) if consistent else (ReadSession, self.caches)
                    return query(kind(store, caches, self.clock, self._signer_of(store)))
            except SealPending:
                self._sequence()

    def write(self, command: Command[T]) -> T:
        """Runs a command, and returns once its changes are durable."""
        locks: set[str] = set()
        for _ in range(OPTIMISTIC_ATTEMPTS):
            decision = self.decide(command)
            stage_long_logs(self.store, decision.changes)
            if not decision.needs_commit or self.commit([decision])[0]:
                return self.finish(decision)
            locks |= decision.changes.locks
        return self.write_locked(command, locks)

    # The parts of `write`. A server calls them one by one, so that many commands share a commit.

    def decide(self, command: Command[T]) -> Decision[T]:
        _ = self.signer  # The first use makes the key, in a transaction of its own.
        with self.store.reading() as store:
            return self._decide(command, UnitOfWork(store, self.caches, self.clock, self._signer_of(store)))

    def decide_from_cache(self, command: Command[T]) -> Decision[T] | None:
        """Decides without any query. Returns None if that fails in any way, and `decide` must then be asked."""
        try:
            decision = self._decide(command, CachedUnitOfWork(self.caches, self.clock, lambda: self.signer))
        except Exception:
            return None
        return decision if decision.error is None and decision.needs_commit else None

    def commit(self, decisions: Sequence[Decision[Any]]) -> list[bool]:
        """Commits decisions in one transaction. False marks a conflict. Any other failure becomes their error."""
        try:
            # It does not wait for a lock, or one busy game would hold up all the others in the group.
            locks = {lock for decision in decisions for lock in decision.changes.locks}
            with self.store.writing(*locks, wait=False) as transaction:
                verdicts = self._apply(transaction, decisions)
        except Exception as error:
            if len(decisions) > 1 and not isinstance(error, Problem):
                return [self.commit([decision])[0] for decision in decisions]
            for decision in decisions:
                decision.error, decision.changes = error, decision.changes.without_writes()
            return [True] * len(decisions)
        self._publish([each for each, holds in zip(decisions, verdicts, strict=True) if holds], transaction)
        return verdicts

    def write_locked(self, command: Command[T], locks: set[str]) -> T:
        """Decides and commits in one transaction, which first waits for these locks."""
        for _ in range(_LOCKED_ATTEMPTS):
            with self.store.writing(*locks) as transaction:
                uow = UnitOfWork(transaction, self.caches, self.clock, self._signer_of(transaction))
                decision = self._decide(command, uow)
                [holds] = self._apply(transaction, [decision])
            if holds:
                self._publish([decision], transaction)
                return self.finish(decision)
            if decision.changes.locks <= locks:
                self.clear_caches()  # Nobody else could write, so a cache was wrong.
            locks = locks | decision.changes.locks
        raise Problem("unavailable", "Other commands kept changing what this one needs. Nothing was stored: try again.")

    def awaits_sequencer(self, decision: Decision[Any]) -> bool:
        return decision.changes.needs_sequencer and not self.store.single_writer

    def finish(self, decision: Decision[T]) -> T:
        """Gives a committed command's answer, once its seals are in the ledger and what it erased is gone."""
        if self.awaits_sequencer(decision):
            try:
                self._sequence()
            except Problem as problem:
                raise Problem(problem.code, _NOT_IN_LEDGER) from None
        if decision.changes.erases_name:
            remove_copies(self.store, self.clock.now())
        return decision.outcome()

    def run_sequencer(self) -> None:
        """Does what the sequencer has left to do, if anything: after a crash, or for logs that are not sealed yet."""
        if self.read(lambda session: session.store.sequencer.has_work()):
            self._sequence()

    def _sequence(self) -> None:
        with self.store.writing(_SEQUENCER_LOCK) as transaction:
            transaction.sequencer.run()

    @property
    def caches(self) -> Caches:
        if self._caches.epoch != self.store.cache_epoch:
            self.clear_caches()
        return self._caches

    def clear_caches(self) -> None:
        self._caches = Caches(self.store.cache_epoch)

    def _follow_key(self, key: str | None) -> Signer:
        """Returns the signer for the key that the store names, which any process may have replaced."""
        signer = self.signer
        if key and key != str(signer.verifier):
            signer = self._signer = self._load_signer()
            if key != str(signer.verifier):
                raise Problem("unavailable", "The host's key was replaced just now. Nothing was stored: try again.")
        return signer

    def _signer_of(self, store: Repositories) -> Callable[[], Signer]:
        """Gives a session its signer. The store is asked only if something is signed."""
        return lambda: self._follow_key(store.ledger.key())

    def _decide(self, command: Command[T], uow: UnitOfWork) -> Decision[T]:
        decision = Decision(uow.changes)
        try:
            try:
                decision.result = command(uow)
            except Problem as problem:
                if problem is not uow.recorded_refusal:
                    raise
                decision.error = problem
            for process_manager in self._process_managers:
                process_manager(uow)
            uow.take_snapshots()
        except (Problem, AssertionError, LookupError) as error:
            # The cause may be that two logs were read at different moments. If so, the commit finds a conflict.
            return Decision(uow.changes.without_writes(), error=error)
        return decision

    def _apply(self, transaction: Transaction, decisions: Sequence[Decision[Any]]) -> list[bool]:
        self._follow_key(transaction.key)  # A node that lacks the key could sign no receipt, so it must not write.
        group = [decision.changes for decision in decisions]
        verdicts = apply(transaction, group, self.store.cache_epoch)
        if self.store.single_writer and any(each.needs_sequencer for each in group):
            transaction.sequencer.run()  # This transaction holds the sequencer's lock too.
        return verdicts

    def _publish(self, decisions: Sequence[Decision[Any]], transaction: Transaction) -> None:
        appends = [append for decision in decisions for append in decision.changes.appends.values()]
        caches = self.caches
        for append in appends:
            # Imports come by the thousand, and would push the live games out.
            if append.before or append.after.live:
                caches.keep(append.after)
        if appends and self.on_commit:
            self.on_commit(CommitResult(appends, transaction.players_version))
