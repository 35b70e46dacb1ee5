"""Games and steps as one caller may see them. Every answer about a running game is built here."""

from collections.abc import Sequence
from typing import Any

from ....domain.log.canonical import digest
from ....domain.log.step import Step
from ....domain.rules.transcript import Lineup
from ....domain.table.evolve import decoder_for
from ....domain.table.game_log import names_at
from ....domain.table.table import Table
from ....domain.table.views import Viewer, seen, told, view_of
from ...answers import GameSight, StepSight
from ...files.lookups import check_step
from ..model import Player, Turn
from ..session import ReadSession
from ..streams import StoredGame
from .clocks import elapsed
from .invitations import invitation_to, may_invite
from .names import lineups
from .visibility import is_face_up, viewer_of


def sight(table: Table, viewer: Viewer, receipt: str | None = None) -> GameSight:
    outcome, setup = table.outcome, table.setup
    seat = None if viewer == "all" else viewer
    return GameSight(
        setup.id,
        setup.game.id,
        table.version,
        outcome is not None,
        table.scores,
        outcome.winners if outcome else (),
        outcome and outcome.cause,
        table.awaited,
        seat,
        view_of(table, viewer),
        table.legal(seat),
        table.players,
        table.paused,
        table.time,
        table.clocks,
        setup.commitment,
        receipt,
        setup.terms.tournament,
        setup.terms.reserved,
        setup.parent,
        None,
        table.head,
        tuple(own and own.key for own in table.keys) if table.keys else None,
    )


def table_at(session: ReadSession, stored: StoredGame, at: int | None) -> Table:
    if at is None:
        return stored.table
    check_step(stored.table, at)
    return session.state_at(stored, at)


def game_sight(
    session: ReadSession,
    caller: Player | None,
    game_id: str,
    at: int | None = None,
    wanted: Viewer = None,
    *,
    complete: bool = False,
) -> GameSight:
    stored = session.game(game_id)
    viewer = viewer_of(session, stored, caller, wanted)
    table = table_at(session, stored, at)
    found = sight(table, viewer)
    if complete:
        found.legal = table.legal(found.seat, complete=True)
    if at is None and stored.live and stored.table.timed and found.time:
        # Clients count a clock down from `time`, so an outage that is not in the log yet must move it.
        found.time += elapsed(stored, session.uptime(), session.clock.now()).outage
    if at is None and stored.table.waiting:
        invitation = invitation_to(session, stored)
        found.creator, found.private = stored.metadata.creator, invitation is not None
        found.invitation = invitation if may_invite(stored, caller) else None
    found.id = game_id  # Before its `Forked` step, a fork's table still has the parent's.
    return found


def step_sights(
    session: ReadSession, caller: Player | None, game_id: str, after: int, limit: int, wanted: Viewer = None
) -> list[StepSight]:
    """Lists steps. Once a game is over they are shown whole, unless the caller asks for one seat's knowledge."""
    stored = session.game(game_id)
    viewer = viewer_of(
        session, stored, caller, "all" if wanted is None and not stored.live and is_face_up(session, stored) else wanted
    )
    lines = session.lines(game_id, after, min(after + limit, stored.table.version))
    who = lineups(session, stored.table)
    return [step_sight(stored.table, line, viewer, who) for line in lines]


def step_sight(table: Table, line: bytes, viewer: Viewer, who: Sequence[Lineup]) -> StepSight:
    step = decoder_for(table.game).decode(line)
    return redacted_step(step, digest(line), viewer, names_at(table.game, who, step.n))


def turns(session: ReadSession, player: Player) -> list[Turn]:
    """Returns the games that wait for this player."""
    return session.store.lobby.turns([player.id])[player.id]


def redacted_step(
    whole: Step[Any], step_hash: str, viewer: Viewer, names: Sequence[str], receipt: str | None = None
) -> StepSight:
    step = seen(whole, viewer)
    shown = step.n, step.prev, step.time, step.by, step.move, step.events, step.salt
    return StepSight(*shown, step_hash, told(step, names), receipt, step.signed or None)
