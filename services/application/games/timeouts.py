"""What a server does several times a second: it advances the uptime, and finds the games whose time has run out."""

from ....domain.rules.transcript import Entry
from ....domain.table import referee
from ....domain.table.events import Abandoned, Expired
from ...settings import Limits
from ..host import Host
from ..model import has_role
from ..session import ReadSession
from ..unit_of_work import UnitOfWork
from . import steps
from .clocks import elapsed

HEARTBEAT_SECONDS = 0.25
GAMES_AT_ONCE = 64


def heartbeat(host: Host) -> bool:
    """Records that the service is up, and says whether it wrote. While no game needs it, uptime stands still."""
    written = False

    def exchange(own: int | None) -> int:
        nonlocal written
        with host.store.reading() as store:
            if own is None or not store.lobby.needs_uptime():
                return store.uptime.get()
        written = True
        with host.store.writing() as transaction:
            return transaction.uptime.advance(own)

    host.clock.heartbeat(exchange)
    return written


def late_games(session: ReadSession, most: Limits) -> list[str]:
    """Returns some of the games whose clock has run out or that have waited too long, the most urgent first."""
    uptime = session.uptime()
    return session.store.lobby.overdue(uptime, uptime - most.expiry_seconds * 1000, GAMES_AT_ONCE)


def outage_precedes_move(session: ReadSession, game_id: str, seat: int | None) -> bool:
    """Whether a seated player must be shown an outage that the game's log still lacks.

    A client demands that its move be the step after the version that it saw. So it must see the outage first.
    """
    game = session.game(game_id)
    playing = seat is not None and game.live and game.table.timed
    return playing and elapsed(game, session.uptime(), session.clock.now()).outage > 0


def apply_timeouts(uow: UnitOfWork, game_id: str, most: Limits) -> None:
    """Writes all that the passing of time has made due. Of several nodes that do so at once, only one commits."""
    writer, game = steps.writer_for(uow, game_id), uow.game(game_id)
    table, entry = writer.table, None
    if game.expires and uow.uptime() - (game.uptime or 0) >= most.expiry_seconds * 1000:
        entry = referee.call_off(table, Expired())
    elif game.metadata.creator and table.absences:
        people = tuple(seat for seat, player in enumerate(table.players) if not has_role(player, "bot"))
        entry = referee.abandon(table, Abandoned(people, most.absence_seconds * 1000))
    if isinstance(entry, Entry):
        writer.enter(entry)
        steps.save(uow, writer)
