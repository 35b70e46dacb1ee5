"""Canonical JSON (RFC 8785) and the one hash function.

msgspec's sorted order is the RFC's for what we write: ASCII keys, strings and small integers.
"""

from hashlib import sha256
from typing import Annotated

from msgspec import Meta, json

Natural = Annotated[int, Meta(ge=0, le=2**53 - 1)]
"""Larger integers have no canonical form."""

Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$", max_length=64)]

canonical = json.Encoder(order="sorted").encode


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()
