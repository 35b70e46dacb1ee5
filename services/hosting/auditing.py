"""Auditing the games in the store, running ones too."""

from msgspec.structs import replace
from sqlalchemy import select

from ...domain.log.chain import Verdict
from ...domain.log.notes import BadNote, Verifier
from ...domain.log.record import Record
from ...domain.table.audit import audit
from ..store import journal
from ..store.schema import games
from . import records
from .session import Session

_ALL = select(games.c.id).order_by(games.c.position)


def all_ids(session: Session) -> list[str]:
    return session.db.column(_ALL)


def audit_stored(session: Session, game_id: str, pinned: Verifier | None) -> Verdict:
    try:
        hosted = session.game(game_id)
    except Exception:
        # Loading trusts the steps, so damaged ones can fail it in any way. An audit trusts nothing.
        verdict = audit(Record(journal.lines(session.db, game_id), None)).verdict
        if verdict.step is None:
            raise
        return replace(verdict, id=game_id)
    book = records.logbook(session, hosted)
    withheld = None if hosted.face_up else book.secret
    try:
        record = records.seal(session, replace(book, secret=None) if withheld else book)
    except BadNote as error:
        return Verdict(game_id, False, problem=f"The seal in the store does not hold: {error}.")
    return audit(record, pinned, withheld).verdict
