"""Exports and imports whole games."""

from string import hexdigits

from msgspec import json

from ....domain.formats.game_logs import error_of
from ....domain.log.record import Record
from ....domain.log.statements import Seal
from ....domain.rules.refusal import InputError
from ....domain.rules.words import listed, quoted
from ....domain.table.game_log import GameLog, names_at
from ....domain.table.terms import Board
from ...problems import Problem
from .. import proofs
from ..model import LogMetadata
from ..session import ReadSession
from ..streams import StoredGame
from ..unit_of_work import UnitOfWork
from .names import lineups
from .visibility import HIDDEN, is_face_up, is_hidden

_LONGEST_PLAYER_ID = 64


def complete_id(session: ReadSession, prefix: str) -> str:
    """Returns the id of the one game that starts so."""
    found = session.ids_starting(StoredGame, prefix)
    if not found and not set(prefix) <= set(hexdigits):
        raise Problem("not-found", f"This takes a stored game's id, and {quoted(prefix)} is none.")
    if not found:
        raise Problem("not-found", f"There is no file {quoted(prefix)}, and no game whose id starts so.")
    if len(found) > 1:
        raise Problem("ambiguous", f"More than one game's id starts with {quoted(prefix)}.")
    return found[0]


def full_log(session: ReadSession, stored: StoredGame) -> GameLog:
    """Returns all of a game, with its secrets. The caller must check that the reader may see them."""
    table = stored.table
    lines = session.lines(table.id, upto=table.version)
    unrevealed = None if table.closed and not isinstance(table.setup.source, Board) else stored.metadata.secret
    return GameLog(lines, table, lineups(session, table), unrevealed, stored.metadata.closing, warnings_of(stored))


def warnings_of(stored: StoredGame) -> list[str]:
    """Returns the warnings that the game's file got when it was imported."""
    return json.decode(stored.metadata.warnings or b"[]", type=list[str])


def public_game(session: ReadSession, game_id: str) -> StoredGame:
    """Returns a game, if it keeps no secrets."""
    stored = session.game(game_id)
    if is_hidden(session, stored):
        raise Problem("secret", HIDDEN)
    if not is_face_up(session, stored):
        raise Problem("secret", "The game is still running. Its log is opened once it has ended or been aborted.")
    return stored


def public_log(session: ReadSession, game_id: str) -> GameLog:
    return full_log(session, public_game(session, game_id))


def export(session: ReadSession, game_id: str) -> Record:
    return to_record(session, public_log(session, game_id))


def to_record(session: ReadSession, game_log: GameLog) -> Record:
    """Makes a game's record. A game that came as a record keeps the closing line that it came with."""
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
    game_id, last = game_log.table.id, len(game_log.lines) - 1
    if session.metadata(game_id) is None:
        return False
    if session.lines(game_id, last - 1, last) != [game_log.lines[last]]:
        raise InputError(f"The store holds game {game_id} with another history. Compare them with `decklog diff`.")
    return True


def other_names(session: ReadSession, game_log: GameLog) -> str | None:
    """Warns if the store has this game under other names than its file gives. A hidden board is not given away."""
    stored = session.game(game_log.table.id)
    if not game_log.lineups or is_hidden(session, stored):
        return None
    kept = lineups(session, stored.table)
    for step in sorted(lineup.step for lineup in (*kept, *game_log.lineups)):
        if (names := names_at(stored.table.game, kept, step)) != game_log.names(step):
            return f"This game is already stored with other names, which stay: {listed(map(quoted, names))}."
    return None


def admit(uow: UnitOfWork, game_log: GameLog, source: str) -> bool:
    """Stores an imported game, and says whether it was new."""
    if is_known(uow, game_log):
        return False
    names, warnings = json.encode(game_log.lineups), json.encode(game_log.warnings) if game_log.warnings else None
    metadata = LogMetadata(StoredGame.kind, game_log.secret, names, source, game_log.closing, warnings=warnings)
    uow.append(StoredGame(game_log.table, metadata), game_log.lines)
    return True
