"""A dispute's case, for the director who is to rule on it."""

from msgspec.structs import replace

from ....domain.study.case import Case, Complaint
from ....domain.tournaments.names import Names
from ....domain.tournaments.state import Tournament
from ...problems import Problem
from ..access import require_director
from ..cases import stored_case
from ..directing import look_at_log
from ..session import Player
from ..work import Work
from .sights import DisputeSight, disputes, named


def case(work: Work, director: Player, tournament_id: str, dispute: int) -> Case:
    """A look into a game that is running, or on a shut board, is logged."""
    require_director(director)
    current, names = named(work, tournament_id)
    if not 0 < dispute <= len(current.disputes):
        raise Problem("not-found", f"There is no dispute {dispute}.")
    sight = next((each for each in disputes(work, director, tournament_id) if each.number == dispute), None)
    if sight is None:
        raise Problem("forbidden", "A director who plays cannot look into a game that keeps secrets: ask a deputy.")
    complaint = _complaint(current, names, sight)
    if sight.game is None or sight.step is None:
        return Case(None, dispute=complaint, rulings=sight.rulings, secret=current.is_shut(sight.fixture))
    book = look_at_log(work, director, sight.game)
    return replace(stored_case(work, book, sight.step), dispute=complaint, rulings=sight.rulings)


def _complaint(current: Tournament, names: Names, sight: DisputeSight) -> Complaint:
    first, second = (names.entrant(current, side) for side in current.disputes[sight.number - 1].sides)
    result = None if current.is_shut(sight.fixture) else current.leg(sight.fixture).result
    about = names.title, sight.number, str(sight.fixture), (first, second)
    return Complaint(*about, sight.player, sight.time, sight.reason, sight.open, result and str(result))
