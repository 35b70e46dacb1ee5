"""A host: a store, a signing key, and the two ways of using them, `read` and `write`."""

from collections.abc import Callable, Sequence
from functools import cached_property
from threading import Lock
from typing import Any, Self, TypeVar

from ...domain.log.notes import Signer
from ...domain.tournaments.state import Tournament
from ..problems import Problem
from ..settings import Settings
from ..storage.backends import backend_for
from ..storage.database import Database
from ..storage.keys import load_signer
from .cache import LruCache
from .clock import ServerClock
from .session import Player, ReadSession
from .streams import StoredGame
from .tournaments.process_manager import follow
from .unit_of_work import UnitOfWork

T = TypeVar("T")
Command = Callable[[UnitOfWork], T]

_CACHED_GAMES = 4096
_CACHED_TOURNAMENTS = 64
_CACHED_CALLERS = 16384


class _HalfDone(Exception):
    """A command failed after it had changed something, so its commit cannot be used."""


class Host:
    """A *spell* is a stretch of time in which this process alone wrote steps.

    A game that the writer cached in the current spell is known to be current, without a query.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        try:
            self.database = Database(backend_for(settings))
        except OSError as error:
            raise Problem("unusable-store", f"The store cannot be opened: {error}.") from None
        self.database.upgrade()
        self.games: LruCache[tuple[StoredGame, int | None]] = LruCache(_CACHED_GAMES)
        self.tournaments: LruCache[Tournament] = LruCache(_CACHED_TOURNAMENTS)
        self.callers: LruCache[Player] = LruCache(_CACHED_CALLERS)
        self.clock = ServerClock()
        self._writer = Lock()
        self._position = self._access = -1
        self._spell = self._writers = 0
        self.steps_written = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.database.close()

    @cached_property
    def signer(self) -> Signer:
        return load_signer(self.database, self.settings.key_file)

    def read(self, query: Callable[[ReadSession], T]) -> T:
        with self.database.reading() as connection:
            return query(ReadSession(self, connection))

    def write(self, command: Command[T]) -> T:
        """Returns once what the command did is durable."""
        [result] = self.write_together([command])
        if isinstance(result, Exception):
            raise result
        return result

    def write_together(self, commands: Sequence[Command[Any]]) -> list[Any]:
        """Runs the commands in one commit. Each gets its own result or exception, and none fails another."""
        try:
            return self._commit(commands)
        except Exception as error:
            self.callers.clear()  # A change to a player may have been rolled back.
            if isinstance(error, Problem):
                return [error] * len(commands)
            if len(commands) == 1:
                return [error.__cause__ if isinstance(error, _HalfDone) else error]
            half = len(commands) // 2
            return self.write_together(commands[:half]) + self.write_together(commands[half:])

    def catch_up(self, position: int, access: int) -> int:
        """Notes what other processes have written, and returns the spell."""
        if self._writers != self.database.writers:
            self._writers = self.database.writers
            for cache in (self.games, self.tournaments, self.callers):
                cache.clear()
        if position != self._position:
            self._position = position
            self._spell += 1
        if access != self._access:
            self._access = access
            self.callers.clear()
        return self._spell

    def _commit(self, commands: Sequence[Command[Any]]) -> list[Any]:
        _ = self.signer  # On first use it is made under the write lock, so that cannot wait until we hold it.
        results = []
        with self._writer:
            with self.database.writing() as connection:
                uow = UnitOfWork(self, connection, shared=len(commands) > 1)
                start = uow.position
                for command in commands:
                    try:
                        results.append(command(uow))
                    except Problem as problem:
                        if uow.half_done:
                            raise _HalfDone from problem
                        results.append(problem)
                    try:
                        follow(uow)
                    except Problem as problem:
                        raise _HalfDone from problem
                    uow.stand()
                uow.flush()
            self._position = uow.position
            self.steps_written += uow.position - start
            uow.committed()
        return results
