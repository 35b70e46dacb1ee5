"""A tournament's free text: its title, the names of teams and clubs, and reasons. It is stored beside the log."""

from collections.abc import Iterable

from ....domain.tournaments.names import Names, Reason
from ....domain.tournaments.state import Tournament
from ...problems import Problem
from ..model import Labels
from ..players.accounts import clean_name
from ..session import ReadSession
from ..unit_of_work import UnitOfWork, salt

LONGEST_REASON = 2000


def label(uow: UnitOfWork, tournament_id: str, kind: str, key: str | int, text: str | None) -> None:
    """Sets a `title`, or the name of a `team` or a `club`. None erases it."""
    uow.changes.erases_name |= text is None
    _put(uow, tournament_id, kind, str(key), "" if text is None else clean_name(text), None)


def club_number(uow: UnitOfWork, tournament_id: str, name: str | None) -> int | None:
    """Returns a club's number. Clubs are numbered as they first appear, and letter case makes no other club."""
    if not name:
        return None
    known = _texts(uow.labels(tournament_id), "club")
    if number := next(
        (int(key) for key, text in known.items() if text.casefold() == clean_name(name).casefold()), None
    ):
        return number
    label(uow, tournament_id, "club", len(known) + 1, name)
    return len(known) + 1


def reason(uow: UnitOfWork, tournament_id: str, text: str) -> str:
    """Keeps the text, and returns the hash that a step holds in its place."""
    text = text.replace("\r\n", "\n").strip()
    if not 0 < len(text) <= LONGEST_REASON or not "".join(text.split()).isprintable() or "\r" in text:
        raise Problem("malformed", f"A reason is 1 to {LONGEST_REASON} characters of plain text.")
    kept = Reason(text, salt())
    _put(uow, tournament_id, "reason", kept.hash, kept.text, kept.salt)
    return kept.hash


def names(session: ReadSession, current: Tournament) -> Names:
    labels, players = session.labels(current.origin), player_names(session, current.people)
    title, teams, clubs = (_texts(labels, kind) for kind in ("title", "team", "club"))
    # A reason that came after this version of the log is left out, or a bundle would not fit its own steps.
    logged = current.reasons
    reasons = {key: Reason(text, salted or "") for (_, key), (text, salted) in labels.items() if key in logged}
    return Names(title.get("", ""), players, teams, clubs, reasons)


def player_names(session: ReadSession, ids: Iterable[str]) -> dict[str, str]:
    return {each: player.name if player else "" for each, player in session.find_players(sorted(ids)).items()}


def title_of(session: ReadSession, log: str) -> str:
    """Returns the title of a tournament or a season."""
    return _texts(session.labels(log), "title").get("", "")


def _texts(labels: Labels, wanted: str) -> dict[str, str]:
    return {key: text for (kind, key), (text, _) in labels.items() if kind == wanted}


def _put(uow: UnitOfWork, tournament_id: str, kind: str, key: str, text: str, salted: str | None) -> None:
    uow.labels(tournament_id)[kind, key] = text, salted
    uow.defer(lambda store: store.labels.put(tournament_id, kind, key, text, salted))
