"""Whole games on their way out of the store and into it."""

from string import hexdigits

from sqlalchemy import bindparam, select

from ...domain.formats.logbooks import fault_of
from ...domain.log.record import Record
from ...domain.log.statements import Seal
from ...domain.rules.refusal import Fault
from ...domain.rules.words import quoted
from ...domain.table.logbook import Logbook
from ...domain.table.terms import Board
from ..problems import Problem
from ..store import journal
from ..store.schema import games, logs
from . import proofs
from .hosted import SHUT, Hosted
from .names import lineups
from .session import Session
from .work import Work

_LONGEST_PLAYER_ID = 64

_CLOSING = select(logs.c.closing).where(logs.c.id == bindparam("id"))


def complete_id(session: Session, prefix: str) -> str:
    """The id of the one game that starts so."""
    found = session.ids_starting(games.c.id, prefix)
    if not found and not set(prefix) <= set(hexdigits):
        raise Problem("not-found", f"This takes a stored game's id, and {quoted(prefix)} is none.")
    if not found:
        raise Problem("not-found", f"There is no file {quoted(prefix)}, and no game whose id starts so.")
    if len(found) > 1:
        raise Problem("ambiguous", f"More than one game's id starts with {quoted(prefix)}.")
    return found[0]


def logbook(session: Session, hosted: Hosted) -> Logbook:
    """All of a game, its secrets too. Whoever passes it on must know that the reader may see them."""
    table = hosted.table
    lines = journal.lines(session.db, table.id, upto=table.version)
    unrevealed = None if table.closed and not isinstance(table.setup.source, Board) else hosted.secret
    return Logbook(lines, table, lineups(session, table), unrevealed, session.db.value(_CLOSING, id=table.id))


def open_logbook(session: Session, game_id: str) -> Logbook:
    """All of a game that keeps no secrets."""
    hosted = session.game(game_id)
    if hosted.shut:
        raise Problem("secret", SHUT)
    if not hosted.face_up:
        raise Problem("secret", "The game is still running. Its log is opened once it has ended or been aborted.")
    return logbook(session, hosted)


def export(session: Session, game_id: str) -> Record:
    return seal(session, open_logbook(session, game_id))


def seal(session: Session, book: Logbook) -> Record:
    """A game that came as a record keeps the closing line that it came with."""
    if book.closing:
        return Record(book.lines, book.closing)
    table = book.table
    fresh, ended = Seal(table.id, len(book.lines), table.head), table.closed or table.setup.scripted
    return Record(book.lines, proofs.closing_line(session, fresh, book.lineups, book.secret, ended=ended))


def is_known(session: Session, book: Logbook) -> bool:
    """Whether the store has this game. Raises a `Fault` if it cannot be imported."""
    if fault := fault_of(book):
        raise fault
    seated = filter(None, (*book.table.players, *(book.table.setup.terms.reserved or ())))
    if not all(player.isprintable() and len(player) <= _LONGEST_PLAYER_ID for player in seated):
        raise Fault(f"The store holds a player's id only if it is up to {_LONGEST_PLAYER_ID} printable characters.")
    held = journal.lines(session.db, book.table.id, len(book.lines) - 2, len(book.lines) - 1)
    if held == list(book.lines[-1:]):
        return True
    if session.db.row(_CLOSING, id=book.table.id):
        raise Fault(f"The store holds game {book.table.id} with another history. Compare them with `decklog diff`.")
    return False


def admit(work: Work, book: Logbook, source: str) -> bool:
    """Stores an imported game, and says whether it was new."""
    if is_known(work, book):
        return False
    work.open(Hosted(book.table, book.secret, imported=True), book.lines, book.lineups, source, book.closing)
    return True
