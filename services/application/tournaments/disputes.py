"""Disputes, and the rulings that settle them."""

from msgspec import Struct

from ....domain.log.statements import Receipt
from ....domain.table.history import History
from ....domain.tournaments import events as ev
from ....domain.tournaments.disputes import validate_disputed_step
from ....domain.tournaments.matches import validate_replay
from ....domain.tournaments.results import Fixture
from ....domain.tournaments.state import Tournament
from ....domain.tournaments.table_steps import effects_of
from ...answers import Credentials
from ...files.lookups import check_step
from ...problems import Problem
from ..model import Player
from ..players.access import check_one_id, require_director
from ..players.accounts import enrol
from ..unit_of_work import UnitOfWork
from . import labels
from .process_manager import direct, submit


class Substitution(Struct, frozen=True):
    """The id of the player who leaves, and a known player or a newcomer's name. No `entrant` means that player's."""

    leaving: str
    coming: Player | str
    entrant: int | None = None


def fixture_of(current: Tournament, game_id: str) -> Fixture:
    if game_id not in current.games:
        raise Problem("not-found", "That game is not one of this tournament's.")
    return current.games[game_id].fixture


def dispute(
    uow: UnitOfWork, player: Player, tournament_id: str, fixture: Fixture, step: int | None, reason: str
) -> tuple[int, Receipt]:
    """Files a dispute, and returns its number. A real table without a scoresheet has no step to name."""
    current = uow.tournament(tournament_id)
    leg, number = current.leg(fixture), len(current.disputes) + 1
    game = leg.sheet or leg.game
    filed = ev.Disputed(number, player.id, fixture, game, step, labels.reason(uow, tournament_id, reason))
    receipt = submit(uow, tournament_id, filed)
    if fault := validate_disputed_step(filed, uow.game(game).table if game else None):
        raise Problem("malformed", fault)
    return number, receipt


def rule(
    uow: UnitOfWork, director: Player, tournament_id: str, ruling: ev.Ruling, reason: str, settles: int | None
) -> Receipt:
    require_director(director)
    current = uow.tournament(tournament_id)
    game = current.leg(ruling.fixture).game if isinstance(ruling, ev.Replay) else None
    if game and isinstance(ruling, ev.Replay) and ruling.at is not None:
        check_step(uow.game(game).table, ruling.at)
        if fault := validate_replay(History(uow.lines(game)).tables, ruling.at):
            raise Problem("conflict", fault)
    if isinstance(ruling, ev.Substitute):
        check_one_id(uow, uow.player(ruling.coming), current.participants)
    ruled = ev.Ruled(director.id, ruling, settles, labels.reason(uow, tournament_id, reason))
    receipt = submit(uow, tournament_id, ruled)
    for game, event in effects_of(current, ruled):
        if fault := direct(uow, game, event):
            raise Problem("conflict", fault)
    return receipt


def substitute(
    uow: UnitOfWork, director: Player, tournament_id: str, change: Substitution, reason: str, settles: int | None
) -> tuple[Receipt, Credentials | None]:
    """Rules that one player takes another's place. A newcomer is enrolled, and their credentials are returned."""
    require_director(director)
    if (entrant := change.entrant) is None:
        if (team := uow.tournament(tournament_id).entrant_of(change.leaving)) is None:
            raise Problem("conflict", "That player has left already.")
        entrant = team.number
    coming = change.coming if isinstance(change.coming, Player) else enrol(uow, change.coming)
    receipt = rule(uow, director, tournament_id, ev.Substitute(entrant, change.leaving, coming.id), reason, settles)
    return receipt, None if isinstance(coming, Player) else coming
