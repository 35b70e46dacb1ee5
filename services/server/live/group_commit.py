"""Group commit: the commands that arrive while one commit is on its way to the disk share the next."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread, current_thread
from time import perf_counter
from typing import Any, TypeVar

from ...application.host import CommitResult, Decision, Host
from ...problems import BUSY, UNSURE, Problem
from . import metrics

T = TypeVar("T")
Decide = Callable[[], Decision[T] | None]
"""Gives a decision just before its commit. It must be quick, and must not touch the store."""
_Waiting = tuple[Decide[Any], asyncio.Future[Any]]

_LARGEST_GROUP = 256
_PATIENCE_SECONDS = 25
"""Longer than the store's own time-outs. It is for what they cannot interrupt, such as a disk that does not answer."""

_log = logging.getLogger("decklog")


class GroupCommitter:
    """Commits in a thread of its own. Each commit of the host, in any thread, is published on the event loop."""

    def __init__(self, host: Host[Any], publish: Callable[[CommitResult], None]) -> None:
        self._host = host
        self._publish = publish
        self._waiting: list[_Waiting] = []
        self._groups: SimpleQueue[list[_Waiting]] = SimpleQueue()
        self._busy = self._hanging = False
        self._unpublished: list[CommitResult] = []
        self._thread = Thread(target=self._run, name="writer", daemon=True)

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._host.on_commit = self._on_commit
        self._thread.start()

    async def close(self) -> None:
        with suppress(Problem):
            await self.commit(lambda: None)
        self._groups.put([])
        self._host.on_commit = None

    def commit(self, decide: Decide[T]) -> asyncio.Future[Decision[T] | None]:
        """Gives the committed decision, or None after a conflict. It goes ahead even if its caller stops waiting."""
        if self._hanging:
            raise Problem("unavailable", BUSY)
        answer = self._loop.create_future()
        self._waiting.append((decide, answer))
        if not self._busy:
            self._busy = True
            self._loop.call_soon(self._next_group)
        return answer

    def _next_group(self) -> None:
        group, self._waiting = self._waiting[:_LARGEST_GROUP], self._waiting[_LARGEST_GROUP:]
        self._busy = bool(group)
        if group:
            self._timeout = self._loop.call_later(_PATIENCE_SECONDS, self._give_up, group)
            self._groups.put(group)

    def _give_up(self, group: Sequence[_Waiting]) -> None:
        """Answers all who wait. Until the commit returns, further commands are refused at once."""
        _log.warning("a commit hangs")
        for commands, detail in ((group, UNSURE), (self._waiting, BUSY)):
            for _, answer in commands:
                if not answer.done():
                    answer.set_exception(Problem("unavailable", detail))
        self._waiting, self._hanging = [], True

    def _answer(self, group: Sequence[_Waiting], results: Sequence[object], commits: Sequence[CommitResult]) -> None:
        self._timeout.cancel()
        self._hanging = False
        self._next_group()
        for (_, answer), result in zip(group, results, strict=True):
            if not answer.done():
                answer.set_result(result)
        for committed in commits:
            self._publish(committed)

    def _on_commit(self, committed: CommitResult) -> None:
        if current_thread() is self._thread:
            self._unpublished.append(committed)  # It goes with the answers, which saves waking the loop twice.
        else:
            self._loop.call_soon_threadsafe(self._publish, committed)

    def _run(self) -> None:
        while group := self._groups.get():
            results = [decide() for decide, _ in group]
            if decisions := [each for each in results if each]:
                began = perf_counter()
                verdicts = iter(self._host.commit(decisions))
                metrics.COMMIT_SECONDS.observe(perf_counter() - began)
                metrics.COMMANDS.inc(len(decisions))
                results = [each if each and next(verdicts) else None for each in results]
            commits, self._unpublished = self._unpublished, []
            self._loop.call_soon_threadsafe(self._answer, group, results, commits)
