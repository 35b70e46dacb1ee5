"""Canonical JSON (RFC 8785, for values without fractions), and the hash function that all logs use."""

import re
from hashlib import sha256
from typing import Annotated, Any

from msgspec import Meta, json

Natural = Annotated[int, Meta(ge=0, le=2**53 - 1)]
"""A whole number that JSON can hold exactly. Larger integers have no canonical form."""

Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$", max_length=64)]

_by_code_point = json.Encoder(order="sorted").encode
_by_field = json.Encoder(order="deterministic").encode
_BEYOND_FFFF = re.compile(rb"[\xf0-\xf4]")


def canonical(value: object) -> bytes:
    """Encodes a value as canonical JSON.

    RFC 8785 sorts keys by their UTF-16 code units, which differs from msgspec's order only beyond U+FFFF.
    """
    data = _by_code_point(value)
    if data.isascii() or not _BEYOND_FFFF.search(data):
        return data
    return json.encode(_by_code_unit(json.decode(data)))


def same_canonical_form(one: object, other: object) -> bool:
    """Returns whether two values of one type have the same canonical form. `==` cannot tell: 1 == True."""
    return _by_field(one) == _by_field(other)


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _by_code_unit(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _by_code_unit(value[key]) for key in sorted(value, key=lambda key: key.encode("utf-16-be"))}
    return list(map(_by_code_unit, value)) if isinstance(value, list) else value
