"""A dispute's case, for the director who is to rule on it."""

from msgspec.structs import replace

from ....domain.study.case import Case, Complaint
from ....domain.table.game_log import GameLog
from ....domain.tournaments.names import Names
from ....domain.tournaments.scoring import tell_result
from ....domain.tournaments.state import Tournament
from ...problems import Problem
from ..directing import look_at_log
from ..host import Host
from ..model import Player
from ..players.access import require_director
from ..tournaments.views import DisputeSight, disputes, named
from ..unit_of_work import UnitOfWork
from .cases import stored_case


def case(host: Host, director: Player, tournament_id: str, dispute: int) -> Case:
    """Builds a dispute's case. A look into a game that is running, or on a hidden board, is logged first."""
    bare, looked = host.write(lambda uow: _look(uow, director, tournament_id, dispute))
    if looked is None:
        return bare
    found = host.read(lambda session: stored_case(session, *looked), consistent=True)
    return replace(found, dispute=bare.dispute, rulings=bare.rulings)


def _complaint(current: Tournament, names: Names, sight: DisputeSight) -> Complaint:
    first, second = (names.side(current, side) for side in current.disputes[sight.number - 1].sides)
    result = None if current.is_hidden(sight.fixture) else current.leg(sight.fixture).result
    about = names.title, sight.number, str(sight.fixture), (first, second)
    return Complaint(
        *about, sight.player, sight.time, sight.reason, sight.open, result and tell_result(current, result)
    )


def _look(
    uow: UnitOfWork, director: Player, tournament_id: str, dispute: int
) -> tuple[Case, tuple[GameLog, int] | None]:
    """Returns the case without its game, and then the game's log and the disputed step, if it has any."""
    require_director(director)
    current, names = named(uow, tournament_id)
    if not 0 < dispute <= len(current.disputes):
        raise Problem("not-found", f"There is no dispute {dispute}.")
    sight = next((each for each in disputes(uow, director, tournament_id) if each.number == dispute), None)
    if sight is None:
        raise Problem("forbidden", "A director who plays cannot look into a game that keeps secrets: ask a deputy.")
    complaint = _complaint(current, names, sight)
    bare = Case(None, dispute=complaint, rulings=sight.rulings, secret=current.is_hidden(sight.fixture))
    if sight.game is None or sight.step is None:
        return bare, None
    return bare, (look_at_log(uow, director, sight.game), sight.step)
