"""What a server does several times a second: it advances the uptime, and finds the games whose time has run out."""

from ..host import Host
from ..session import ReadSession
from ..unit_of_work import UnitOfWork
from . import steps
from .clocks import elapsed

HEARTBEAT_SECONDS = 0.25


def heartbeat(host: Host) -> bool:
    """Records that the service is up, and says whether it wrote. While no clock runs, uptime stands still."""
    written = False

    def exchange(own: int | None) -> int:
        nonlocal written
        with host.store.reading() as store:
            if own is None or not store.lobby.any_clock_runs():
                return store.uptime.get()
        written = True
        with host.store.writing() as transaction:
            return transaction.uptime.advance(own)

    host.clock.heartbeat(exchange)
    return written


def late_games(session: ReadSession) -> list[str]:
    return session.store.lobby.past_deadline(session.uptime())


def outage_precedes_move(session: ReadSession, game_id: str, seat: int | None) -> bool:
    """Whether a seated player must be shown an outage that the game's log still lacks.

    A client demands that its move be the step after the version that it saw. So it must see the outage first.
    """
    game = session.game(game_id)
    playing = seat is not None and game.live and game.table.timed
    return playing and elapsed(game, session.uptime(), session.clock.now()).outage > 0


def apply_timeouts(uow: UnitOfWork, game_id: str) -> None:
    """Writes any outage and time-out that is due. Of several nodes that do so at once, only one commits."""
    steps.writer_for(uow, game_id)
