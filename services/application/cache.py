"""What a process remembers. Each use is checked against the store, unless a log is closed."""

from threading import Lock
from typing import Any, Generic, TypeVar

from .model import Player
from .streams import KINDS, Stream

V = TypeVar("V")

_STREAMS = {"game": 4096, "tournament": 64, "season": 256}
_TOKENS = 16384


class LruCache(Generic[V]):
    """Keeps the values that were put in last. It is safe in threads."""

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


class Caches:
    """The streams and the holders of tokens, as they were read during one of the store's cache epochs."""

    def __init__(self, epoch: int) -> None:
        self.epoch = epoch
        self.streams = {kind: LruCache[Stream[Any]](_STREAMS[kind]) for kind in KINDS}
        self.tokens = LruCache[tuple[Player, int]](_TOKENS)

    def keep(self, stream: Stream[Any]) -> None:
        """Caches a stream, unless another thread has cached a later version."""
        cache = self.streams[stream.kind]
        known = cache.get(stream.state.id)
        if known is None or known.state.version < stream.state.version:
            cache.put(stream.state.id, stream)
