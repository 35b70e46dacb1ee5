"""The key with which a client signs its player's moves."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key

from ...domain.log.notes import to_base64
from ...domain.log.statements import Statement
from .errors import ClientError


class PlayerKey:
    """An Ed25519 key in a PEM file. A missing file is made, so that only its owner can read it."""

    def __init__(self, file: Path) -> None:
        try:
            if not file.exists():
                _create(file)
            private = load_pem_private_key(file.read_bytes(), None)
        except OSError as error:
            raise ClientError("bad-request", f"The key file {file} cannot be used: {error.strerror}.") from None
        except (ValueError, TypeError, UnsupportedAlgorithm):
            private = None
        if not isinstance(private, Ed25519PrivateKey):
            raise ClientError("bad-request", f"{file} is not an Ed25519 private key in PEM, without a password.")
        self._private = private
        self.public = to_base64(private.public_key().public_bytes_raw())

    def sign(self, statement: Statement) -> str:
        return to_base64(self._private.sign(statement.text.encode()))


def _create(file: Path) -> None:
    pem = Ed25519PrivateKey.generate().private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    # If another process has just made the file, its key must stay.
    with suppress(FileExistsError), open(file, "xb", opener=partial(os.open, mode=0o600)) as opened:
        opened.write(pem)
