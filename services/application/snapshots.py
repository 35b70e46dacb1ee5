"""Encodes a stream's state, so that loading a long log does not fold all of it. A snapshot is only a cache."""

import pickle
import sys
from io import BytesIO
from typing import Any

from msgspec import Struct

from ...domain.games import registry
from ...domain.log.canonical import digest
from .checksums import checked, with_checksum
from .streams import Stream

INTERVAL = 128
"""Steps between two snapshots of a log."""


def encode(stream: Stream[Any]) -> bytes:
    return with_checksum(stream.state.head, pickle.dumps((stream.state, stream.uptime)))


def decode(data: bytes, line: bytes) -> tuple[Any, int | None] | None:
    """Returns the state and the uptime after this step, or None if the snapshot is stale or damaged."""
    if (body := checked(digest(line), data)) is None:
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
