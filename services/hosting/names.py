"""Who played a game, by name. Names lie beside the log, so that they can be changed or erased."""

from collections.abc import Sequence

from msgspec import json
from sqlalchemy import bindparam, select

from ...domain.rules.game import AnyGame
from ...domain.rules.transcript import Lineup
from ...domain.table.logbook import names_at
from ...domain.table.table import Table
from ..store.schema import logs
from .players import names_of
from .session import Session

_WRITTEN = select(logs.c.lineups, logs.c.source).where(logs.c.id == bindparam("id"))


class Sitting(Lineup, frozen=True):
    """A lineup as the store keeps it. Where `players` names one of this host, its current name counts."""

    players: tuple[str | None, ...] = ()


def sittings(session: Session, game_id: str, first_step: int, seated: Sequence[str | None]) -> list[Sitting]:
    """Those that came with an import or from a fork's parent, then the players who joined here."""
    written, source = session.db.rows(_WRITTEN, id=game_id)[0]
    found = json.decode(written, type=list[Sitting])
    if source is None and any(seated):
        found.append(Sitting(first_step, ("",) * len(seated), tuple(seated)))
    return found


def named(session: Session, sitting: Sitting) -> Lineup:
    current = names_of(session, sitting.players)
    return Lineup(sitting.step, tuple(name or "" for name in current) or sitting.seats)


def lineups(session: Session, table: Table) -> list[Lineup]:
    return [named(session, sitting) for sitting in sittings(session, table.id, table.setup.step, table.players)]


def current_names(session: Session, table: Table) -> list[str]:
    return latest_names(session, table.id, table.game, table.players)


def latest_names(session: Session, game_id: str, game: AnyGame, seated: Sequence[str | None]) -> list[str]:
    last = [named(session, sitting) for sitting in sittings(session, game_id, 0, seated)[-1:]]
    return names_at(game, last, last[0].step if last else 0)
