"""Interrupts blocking calls that take too long."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock, Thread

_CHECK_SECONDS = 0.25


class Watchdog:
    """One thread watches all calls, since starting a timer's thread for each would slow every move."""

    def __init__(self) -> None:
        self._deadlines: dict[Callable[[], None], float] = {}
        self._lock = Lock()
        self._running = False

    @contextmanager
    def watching(self, seconds: float, interrupt: Callable[[], None]) -> Iterator[None]:
        """Calls `interrupt` in another thread if the block takes longer. It is never called after the block."""
        with self._lock:
            self._deadlines[interrupt] = time.monotonic() + seconds
            if not self._running:
                Thread(target=self._run, name="watchdog", daemon=True).start()
                self._running = True
        try:
            yield
        finally:
            with self._lock:
                self._deadlines.pop(interrupt, None)

    def _run(self) -> None:
        while True:
            time.sleep(_CHECK_SECONDS)
            with self._lock:
                for interrupt in [each for each, due in self._deadlines.items() if due < time.monotonic()]:
                    del self._deadlines[interrupt]
                    interrupt()
                if not self._deadlines:
                    self._running = False
                    return
