"""Signed notes and their keys (C2SP signed-note v1, with Ed25519)."""

import re
from base64 import b64decode, b64encode
from hashlib import sha256
from typing import Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

_ED25519 = b"\x01"
_PRIVATE = "PRIVATE+KEY+"
_MOST_SIGNATURES = 100
_FORBIDDEN = re.compile(r"[\x00-\x09\x0b-\x1f\ud800-\udfff]")
_SIGNATURE = re.compile(r"— ([^\s+]+) (\S+)")
_KEY = re.compile(r"([^\s+\ud800-\udfff]+)\+([0-9a-f]{8})\+(\S+)")


class BadNote(Exception):
    """Raised when a note or a key is malformed, or a signature is invalid."""


def to_base64(data: bytes) -> str:
    return b64encode(data).decode()


def from_base64(text: str) -> bytes:
    """Decodes base64. Unlike `b64decode`, it refuses every spelling except the canonical one."""
    try:
        data = b64decode(text, validate=True)
    except ValueError:
        raise BadNote("it holds broken base64") from None
    if to_base64(data) != text:
        raise BadNote("it holds broken base64")
    return data


def note_text(note: str) -> str:
    """Returns a note's text without checking its signatures."""
    return _split(note)[0]


class Verifier:
    """A named public key, which checks signed notes."""

    def __init__(self, name: str, public: bytes) -> None:
        self.name = name
        self.id = sha256(name.encode() + b"\n" + _ED25519 + public).digest()[:4]
        self._public = public
        self._key = Ed25519PublicKey.from_public_bytes(public)

    @classmethod
    def parse(cls, text: str) -> Self:
        name, key_id, public = _key_parts(text)
        verifier = cls(name, public)
        if verifier.id.hex() != key_id:
            raise BadNote("the key's id does not belong to it")
        return verifier

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{to_base64(_ED25519 + self._public)}"

    def open(self, note: str) -> str:
        """Returns the note's text if this key signed it, and raises `BadNote` otherwise."""
        text, signatures = _split(note)
        ours = [blob[4:] for name, blob in signatures if name == self.name and blob[:4] == self.id]
        if not ours:
            raise BadNote(f"it is not signed by {self.name}")
        try:
            for signature in ours:
                self._key.verify(signature, text.encode())
        except InvalidSignature:
            raise BadNote("its signature is wrong") from None
        return text


class Signer:
    """A private key of 32 random bytes, which signs notes. By default its name is derived from its public key."""

    def __init__(self, private: bytes, name: str | None = None) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(private)
        public = self._key.public_key().public_bytes_raw()
        self.verifier = Verifier(name or f"decklog/{sha256(public).hexdigest()[:12]}", public)

    @classmethod
    def parse(cls, text: str) -> Self:
        name, key_id, private = _key_parts(text.strip().removeprefix(_PRIVATE))
        signer = cls(private, name)
        if signer.verifier.id.hex() != key_id:
            raise BadNote("the key's id does not belong to it")
        return signer

    def export(self) -> str:
        private = to_base64(_ED25519 + self._key.private_bytes_raw())
        return f"{_PRIVATE}{self.verifier.name}+{self.verifier.id.hex()}+{private}\n"

    def sign(self, text: str) -> str:
        signature = to_base64(self.verifier.id + self._key.sign(text.encode()))
        return f"{text}\n— {self.verifier.name} {signature}\n"

    def cosign(self, note: str) -> str:
        """Adds this key's signature to a note, unless it is there. The caller must have verified the note."""
        text = note_text(note)
        line = self.sign(text).removeprefix(f"{text}\n")
        return note if line in note else note + line


def _key_parts(text: str) -> tuple[str, str, bytes]:
    found = _KEY.fullmatch(text)
    if not found:
        raise BadNote("a key is written NAME+ID+BASE64")
    key = from_base64(found[3])
    if len(key) != 33 or key[:1] != _ED25519:
        raise BadNote("it is not an Ed25519 key")
    return found[1], found[2], key[1:]


def _split(note: str) -> tuple[str, list[tuple[str, bytes]]]:
    text, gap, block = note.rpartition("\n\n")
    if not gap or not block.endswith("\n") or _FORBIDDEN.search(note):
        raise BadNote("it is not a signed note")
    if block.count("\n") > _MOST_SIGNATURES:
        raise BadNote(f"it has more than {_MOST_SIGNATURES} signatures")
    signatures = []
    for line in block[:-1].split("\n"):
        found = _SIGNATURE.fullmatch(line)
        if not found:
            raise BadNote("a signature line is malformed")
        signatures.append((found[1], from_base64(found[2])))
    return text + "\n", signatures
