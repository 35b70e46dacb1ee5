"""A dispute's case, for the director who is to rule on it."""

from msgspec.structs import replace

from ....domain.study.case import Case, Complaint
from ....domain.tournaments.names import Names
from ....domain.tournaments.state import Tournament
from ...problems import Problem
from ..directing import look_at_log
from ..players.access import require_director
from ..session import Player
from ..tournaments.views import DisputeSight, disputes, named
from ..unit_of_work import UnitOfWork
from .cases import stored_case


def case(uow: UnitOfWork, director: Player, tournament_id: str, dispute: int) -> Case:
    """A look into a game that is running, or on a shut board, is logged."""
    require_director(director)
    current, names = named(uow, tournament_id)
    if not 0 < dispute <= len(current.disputes):
        raise Problem("not-found", f"There is no dispute {dispute}.")
    sight = next((each for each in disputes(uow, director, tournament_id) if each.number == dispute), None)
    if sight is None:
        raise Problem("forbidden", "A director who plays cannot look into a game that keeps secrets: ask a deputy.")
    complaint = _complaint(current, names, sight)
    if sight.game is None or sight.step is None:
        return Case(None, dispute=complaint, rulings=sight.rulings, secret=current.is_hidden(sight.fixture))
    game_log = look_at_log(uow, director, sight.game)
    return replace(stored_case(uow, game_log, sight.step), dispute=complaint, rulings=sight.rulings)


def _complaint(current: Tournament, names: Names, sight: DisputeSight) -> Complaint:
    first, second = (names.entrant(current, side) for side in current.disputes[sight.number - 1].sides)
    result = None if current.is_hidden(sight.fixture) else current.leg(sight.fixture).result
    about = names.title, sight.number, str(sight.fixture), (first, second)
    return Complaint(*about, sight.player, sight.time, sight.reason, sight.open, result and str(result))
