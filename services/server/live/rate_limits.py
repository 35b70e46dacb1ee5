"""Rate limits, counted in this process and added up in Redis in the background."""

import time
from collections import Counter
from collections.abc import Mapping

WINDOW_SECONDS = 10
PER_ADDRESS = 20_000
_TOKEN_SHARE = 10
_LOOPBACK = ("127.0.0.1", "::1")


class RateLimits:
    """Allows so many requests a window from one address, and a tenth of that with one token.

    Unless a limit is given, the host's own programs, on loopback and not behind a proxy, have none.
    """

    def __init__(self, per_address: int | None) -> None:
        self._limit = per_address or PER_ADDRESS
        self._exempt = () if per_address else _LOOPBACK
        self._window = 0
        self._counts: Counter[str] = Counter()
        self._unshared: Counter[str] = Counter()

    def wait(self, address: str, token_hash: str | None) -> int:
        """Counts a request. Returns the seconds until it would be admitted: 0 if it is."""
        if address in self._exempt:
            return 0
        window, elapsed = divmod(int(time.time()), WINDOW_SECONDS)
        if window != self._window:
            self._window, self._counts, self._unshared = window, Counter(), Counter()
        # A token that is over its limit does not use up the quota of its IP address.
        admitted = token_hash is None or self._count(token_hash) <= max(1, self._limit // _TOKEN_SHARE)
        return 0 if admitted and self._count(address) <= self._limit else WINDOW_SECONDS - elapsed

    def unshared(self) -> tuple[int, Counter[str]]:
        """Returns the window, and the requests in it that other nodes have not been told of."""
        counts, self._unshared = self._unshared, Counter()
        return self._window, counts

    def learn(self, window: int, totals: Mapping[str, int]) -> None:
        if window == self._window:
            for key, total in totals.items():
                self._counts[key] = max(self._counts[key], total + self._unshared[key])

    def _count(self, key: str) -> int:
        self._unshared[key] += 1
        self._counts[key] += 1
        return self._counts[key]
