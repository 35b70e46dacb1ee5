"""Disputes, and the rulings that settle them."""

from ....domain.log.statements import Receipt
from ....domain.table.events import Paused, Resumed, TimeGiven
from ....domain.table.history import History
from ....domain.tournaments import events as ev
from ....domain.tournaments.matches import replay_objection
from ....domain.tournaments.results import Fixture
from ....domain.tournaments.state import Tournament
from ...offline.lookups import check_step
from ...problems import Problem
from ...store import journal
from ..access import get_player, require_director
from ..session import Player
from ..work import Work
from . import labels
from .streams import tournament
from .tables import direct, enact


def fixture_of(current: Tournament, game_id: str) -> Fixture:
    if game_id not in current.games:
        raise Problem("not-found", "That game is not one of this tournament's.")
    return current.games[game_id].fixture


def dispute(
    work: Work, player: Player, tournament_id: str, fixture: Fixture, step: int | None, reason: str
) -> tuple[int, Receipt]:
    """Returns the dispute's number. A real table without a scoresheet has no step to name."""
    current = tournament(work, tournament_id)
    leg, number = current.leg(fixture), len(current.disputes) + 1
    game = leg.sheet or leg.game
    filed = ev.Disputed(number, player.id, fixture, game, step, labels.reason(work, tournament_id, reason))
    receipt = enact(work, tournament_id, filed)
    if (game is None) != (step is None):
        raise Problem("malformed", "Name the step that you dispute." if game else "That table has no log of steps.")
    if game and step is not None:
        check_step(work.game(game).table, step)
    return number, receipt


def rule(
    work: Work, director: Player, tournament_id: str, ruling: ev.Ruling, reason: str, settles: int | None
) -> Receipt:
    require_director(director)
    current = tournament(work, tournament_id)
    game = current.leg(ruling.fixture).game if isinstance(ruling, ev.Replay | ev.Pause | ev.Resume | ev.Time) else None
    if game and isinstance(ruling, ev.Replay) and ruling.at is not None:
        check_step(work.game(game).table, ruling.at)
        if fault := replay_objection(History(journal.lines(work.db, game)).tables, ruling.at):
            raise Problem("conflict", fault)
    if isinstance(ruling, ev.Substitute):
        get_player(work, ruling.coming)
    ruled = ev.Ruled(director.id, ruling, settles, labels.reason(work, tournament_id, reason))
    receipt = enact(work, tournament_id, ruled)
    match ruling:
        case ev.Pause():
            event = Paused(director.id)
        case ev.Resume():
            event = Resumed(director.id)
        case ev.Time():
            event = TimeGiven(director.id, ruling.seat, ruling.time)
        case _:
            return receipt
    if game and (fault := direct(work, game, event)):
        raise Problem("conflict", fault)
    return receipt
