"""The host's signing key: a file beside the store, whose public half the store remembers."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from secrets import token_bytes

from sqlalchemy import update

from ...domain.log.notes import BadNote, Signer, Verifier
from ...domain.log.rotations import KeyHistory
from ...domain.log.statements import Rotated
from ..files.disk import sync_folder, write_file
from ..files.ledgers import read_notice
from ..problems import Problem
from . import event_store
from .database import Database
from .ledger import KEY, SqlLedger
from .schema import host

_LOCK = "key"


def load_signer(database: Database, file: Path) -> Signer:
    """Reads the store's key. It is made on first use, and not again if it is lost: only a rotation replaces it."""
    known = _known_key(database) or _make_first_key(database, file)
    while True:
        try:
            return signer_for(known, file)
        except Problem:
            before, known = known, _known_key(database)
            if known == before:  # Otherwise a rotation came between the query and the file.
                raise


def signer_for(known: str, file: Path) -> Signer:
    """Reads the private half of a store's key, and finishes a rotation that was interrupted after its commit."""
    with suppress(BadNote, FileNotFoundError):
        if (successor := _successor_file(file, Verifier.parse(known).id.hex())).exists():
            successor.replace(file)
    if not file.exists():
        raise Problem("unusable-store", f"The signing key {file} is missing. This store signs as {known}: restore it.")
    signer = read_signer(file)
    if str(signer.verifier) != known:
        advice = "After `decklog key --rotate`, every node needs the new file. After a restore, it needs the backup's."
        raise Problem("unusable-store", f"{file} is not the key of this store, which signs as {known}. {advice}")
    return signer


def rotate_key(database: Database, file: Path, *, leaked: bool) -> Rotated:
    """Replaces the key, and publishes a notice that both keys sign.

    The new key is on disk before the commit, and takes the old one's place after it. So wherever the process dies,
    the key that the store names can be found.
    """
    load_signer(database, file)
    with database.writing(_LOCK) as db:
        ledger, new = SqlLedger(db), Signer(token_bytes(32))
        old = signer_for(db.value(KEY), file)
        for abandoned in file.parent.glob(_successor_file(file, "*").name):
            abandoned.unlink()
        write_file(_successor_file(file, new.verifier.id.hex()), new.export().encode(), mode=0o600)
        sync_folder(file.parent)
        reason = "leaked" if leaked else "restored" if _has_just_lost_seals(ledger, old.verifier) else "planned"
        rotation = Rotated(notice_date(), str(old.verifier), str(new.verifier), reason, ledger.size())
        ledger.announce(db.value(event_store.LAST_POSITION), new.cosign(old.sign(rotation.text)))
        db.run(update(host).values(key=rotation.new))
    load_signer(database, file)
    return rotation


def notice_date() -> str:
    return f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"


def read_signer(file: Path) -> Signer:
    try:
        return Signer.parse(file.read_text("utf-8", "replace"))
    except (BadNote, OSError) as error:
        raise Problem("unusable-store", f"The signing key {file} cannot be read: {error}.") from None


def _known_key(database: Database) -> str:
    with database.reading() as db:
        return db.value(KEY) or ""


def _make_first_key(database: Database, file: Path) -> str:
    with database.writing(_LOCK) as db:
        if (known := db.value(KEY)) is None:
            if not file.exists():
                file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_file(file, Signer(token_bytes(32)).export().encode(), mode=0o600)
            known = str(read_signer(file).verifier)
            db.run(update(host).values(key=known))
    return known


def _successor_file(file: Path, key_id: str) -> Path:
    return file.with_name(f"{file.name}.{key_id}.new")


def _has_just_lost_seals(ledger: SqlLedger, key: Verifier) -> bool:
    restores = (read_notice(note, KeyHistory(key)) for note in ledger.notices()[-1:])
    return any(each and each.lost_entries != 0 and each.size == ledger.size() for each in restores)
