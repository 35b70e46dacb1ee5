"""Exports a tournament."""

from ....domain.log.record import Record
from ....domain.log.statements import Seal
from ....domain.tournaments import events as ev
from ....domain.tournaments.evolve import DECODER
from ....domain.tournaments.state import Tournament
from ...files.bundles import pack
from ...problems import Problem
from .. import proofs
from ..games import records
from ..session import ReadSession
from .labels import names


def record_of(session: ReadSession, current: Tournament) -> Record:
    """Returns the tournament's record. It holds results on hidden boards too, so the caller must check for those."""
    seal = Seal(current.id, current.version + 1, current.head)
    closing = proofs.closing_line(session, seal, names(session, current), None, ended=current.closed)
    return Record(session.lines(current.id, upto=current.version), closing)


def export_bundle(session: ReadSession, tournament_id: str) -> bytes:
    """Packs the records of a tournament and its games, after the close or between rounds."""
    current = session.tournament(tournament_id)
    if current.running or current.has_unfinished_boards or any(map(current.is_hidden, current.on_boards.values())):
        raise Problem("secret", "Games are being played. A bundle is made between rounds, or after the close.")
    record = record_of(session, current)
    events = (event for line in record.lines for event in DECODER.decode(line).events)
    sheets = [event.sheet for event in events if isinstance(event, ev.Reported) and event.sheet]
    return pack(record, ((game, records.export(session, game)) for game in dict.fromkeys([*current.games, *sheets])))
