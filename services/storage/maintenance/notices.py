"""Publishes a signed notice of a restore. Without it, an honest host would seem to have rewritten its ledger."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import update

from ....domain.log import merkle
from ....domain.log.notes import BadNote, Verifier, to_base64
from ....domain.log.rotations import KeyHistory
from ....domain.log.statements import Restored
from ...files.disk import write_file
from ...files.ledgers import read_notice
from ...problems import Problem
from ...settings import Settings
from .. import event_store
from ..database import Database
from ..keys import load_signer, notice_date, signer_for
from ..ledger import SqlLedger
from ..schema import host

# Rows are compared, not counted: after an earlier restore, each store may have rows that the other lacks.
_LOST = """
    SELECT
        (SELECT count(*) FROM replaced.steps AS old WHERE NOT EXISTS
            (SELECT 1 FROM main.steps WHERE log = old.log AND n = old.n AND line = old.line)),
        (SELECT count(*) FROM replaced.seals AS old WHERE NOT EXISTS
            (SELECT 1 FROM main.seals WHERE leaf = old.leaf AND note = old.note))
"""
_KEY = "SELECT key FROM replaced.host WHERE typeof(key) = 'text'"
_EARLIER = "SELECT position, note FROM replaced.notices WHERE typeof(note) = 'text' ORDER BY number"


def keep_newer_key(database: Database, restored: Settings, replaced: Path | None, key_file: Path) -> None:
    """Gives the restored store the replaced one's key, if that has succeeded the backup's, which may have leaked."""
    key = str(load_signer(database, restored.key_file).verifier)
    for (newer,) in _query_replaced(restored, replaced, _KEY):
        with suppress(BadNote, Problem):
            notes = [note for _, note in _query_replaced(restored, replaced, _EARLIER)]
            if key in KeyHistory(Verifier.parse(newer), notes).keys[1:]:
                write_file(restored.key_file, signer_for(newer, key_file).export().encode(), mode=0o600)
                key = newer
    with database.writing() as db:
        db.run(update(host).values(key=key))


def announce_restore(database: Database, restored: Settings, replaced: Path | None) -> Restored:
    """Adds the signed notice to the restored store, after any earlier notices that only `replaced` has."""
    signer = load_signer(database, restored.key_file)
    earlier = _query_replaced(restored, replaced, _EARLIER)
    with database.reading() as db:
        held = SqlLedger(db).notices()
    keys = KeyHistory(signer.verifier, [*held, *(note for _, note in earlier)])
    same_host = any(key in keys.keys for (key,) in _query_replaced(restored, replaced, _KEY))
    [lost] = (same_host and _query_replaced(restored, replaced, _LOST)) or [(None, None)]
    with database.writing() as db:
        ledger = SqlLedger(db)
        position, size = db.value(event_store.LAST_POSITION), ledger.size()
        for at, note in earlier:
            if note not in held and (note in keys.notes or read_notice(note, keys)):
                ledger.announce(min(at, position), note)
        notice = Restored(notice_date(), position, size, to_base64(merkle.root(ledger.subtree, size)), *lost)
        ledger.announce(position, signer.sign(notice.text))
    return notice


def _query_replaced(restored: Settings, replaced: Path | None, query: str) -> list[tuple[Any, ...]]:
    """Queries the replaced store without changing it. Returns no rows if that store is too damaged."""
    if replaced:
        uri = restored.sqlite_file.resolve().as_uri()
        with suppress(sqlite3.DatabaseError, UnicodeError), closing(sqlite3.connect(uri, uri=True)) as db:
            db.execute("ATTACH ? AS replaced", [f"{replaced.resolve().as_uri()}?immutable=1"])
            return db.execute(query).fetchall()
    return []
