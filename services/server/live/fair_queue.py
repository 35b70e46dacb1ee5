"""Shares a few threads or processes between callers, so that one who asks for much delays only itself."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

_MOST_OVERTAKES = 3
"""After so many urgent turns in a row, other work gets one. Otherwise urgent work could starve it."""


class _Line(NamedTuple):
    caller: str
    urgent: bool


class FairQueue:
    """Gives free slots to the waiting callers in turn. No caller holds more than `per_caller` slots at once."""

    def __init__(self, slots: int, per_caller: int) -> None:
        self._free, self._per_caller = slots, per_caller
        self._lines: dict[_Line, deque[asyncio.Future[None]]] = {}
        self._held: Counter[str] = Counter()
        self._overtakes = 0

    async def run(self, caller: str, start: Callable[[], asyncio.Future[T]], *, urgent: bool = False) -> T:
        """Waits for a slot, and starts the work. Work that has started keeps its slot to its end, even if cancelled."""
        turn = asyncio.get_running_loop().create_future()
        self._lines.setdefault(_Line(caller, urgent), deque()).append(turn)
        self._hand_out()
        try:
            await turn
            work = start()
        except BaseException:
            if not turn.cancelled():
                self._release(caller)
            raise
        work.add_done_callback(partial(self._release, caller))
        return await asyncio.shield(work)

    def _release(self, caller: str, work: asyncio.Future[Any] | None = None) -> None:
        if work and not work.cancelled():
            work.exception()  # Its caller may have gone, and asyncio would then log the error as unhandled.
        self._free += 1
        self._held[caller] -= 1
        if not self._held[caller]:
            del self._held[caller]
        for line in (_Line(caller, True), _Line(caller, False)):
            if line in self._lines:
                self._lines[line] = self._lines.pop(line)  # Whoever came while it was served goes before it.
        self._hand_out()

    def _hand_out(self) -> None:
        while self._free and (line := self._next_line()):
            waiting = self._lines.pop(line)
            turn = waiting.popleft()
            if waiting:
                self._lines[line] = waiting
            if not turn.cancelled():
                self._free -= 1
                self._held[line.caller] += 1
                self._overtakes = self._overtakes + 1 if line.urgent else 0
                turn.set_result(None)

    def _next_line(self) -> _Line | None:
        ready = [line for line in self._lines if self._held[line.caller] < self._per_caller]
        urgent_is_next = self._overtakes < _MOST_OVERTAKES
        return min(ready, key=lambda line: line.urgent != urgent_is_next, default=None)


class FairThreads:
    """Threads behind a fair queue."""

    def __init__(self, name: str, size: int, per_caller: int) -> None:
        self._queue = FairQueue(size, per_caller)
        self._threads = ThreadPoolExecutor(size, name)

    async def run(self, caller: str, work: Callable[[], T]) -> T:
        return await self._queue.run(caller, partial(asyncio.get_running_loop().run_in_executor, self._threads, work))

    def close(self) -> None:
        self._threads.shutdown()
