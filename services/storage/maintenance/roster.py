"""The players, as the host's operator finds and adds them."""

from collections.abc import Iterator
from functools import partial

from sqlalchemy import bindparam

from ....domain.rules.words import quoted
from ...application.host import Host
from ...application.players import access
from ...application.players.accounts import Credentials, find_player
from ...application.session import PLAYER, Player, ReadSession
from ...application.unit_of_work import UnitOfWork
from ...problems import Problem
from ..schema import players

_PAGE = 200
_NAMED = PLAYER.where(players.c.name == bindparam("name")).limit(2)


def add(uow: UnitOfWork, name: str, *, director: bool) -> tuple[Player, Credentials]:
    operator = access.operator(uow)
    made = access.sign_up(uow, operator, name)
    return access.appoint(uow, operator, made.id, True) if director else access.get_player(uow, made.id), made


def everyone(host: Host) -> Iterator[Player]:
    operator, after = host.write(access.operator), ""
    while page := host.read(partial(access.list_players, director=operator, after=after, limit=_PAGE)):
        yield from page
        after = page[-1].id


def identify(session: ReadSession, wanted: str) -> str:
    """From an id, or a name that only one player has. An id wins, since anybody can take one as a name."""
    if player := find_player(session, wanted):
        return player.id
    found = session.db.column(_NAMED, name=wanted) if wanted and wanted.isprintable() else []
    if not found:
        raise Problem("not-found", f"There is no player {quoted(wanted)}.")
    if len(found) > 1:
        raise Problem("ambiguous", f"More than one player is called {quoted(wanted)}. Give an id.")
    return found[0]
