"""Disputes, and the rulings that settle them."""

from ....domain.log.statements import Receipt
from ....domain.table.events import Paused, Resumed, TimeGiven
from ....domain.table.history import History
from ....domain.tournaments import events as ev
from ....domain.tournaments.matches import validate_replay
from ....domain.tournaments.results import Fixture
from ....domain.tournaments.state import Tournament
from ...files.lookups import check_step
from ...problems import Problem
from ...storage import event_store
from ..players.access import get_player, require_director
from ..session import Player
from ..unit_of_work import UnitOfWork
from . import labels
from .process_manager import direct, enact
from .repository import tournament


def fixture_of(current: Tournament, game_id: str) -> Fixture:
    if game_id not in current.games:
        raise Problem("not-found", "That game is not one of this tournament's.")
    return current.games[game_id].fixture


def dispute(
    uow: UnitOfWork, player: Player, tournament_id: str, fixture: Fixture, step: int | None, reason: str
) -> tuple[int, Receipt]:
    """Returns the dispute's number. A real table without a scoresheet has no step to name."""
    current = tournament(uow, tournament_id)
    leg, number = current.leg(fixture), len(current.disputes) + 1
    game = leg.sheet or leg.game
    filed = ev.Disputed(number, player.id, fixture, game, step, labels.reason(uow, tournament_id, reason))
    receipt = enact(uow, tournament_id, filed)
    if (game is None) != (step is None):
        raise Problem("malformed", "Name the step that you dispute." if game else "That table has no log of steps.")
    if game and step is not None:
        check_step(uow.game(game).table, step)
    return number, receipt


def rule(
    uow: UnitOfWork, director: Player, tournament_id: str, ruling: ev.Ruling, reason: str, settles: int | None
) -> Receipt:
    require_director(director)
    current = tournament(uow, tournament_id)
    game = current.leg(ruling.fixture).game if isinstance(ruling, ev.Replay | ev.Pause | ev.Resume | ev.Time) else None
    if game and isinstance(ruling, ev.Replay) and ruling.at is not None:
        check_step(uow.game(game).table, ruling.at)
        if fault := validate_replay(History(event_store.lines(uow.db, game)).tables, ruling.at):
            raise Problem("conflict", fault)
    if isinstance(ruling, ev.Substitute):
        get_player(uow, ruling.coming)
    ruled = ev.Ruled(director.id, ruling, settles, labels.reason(uow, tournament_id, reason))
    receipt = enact(uow, tournament_id, ruled)
    match ruling:
        case ev.Pause():
            event = Paused(director.id)
        case ev.Resume():
            event = Resumed(director.id)
        case ev.Time():
            event = TimeGiven(director.id, ruling.seat, ruling.time)
        case _:
            return receipt
    if game and (fault := direct(uow, game, event)):
        raise Problem("conflict", fault)
    return receipt
