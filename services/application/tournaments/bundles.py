"""Exports a tournament."""

from collections.abc import Iterable

from ....domain.log.record import Record
from ....domain.log.statements import Seal, seal_of
from ....domain.tournaments import events as ev
from ....domain.tournaments.evolve import DECODER
from ....domain.tournaments.state import Tournament
from ...files.bundles import TOURNAMENT, pack
from ...problems import Problem
from .. import proofs
from ..games import records
from ..session import ReadSession
from ..streams import StoredTournament
from .labels import names


def record_of(session: ReadSession, current: Tournament) -> Record:
    """Returns the tournament's record. It holds results on hidden boards too, so the caller must check for those."""
    closing = proofs.closing_line(session, seal_of(current), names(session, current), None, ended=current.closed)
    return Record(session.lines(current.id, upto=current.version), closing)


def keeps_secrets(current: Tournament) -> bool:
    """Returns whether a bundle would give away cards that are still to be played."""
    hidden = any(map(current.is_hidden, current.on_boards.values()))
    return bool(current.running) or current.has_unfinished_boards or hidden


def export_bundle(session: ReadSession, tournament_id: str) -> bytes:
    """Packs the records of a tournament and its games, after the close or between rounds."""
    current = session.tournament(tournament_id)
    if keeps_secrets(current):
        raise Problem("secret", "Games are being played. A bundle is made between rounds, or after the close.")
    record = record_of(session, current)
    return pack_with_sources(session, TOURNAMENT, record, current.citations, _games_in(record))


def pack_with_sources(
    session: ReadSession, main: str, record: Record, citations: Iterable[Seal], games: Iterable[str] = ()
) -> bytes:
    """Packs a record with its games, the tournaments that it cites, and all that those need in turn."""
    cited: dict[str, Record] = {}
    waiting = [seal.id for seal in citations]
    for log in waiting:
        if log not in cited:
            state = session.get(StoredTournament, log).state
            cited[log] = record_of(session, state)
            waiting += [seal.id for seal in state.citations]
    needed = dict.fromkeys([*games, *(game for each in cited.values() for game in _games_in(each))])
    return pack(main, record, cited.items(), ((game, records.export(session, game)) for game in needed))


def _games_in(record: Record) -> list[str]:
    events = [event for line in record.lines for event in DECODER.decode(line).events]
    sheets = [event.sheet for event in events if isinstance(event, ev.Reported) and event.sheet]
    return [event.game for event in events if isinstance(event, ev.GameSet)] + sheets
