"""Guards stored data that was derived from a log, so that stale or damaged data is passed over.

A checksum covers the hash of the log's step, and so the version of the rules, which step 0 names. It also covers the
domain's code, which may derive something else after an upgrade.
"""

from functools import cache
from hashlib import sha256
from pathlib import Path

from ...domain.games import registry

_CHECKSUM_BYTES = 32


def with_checksum(head: str, body: bytes) -> bytes:
    return _checksum(head, body) + body


def checked(head: str, data: bytes) -> bytes | None:
    """Returns the body that `with_checksum` was given, or None if it is stale or damaged."""
    checksum, body = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    return body if checksum == _checksum(head, body) else None


def _checksum(head: str, body: bytes) -> bytes:
    return sha256(_code_digest() + head.encode() + body).digest()


@cache
def _code_digest() -> bytes:
    domain = Path(registry.__file__).parents[1]
    return sha256(b"".join(file.read_bytes() for file in sorted(domain.rglob("*.py")))).digest()
