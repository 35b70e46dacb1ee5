"""The health check: whether the store can be read and written just now, and this node has its key."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Any

from ...application.host import Host
from ...problems import Problem

TIMEOUT_SECONDS = 3
PROBE_SECONDS = 1
"""The outcome of a write counts for so long, so that callers cannot make the disk busy."""


class HealthCheck:
    """Callers who ask at the same time share one check."""

    def __init__(self, host: Host[Any], run: Callable[[Callable[[], Any]], Awaitable[Any]]) -> None:
        self._host = host
        self._run = run
        self._checking: asyncio.Future[Problem | None] | None = None
        self._write_problem: Problem | None = None
        self._next_probe = 0.0

    async def check(self) -> None:
        """Raises the problem that a write would meet."""
        if self._checking is None or self._checking.done():
            self._checking = asyncio.ensure_future(self._run(self._find_problem))
        checking = self._checking
        await asyncio.wait([checking], timeout=TIMEOUT_SECONDS)
        if not checking.done():
            raise Problem("unavailable", f"The store has not answered for {TIMEOUT_SECONDS} seconds.")
        if problem := checking.result():
            raise Problem(problem.code, problem.detail)

    def _find_problem(self) -> Problem | None:
        if problem := _problem_of(lambda: self._host.read(lambda session: session.signer)):
            self._next_probe = 0.0
            return problem
        if monotonic() >= self._next_probe:
            self._write_problem = _problem_of(self._host.store.probe_write)
            self._next_probe = monotonic() + PROBE_SECONDS
        return self._write_problem


def _problem_of(action: Callable[[], object]) -> Problem | None:
    try:
        action()
    except Problem as problem:
        return problem
    return None
