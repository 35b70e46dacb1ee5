"""Whole games on their way out of the store and into it."""

from string import hexdigits

from sqlalchemy import bindparam, select

from ....domain.formats.game_logs import error_of
from ....domain.log.record import Record
from ....domain.log.statements import Seal
from ....domain.rules.refusal import InputError
from ....domain.rules.words import quoted
from ....domain.table.game_log import GameLog
from ....domain.table.terms import Board
from ...problems import Problem
from ...storage import event_store
from ...storage.schema import games, logs
from .. import proofs
from ..session import ReadSession
from ..streams import HIDDEN, StoredGame
from ..unit_of_work import UnitOfWork
from .names import lineups

_LONGEST_PLAYER_ID = 64

_CLOSING = select(logs.c.closing).where(logs.c.id == bindparam("id"))


def complete_id(session: ReadSession, prefix: str) -> str:
    """The id of the one game that starts so."""
    found = session.ids_starting(games.c.id, prefix)
    if not found and not set(prefix) <= set(hexdigits):
        raise Problem("not-found", f"This takes a stored game's id, and {quoted(prefix)} is none.")
    if not found:
        raise Problem("not-found", f"There is no file {quoted(prefix)}, and no game whose id starts so.")
    if len(found) > 1:
        raise Problem("ambiguous", f"More than one game's id starts with {quoted(prefix)}.")
    return found[0]


def full_log(session: ReadSession, stored: StoredGame) -> GameLog:
    """All of a game, its secrets too. Whoever passes it on must know that the reader may see them."""
    table = stored.table
    lines = event_store.lines(session.db, table.id, upto=table.version)
    unrevealed = None if table.closed and not isinstance(table.setup.source, Board) else stored.secret
    return GameLog(lines, table, lineups(session, table), unrevealed, session.db.value(_CLOSING, id=table.id))


def public_log(session: ReadSession, game_id: str) -> GameLog:
    """All of a game that keeps no secrets."""
    stored = session.game(game_id)
    if stored.shut:
        raise Problem("secret", HIDDEN)
    if not stored.face_up:
        raise Problem("secret", "The game is still running. Its log is opened once it has ended or been aborted.")
    return full_log(session, stored)


def export(session: ReadSession, game_id: str) -> Record:
    return seal(session, public_log(session, game_id))


def seal(session: ReadSession, game_log: GameLog) -> Record:
    """A game that came as a record keeps the closing line that it came with."""
    if game_log.closing:
        return Record(game_log.lines, game_log.closing)
    table = game_log.table
    fresh, ended = Seal(table.id, len(game_log.lines), table.head), table.closed or table.setup.scripted
    return Record(game_log.lines, proofs.closing_line(session, fresh, game_log.lineups, game_log.secret, ended=ended))


def is_known(session: ReadSession, game_log: GameLog) -> bool:
    """Whether the store has this game. Raises an `InputError` if it cannot be imported."""
    if error := error_of(game_log):
        raise error
    seated = filter(None, (*game_log.table.players, *(game_log.table.setup.terms.reserved or ())))
    if not all(player.isprintable() and len(player) <= _LONGEST_PLAYER_ID for player in seated):
        raise InputError(
            f"The store holds a player's id only if it is up to {_LONGEST_PLAYER_ID} printable characters."
        )
    held = event_store.lines(session.db, game_log.table.id, len(game_log.lines) - 2, len(game_log.lines) - 1)
    if held == list(game_log.lines[-1:]):
        return True
    if session.db.row(_CLOSING, id=game_log.table.id):
        raise InputError(
            f"The store holds game {game_log.table.id} with another history. Compare them with `decklog diff`."
        )
    return False


def admit(uow: UnitOfWork, game_log: GameLog, source: str) -> bool:
    """Stores an imported game, and says whether it was new."""
    if is_known(uow, game_log):
        return False
    uow.open(
        StoredGame(game_log.table, game_log.secret, imported=True),
        game_log.lines,
        game_log.lineups,
        source,
        game_log.closing,
    )
    return True
