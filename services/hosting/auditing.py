"""Auditing the games in the store, running ones too."""

from msgspec.structs import replace
from sqlalchemy import bindparam, select

from ...domain.log.canonical import canonical
from ...domain.log.chain import Verdict
from ...domain.log.notes import BadNote, Verifier
from ...domain.log.record import Record, close
from ...domain.log.statements import Seal
from ...domain.table.audit import audit
from ..store import journal
from ..store.schema import games, seals
from . import records
from .session import Session

_ALL = select(games.c.id).order_by(games.c.position)
_SEAL = select(seals.c.note).where(seals.c.log == bindparam("id"))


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
    book, signer = records.logbook(session, hosted), session.host.signer
    if not hosted.face_up:
        return audit(records.seal(replace(book, secret=None), signer), pinned, withheld=hosted.secret).verdict
    kept = None if hosted.live else session.db.value(_SEAL, id=game_id)
    if kept is None:
        return audit(records.seal(book, signer), pinned).verdict
    # A fresh seal would vouch for whatever the store holds now. The one made at the end vouches for what it held then.
    try:
        sealed = Seal.parse(signer.verifier.open(kept))
    except BadNote as error:
        return Verdict(game_id, False, problem=f"The seal in the store does not hold: {error}.")
    return audit(Record(book.lines, canonical(close(sealed, book.lineups, signer, book.secret))), pinned).verdict
