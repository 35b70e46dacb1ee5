"""Encodes a stream's state, so that loading a long log does not fold all of it.

A snapshot is only a cache. Its checksum covers the hash of its step, and so the version of the rules, which step 0
names. It also covers the domain's code, which may lay out a state differently after an upgrade.
"""

import pickle
import sys
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any

from msgspec import Struct

from ...domain.games import registry
from ...domain.log.canonical import digest
from .streams import Stream

INTERVAL = 128
"""Steps between two snapshots of a log."""

_CHECKSUM_BYTES = 32


def encode(stream: Stream[Any]) -> bytes:
    body = pickle.dumps((stream.state, stream.uptime))
    return _checksum(stream.state.head, body) + body


def decode(data: bytes, line: bytes) -> tuple[Any, int | None] | None:
    """Returns the state and the uptime after this step, or None if the snapshot is stale or damaged."""
    checksum, body = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    if checksum != _checksum(digest(line), body):
        return None
    try:
        return _StructsOnly(BytesIO(body)).load()
    except pickle.UnpicklingError:
        return None


class _StructsOnly(pickle.Unpickler):
    """Builds only structs and games. A store may come from somebody else's backup, and must not run code."""

    def find_class(self, module: str, name: str) -> Any:
        found = getattr(sys.modules.get(module), name, None)
        if found is registry.find_game or (isinstance(found, type) and issubclass(found, Struct)):
            return found
        raise pickle.UnpicklingError(f"{module}.{name}")


def _checksum(head: str, body: bytes) -> bytes:
    return sha256(_code_digest() + head.encode() + body).digest()


@cache
def _code_digest() -> bytes:
    domain = Path(registry.__file__).parents[1]
    return sha256(b"".join(file.read_bytes() for file in sorted(domain.rglob("*.py")))).digest()
