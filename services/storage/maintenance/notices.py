"""Publishes a signed notice of a restore. Without it, an honest host would seem to have rewritten its ledger."""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import insert, select

from ....domain.log import merkle
from ....domain.log.notes import to_base64
from ....domain.log.statements import Restored
from ...files.ledgers import read_notice
from ...settings import Settings
from .. import event_store
from ..database import Database
from ..keys import load_signer
from ..ledger import SqlLedger
from ..schema import notices

# Rows are compared, not counted: after an earlier restore, each store may have rows that the other lacks.
_LOST = """
    SELECT
        (SELECT count(*) FROM replaced.steps AS old WHERE NOT EXISTS
            (SELECT 1 FROM main.steps WHERE log = old.log AND n = old.n AND line = old.line)),
        (SELECT count(*) FROM replaced.seals AS old WHERE NOT EXISTS
            (SELECT 1 FROM main.seals WHERE leaf = old.leaf AND note = old.note))
    FROM replaced.host WHERE key = (SELECT key FROM main.host)
"""
_EARLIER = "SELECT position, note FROM replaced.notices WHERE typeof(note) = 'text' ORDER BY number"


def announce_restore(database: Database, restored: Settings, replaced: Path | None) -> None:
    """Adds the signed notice to the restored store, after any earlier notices that only `replaced` has."""
    signer = load_signer(database, restored.key_file)
    [lost] = _query_replaced(restored, replaced, _LOST)[:1] or [(None, None)]
    earlier = _query_replaced(restored, replaced, _EARLIER)
    with database.writing() as db:
        ledger = SqlLedger(db)
        position, size = db.value(event_store.LAST_POSITION), ledger.size()
        root = to_base64(merkle.root(ledger.subtree, size))
        held = dict(db.rows(select(notices.c.number, notices.c.note)))
        new = [
            (min(at, position), note)
            for at, note in earlier
            if note not in held.values() and read_notice(note, signer.verifier)
        ]
        notice = Restored(f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}", position, size, root, *lost)
        numbered = enumerate([*new, (position, signer.sign(notice.text))], max(held, default=-1) + 1)
        db.run_many(
            insert(notices).inline(), [{"number": n, "position": at, "note": note} for n, (at, note) in numbered]
        )


def _query_replaced(restored: Settings, replaced: Path | None, query: str) -> list[tuple[Any, ...]]:
    """Queries the replaced store without changing it. Returns no rows if that store is too damaged."""
    if replaced:
        uri = restored.sqlite_file.resolve().as_uri()
        with suppress(sqlite3.DatabaseError, UnicodeError), closing(sqlite3.connect(uri, uri=True)) as db:
            db.execute("ATTACH ? AS replaced", [f"{replaced.resolve().as_uri()}?immutable=1"])
            return db.execute(query).fetchall()
    return []
