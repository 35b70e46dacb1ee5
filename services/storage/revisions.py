"""Which schema a store has, and refusing one that this version does not know."""

from collections.abc import Sequence

from sqlalchemy import column, select, table

from ...domain.rules.words import quoted
from ..problems import Problem
from . import schema
from .backends import Backend
from .connection import Connection

_STAMPS = table("alembic_version", column("version_num"))
STAMP = select(_STAMPS.c.version_num)


class NewerStore(Problem):
    """The store is from a newer decklog. Nothing may be written to it, or beside it."""


def read(backend: Backend, db: Connection) -> str | None:
    """Returns None if the store is yet to be made."""
    tables = db.column(backend.tables)
    stamps = db.column(STAMP) if _STAMPS.name in tables else []
    if not stamps and schema.steps.name not in tables:
        return None
    # The name of a later revision need not sort after ours.
    if len(stamps) != 1 or stamps[0] not in schema.REVISIONS:
        raise newer(stamps)
    return stamps[0]


def newer(stamps: Sequence[object]) -> NewerStore:
    named = ", ".join(quoted(str(stamp)) for stamp in stamps) or "unnamed"
    detail = f"The store is from a newer decklog: its schema is {named}, and this one's is {schema.REVISION}."
    return NewerStore("unusable-store", f"{detail} Nothing was changed. Upgrade decklog.")
