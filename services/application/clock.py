"""The service's two measures of time, both in milliseconds: the time of day, and its uptime."""

import time
from collections.abc import Callable

LONGEST_SILENCE = 1000
"""A longer gap between two heartbeats is an outage."""


class ServerClock:
    """Players' clocks are charged in uptime, which the store keeps and which grows only between heartbeats.

    So it stands still while no server runs, and no change to any machine's time of day can affect it.
    """

    def __init__(self) -> None:
        self._last_heartbeat: int | None = None
        self._offset = 0

    def now(self) -> int:
        return time.time_ns() // 1_000_000

    def monotonic(self) -> int:
        return time.monotonic_ns() // 1_000_000

    def uptime(self) -> int | None:
        """Returns None unless this process has had a heartbeat just now. Then only the store knows."""
        moment = self.monotonic()
        if self._last_heartbeat is None or moment - self._last_heartbeat > LONGEST_SILENCE:
            return None
        return moment + self._offset

    def heartbeat(self, exchange: Callable[[int | None], int]) -> None:
        """Gives this process's uptime to `exchange`, and goes on from the store's, which that returns."""
        began, own = self.monotonic(), self.uptime()
        stored = exchange(own)
        if stored != own:
            # Measured after the exchange. Otherwise its latency would inflate the uptime with each heartbeat.
            offset = stored - self.monotonic()
            self._offset = max(offset, self._offset) if own is not None and stored > own else offset
        self._last_heartbeat = began
