"""What a process remembers between requests. It is never the truth: each use checks it against the store."""

from threading import Lock
from typing import Generic, TypeVar

V = TypeVar("V")


class LruCache(Generic[V]):
    """The values that were put in last. Safe in threads."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: dict[str, V] = {}
        self._lock = Lock()
        self.get = self._values.get

    def put(self, key: str, value: V) -> None:
        with self._lock:
            self._values.pop(key, None)
            self._values[key] = value
            if len(self._values) > self._size:
                del self._values[next(iter(self._values))]

    def clear(self) -> None:
        with self._lock:
            self._values.clear()
