"""The players, as the host's operator finds and adds them."""

from collections.abc import Iterator
from functools import partial

from sqlalchemy import bindparam

from ...domain.rules.words import quoted
from ..hosting import access
from ..hosting.host import Host
from ..hosting.players import Credentials, find_player
from ..hosting.session import PLAYER, Player, Session
from ..hosting.work import Work
from ..problems import Problem
from ..store.schema import players

_PAGE = 200
_NAMED = PLAYER.where(players.c.name == bindparam("name")).limit(2)


def add(work: Work, name: str, *, director: bool) -> tuple[Player, Credentials]:
    operator = access.operator(work)
    made = access.sign_up(work, operator, name)
    return access.appoint(work, operator, made.id, True) if director else access.get_player(work, made.id), made


def everyone(host: Host) -> Iterator[Player]:
    operator, after = host.write(access.operator), ""
    while page := host.read(partial(access.list_players, director=operator, after=after, limit=_PAGE)):
        yield from page
        after = page[-1].id


def identify(session: Session, wanted: str) -> str:
    """From an id, or a name that only one player has. An id wins, since anybody can take one as a name."""
    if player := find_player(session, wanted):
        return player.id
    found = session.db.column(_NAMED, name=wanted) if wanted and wanted.isprintable() else []
    if not found:
        raise Problem("not-found", f"There is no player {quoted(wanted)}.")
    if len(found) > 1:
        raise Problem("ambiguous", f"More than one player is called {quoted(wanted)}. Give an id.")
    return found[0]
