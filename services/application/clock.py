"""The service's time."""

import time


class ServerClock:
    """Milliseconds since 1970 that follow the wall clock forward, and keep their pace when it jumps back.

    A jump forward looks like an outage, and is excused like one.
    """

    def __init__(self) -> None:
        self.reset()

    def now(self) -> int:
        steady = _steady()
        self._lead = max(self._lead, _wall() - steady)
        return steady + self._lead

    def not_before(self, moment: int) -> None:
        """Nodes keep to the fastest of their clocks."""
        self._lead = max(self._lead, moment - _steady())

    def reset(self) -> None:
        """Goes back to the wall clock, which is harmless while no game's clock runs."""
        self._lead = _wall() - _steady()


def _wall() -> int:
    return time.time_ns() // 1_000_000


def _steady() -> int:
    return time.monotonic_ns() // 1_000_000
