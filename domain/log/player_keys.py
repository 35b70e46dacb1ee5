"""The keys with which players sign their moves: Ed25519, with keys and signatures in base64."""

from functools import lru_cache

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from .notes import BadNote, from_base64
from .statements import Statement


@lru_cache(maxsize=4096)
def _public_key(key: str) -> Ed25519PublicKey | None:
    try:
        return Ed25519PublicKey.from_public_bytes(from_base64(key))
    except (BadNote, ValueError):
        return None


def is_key(key: str) -> bool:
    return _public_key(key) is not None


def is_signed(statement: Statement, key: str, signature: str) -> bool:
    if (public := _public_key(key)) is None:
        return False
    try:
        public.verify(from_base64(signature), statement.text.encode())
    except (BadNote, InvalidSignature, UnicodeError):
        return False
    return True
