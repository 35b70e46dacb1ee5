"""The host's signing key: a file beside the store, whose public half the store remembers."""

from pathlib import Path
from secrets import token_bytes

from sqlalchemy import select, update

from ...domain.log.notes import BadNote, Signer
from ..files.disk import write_file
from ..problems import Problem
from .database import Database
from .schema import host

_KEY = select(host.c.key)


def load_signer(database: Database, file: Path) -> Signer:
    """Reads the key. It is made on first use, and never again: logs sealed by a second key would look forged."""
    with database.reading() as db:
        known = db.value(_KEY)
    if known is None:
        with database.writing("key") as db:
            if (known := db.value(_KEY)) is None:
                if not file.exists():
                    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                    write_file(file, Signer(token_bytes(32)).export().encode(), mode=0o600)
                known = str(read_signer(file).verifier)
                db.run(update(host).values(key=known))
    if not file.exists():
        raise Problem("unusable-store", f"The signing key {file} is missing. This store signs as {known}: restore it.")
    signer = read_signer(file)
    if str(signer.verifier) != known:
        raise Problem("unusable-store", f"{file} is not the key of this store, which signs as {known}.")
    return signer


def read_signer(file: Path) -> Signer:
    try:
        return Signer.parse(file.read_text("utf-8", "replace"))
    except (BadNote, OSError) as error:
        raise Problem("unusable-store", f"The signing key {file} cannot be read: {error}.") from None
