"""A tournament's free text: its title, the names of teams and clubs, and reasons. It lies beside the log."""

from sqlalchemy import bindparam, delete, insert, select

from ....domain.tournaments.names import Names, Reason
from ....domain.tournaments.state import Tournament
from ...problems import Problem
from ...storage.schema import labels
from ..players.accounts import clean_name, names_of
from ..session import ReadSession
from ..unit_of_work import UnitOfWork, salt

LONGEST_REASON = 2000

_ALL = select(labels.c.kind, labels.c.key, labels.c.text, labels.c.salt).where(labels.c.log == bindparam("log"))
_ADD = insert(labels).inline()
_REMOVE = delete(labels).where(*(column == bindparam(column.name) for column in labels.primary_key))
_CLUBS = select(labels.c.key, labels.c.text).where(labels.c.log == bindparam("log"), labels.c.kind == "club")


def label(uow: UnitOfWork, tournament_id: str, kind: str, key: str | int, text: str | None) -> None:
    """Sets a `title`, or the name of a `team` or a `club`. No text erases it."""
    place = {"log": tournament_id, "kind": kind, "key": str(key)}
    cleaned = "" if text is None else clean_name(text)
    uow.db.run(_REMOVE, **place)
    uow.db.run(_ADD, **place, text=cleaned, salt=None)


def club_number(uow: UnitOfWork, tournament_id: str, name: str | None) -> int | None:
    """Clubs are numbered as they first appear. Letter case makes no other club."""
    if not name:
        return None
    known = uow.db.rows(_CLUBS, log=tournament_id)
    if number := next((int(key) for key, text in known if text.casefold() == clean_name(name).casefold()), None):
        return number
    label(uow, tournament_id, "club", len(known) + 1, name)
    return len(known) + 1


def reason(uow: UnitOfWork, tournament_id: str, text: str) -> str:
    """Keeps the text, and returns the hash that a step holds in its place."""
    text = text.replace("\r\n", "\n").strip()
    if not 0 < len(text) <= LONGEST_REASON or not "".join(text.split()).isprintable() or "\r" in text:
        raise Problem("malformed", f"A reason is 1 to {LONGEST_REASON} characters of plain text.")
    kept = Reason(text, salt())
    uow.db.run(_ADD, log=tournament_id, kind="reason", key=kept.hash, text=kept.text, salt=kept.salt)
    return kept.hash


def names(session: ReadSession, current: Tournament) -> Names:
    rows = session.db.rows(_ALL, log=current.id)

    def of(wanted: str) -> dict[str, str]:
        return {key: text for kind, key, text, _ in rows if kind == wanted}

    people = sorted(current.people)
    players = {player: name or "" for player, name in zip(people, names_of(session, people), strict=True)}
    reasons = {key: Reason(text, salted) for kind, key, text, salted in rows if kind == "reason"}
    return Names(of("title").get("", ""), players, of("team"), of("club"), reasons)
