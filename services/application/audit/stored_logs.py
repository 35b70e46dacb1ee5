"""Auditing a log in the store, a running one too."""

from contextlib import suppress

from msgspec import DecodeError
from msgspec.structs import replace

from ....domain.log.chain import AuditFailure, Verdict, read_header
from ....domain.log.notes import BadNote, Verifier
from ....domain.log.receipts import Receipts
from ....domain.log.record import Record
from ....domain.log.statements import Seal
from ....domain.seasons.audit import audit_season
from ....domain.seasons.events import SeasonCreated
from ....domain.table.audit import audit
from ....domain.table.game_log import GameLog
from ....domain.tournaments.amendments import id_of_amendment
from ....domain.tournaments.audit import audit_tournament
from ....domain.tournaments.events import Founded
from ....domain.tournaments.names import Names
from ....domain.tournaments.state import Tournament
from ...files.ledgers import tell_notices
from .. import proofs
from ..games import records
from ..games.visibility import is_face_up
from ..seasons import views as seasons
from ..session import ReadSession
from ..streams import StoredTournament
from ..tournaments.bundles import record_of
from ..tournaments.labels import names


def audit_log(session: ReadSession, log: str, pinned: Verifier | None, receipts: Receipts = ()) -> Verdict:
    """Audits a log and its leaf in the ledger. The session must be consistent, or a new step could look forged."""
    _ = session.signer  # A missing key is an error of the host, which must not pass for a fault in the log.
    first = session.lines(log, upto=0)
    examine = _AUDITS.get(_first_event(first), _audit_game)
    verdict = replace(examine(session, log, pinned, receipts), id=log)
    if verdict.ok or not receipts:
        return verdict
    # A record tells only of the restores that were made while its log was open. The store knows of all.
    restores = tell_notices(session.store.ledger.notices(), proofs.key_history(session))
    return replace(verdict, caveats=list(dict.fromkeys([*verdict.caveats, *restores])))


def signed_here(session: ReadSession, receipts: Receipts) -> bool:
    for _, note in receipts:
        with suppress(BadNote):
            return bool(proofs.open_stored(session, note))
    return False


def _audit_game(session: ReadSession, log: str, pinned: Verifier | None, receipts: Receipts) -> Verdict:
    leaf = proofs.seal_of(session, log)
    try:
        stored = session.game(log)
    except Exception:
        # Loading trusts the steps, so damaged ones can fail it in any way. An audit trusts nothing.
        return _unloadable(session, log, leaf is not None, receipts)
    try:
        game_log = records.full_log(session, stored)
    except DecodeError as error:
        return _failed(f"The names in the store cannot be read: {error}.")
    if game_log.table.id != log:
        return _failed(f"Its steps are those of game {game_log.table.id}.")
    withheld = None if is_face_up(session, stored) else game_log.secret
    try:
        if leaf and (sealed := Seal.parse(proofs.open_stored(session, leaf[1]))).id != log:
            return _failed(f"Its entry in the ledger is the seal of another log, {sealed.id}.")
        record = records.to_record(session, replace(game_log, secret=None) if withheld else game_log)
    except BadNote as error:
        return _failed(f"The seal in the store does not hold: {error}.")
    verdict = audit(record, pinned, withheld, receipts).verdict
    closed_here = not stored.live and game_log.closing is None
    if verdict.ok and closed_here and not leaf:
        return _failed("It was closed here, and has no entry in the ledger.")
    if verdict.ok and leaf and not closed_here:
        return _failed("The ledger has an entry for it, but its steps do not close it here.")
    return verdict


class StoredSources:
    """Gives an audit the logs that it cites. They have audits of their own, so here they are only loaded."""

    def __init__(self, session: ReadSession) -> None:
        self._session = session

    def game(self, log: str, key: Verifier | None) -> GameLog | str:
        try:
            return records.full_log(self._session, self._session.game(log))
        except Exception:
            return "cannot be opened in the store."

    def tournament(self, log: str, key: Verifier | None) -> tuple[Tournament, Names] | str:
        try:
            state = self._session.get(StoredTournament, log).state
        except Exception:
            return "cannot be opened in the store."
        return state, names(self._session, state)


def _audit_tournament(session: ReadSession, log: str, pinned: Verifier | None, receipts: Receipts) -> Verdict:
    sealed, sources = proofs.seal_of(session, log) is not None, StoredSources(session)
    try:
        current = session.get(StoredTournament, log).state
        record = record_of(session, current)
    except Exception:
        return _unopened(audit_tournament(Record(session.lines(log), None), sources).verdict)
    verdict = audit_tournament(record, sources, pinned, receipts).verdict
    if verdict.ok and current.closed != sealed:
        return _failed("Its steps and the ledger do not agree on whether it is closed.")
    if verdict.ok and current.seal and current.closed and session.metadata(later := id_of_amendment(current.seal)):
        return replace(verdict, caveats=[*verdict.caveats, f"It has been amended since, in the log {later}."])
    return verdict


def _audit_season(session: ReadSession, log: str, pinned: Verifier | None, receipts: Receipts) -> Verdict:
    sources = StoredSources(session)
    try:
        season, record = session.season(log), seasons.record_of(session, log)
    except Exception:
        return _unopened(audit_season(Record(session.lines(log), None), sources))
    verdict = audit_season(record, sources, pinned, receipts)
    for tournament, citation in season.tournaments.items() if verdict.ok else ():
        if proofs.seal_of(session, later := id_of_amendment(citation.seal)):
            return _failed(f"It has not followed the amendment {later} of tournament {tournament}.")
    return verdict


_AUDITS = {Founded.__name__: _audit_tournament, SeasonCreated.__name__: _audit_season}


def _first_event(lines: list[bytes]) -> str:
    """Returns the type that says what kind of log it is. The kind in the store is not signed, so it is not trusted."""
    try:
        return read_header(lines[0]).type if lines else ""
    except AuditFailure:
        return ""


def _unopened(of_steps: Verdict) -> Verdict:
    return _failed("The store has its steps, and cannot open it.") if of_steps.step is None else of_steps


def _unloadable(session: ReadSession, log: str, in_ledger: bool, receipts: Receipts) -> Verdict:
    if lines := session.lines(log):
        return _unopened(audit(Record(lines, None)).verdict)
    if signed_here(session, receipts):
        return _failed("The game is missing from the store, though this host signed a receipt for it.")
    return _failed(f"The store has no steps of it{', though its seal is in the ledger' if in_ledger else ''}.")


def _failed(problem: str) -> Verdict:
    return Verdict(None, False, problem=problem)


def audit_public_game(session: ReadSession, game_id: str) -> Verdict:
    """Audits a game that keeps no secrets. The host knows its own key, but not that of a record that it imported."""
    foreign = records.public_game(session, game_id).metadata.closing is not None
    return audit_log(session, game_id, None if foreign else session.signer.verifier)
