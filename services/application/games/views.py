"""Games and steps as one caller may see them. Every answer about a running game is built here."""

from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import bindparam, select

from ....domain.games.registry import find_game
from ....domain.log.canonical import digest
from ....domain.rules.refusal import Refusal
from ....domain.rules.transcript import Lineup
from ....domain.table import referee
from ....domain.table.evolve import decoder_for, fold
from ....domain.table.game_log import names_at
from ....domain.table.table import Table
from ....domain.table.views import Viewer, seen, told, view_of
from ...answers import GameSight, StepSight
from ...files.lookups import check_step
from ...problems import Problem, accepted
from ...storage import event_store
from ...storage.projections import lobby
from ...storage.schema import seats
from ..session import Player, ReadSession
from ..streams import HIDDEN, StoredGame
from .names import latest_names, lineups

_SEATED = select(seats.c.seat, seats.c.player).where(seats.c.game == bindparam("game"))


class GamePage(Struct, frozen=True):
    """`next` is the `before` that gives the next page."""

    games: list[lobby.Listing]
    next: int | None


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
    )


def viewer_of(stored: StoredGame, caller: Player | None, wanted: Viewer = None) -> Viewer:
    """The caller's own seat, unless it asks for another's eyes, which only a game without secrets lends."""
    own = stored.table.seat_of(caller and caller.id)
    if stored.shut and not (caller and caller.id in (stored.table.setup.terms.reserved or ())):
        raise Problem("secret", HIDDEN)
    if wanted is None or wanted == own:
        return own
    if not stored.face_up:
        raise Problem("secret", "While the game runs, each seat's cards are shown to that seat alone.")
    if wanted != "all":
        accepted(referee.no_such_seat(stored.table.game, wanted))
    return wanted


def table_at(session: ReadSession, stored: StoredGame, at: int | None) -> Table:
    if at is None or at == stored.table.version:
        return stored.table
    check_step(stored.table, at)
    return fold(event_store.lines(session.db, stored.table.id, upto=at))


def game_sight(
    session: ReadSession, caller: Player | None, game_id: str, at: int | None = None, wanted: Viewer = None
) -> GameSight:
    stored = session.game(game_id)
    viewer = viewer_of(stored, caller, wanted)
    found = sight(table_at(session, stored, at), viewer)
    found.id = game_id  # Before its `Forked` step, a fork's table still has the parent's.
    return found


def step_sights(
    session: ReadSession, caller: Player | None, game_id: str, after: int, limit: int, wanted: Viewer = None
) -> list[StepSight]:
    """Once a game is over its steps are shown whole, unless the caller asks for one seat's knowledge."""
    stored = session.game(game_id)
    viewer = viewer_of(stored, caller, "all" if wanted is None and stored.face_up and not stored.live else wanted)
    lines = event_store.lines(session.db, game_id, after, min(after + limit, stored.table.version))
    who = lineups(session, stored.table)
    return [step_sight(stored.table, line, viewer, who) for line in lines]


def step_sight(table: Table, line: bytes, viewer: Viewer, who: Sequence[Lineup]) -> StepSight:
    step = seen(decoder_for(table.game).decode(line), viewer)
    sentence = told(step, names_at(table.game, who, step.n))
    return StepSight(step.n, step.prev, step.time, step.by, step.move, step.events, step.salt, digest(line), sentence)


def game_page(session: ReadSession, wanted: lobby.Filter, before: int | None, limit: int) -> GamePage:
    if wanted.game is not None:
        accepted(find_game(wanted.game))
    rows = lobby.page(session.db, wanted, before, limit + 1)
    listings = [lobby.listing(row, _names(session, row[0], row[2]), session.is_hidden(row[0])) for row in rows[:limit]]
    return GamePage(listings, rows[limit - 1][1] if len(rows) > limit else None)


def _names(session: ReadSession, game_id: str, kind: str) -> list[str]:
    game = find_game(kind)
    if isinstance(game, Refusal):
        return []
    seated = dict(session.db.rows(_SEATED, game=game_id))
    return latest_names(session, game_id, game, [seated.get(seat) for seat in range(game.seats)])
