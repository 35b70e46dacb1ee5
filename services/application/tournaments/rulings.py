"""Tells a tournament's rulings: as a list, beside the games that they overrule, and to the players concerned."""

from msgspec import Struct

from ....domain.tournaments import events as ev
from ....domain.tournaments.descriptions import tell
from ....domain.tournaments.names import Names
from ....domain.tournaments.state import Decision, Tournament
from ....domain.tournaments.views import is_withheld
from ..model import Player
from ..session import ReadSession
from .labels import names


class RulingSight(Struct, frozen=True):
    """The ruling of step `n` of a tournament, in words.

    Its `reason` is for the players whom it concerns, and for directors. `game` is the online game that was ruled on,
    and `next_game` the one that now runs or waits in its place.
    """

    tournament: str
    title: str
    n: int
    dispute: int | None
    told: str
    reason: str | None
    game: str | None
    next_game: str | None


def rulings(session: ReadSession, caller: Player | None, tournament_id: str) -> list[RulingSight]:
    current = session.tournament(tournament_id)
    known = names(session, current)

    def may_read(decision: Decision) -> bool:
        if caller is None:
            return False
        # A director who plays must learn nothing of the other tables' hidden boards.
        playing = current.has_unfinished_boards and current.entrant_of(caller.id)
        return caller.id in decision.players or (caller.directs and not playing)

    return [_sight(current, known, each, with_reason=may_read(each)) for each in current.decisions]


def by_player(session: ReadSession, current: Tournament) -> dict[str, list[RulingSight]]:
    """Returns the rulings that concern each player, oldest first."""
    found: dict[str, list[RulingSight]] = {}
    known = names(session, current)
    for decision in current.decisions:
        sight = _sight(current, known, decision, with_reason=True)
        for player in decision.players:
            found.setdefault(player, []).append(sight)
    return found


def overruling(session: ReadSession, tournament_id: str, game: str) -> str | None:
    """Tells the ruling because of which this game's own ending does not count, if there is one."""
    current = session.tournament(tournament_id)
    for decision in reversed(current.decisions):
        if decision.game == game and isinstance(decision.ruled.ruling, ev.Award | ev.Replay):
            return _sight(current, names(session, current), decision, with_reason=False).told
    return None


def _sight(current: Tournament, known: Names, decision: Decision, *, with_reason: bool) -> RulingSight:
    ruled, fixture = decision.ruled, decision.fixture
    told = tell(current, known, ruled)
    if is_withheld(current, ruled):
        told = f"{known.player(ruled.director)} awards a result at {fixture}, on a board that is still hidden."
    if fixture:
        told += f" The game is {' against '.join(known.side(current, side) for side in decision.sides)}."
    game = current.leg(fixture).game if fixture else None
    next_game = game if game in current.running and current.games[game].sides == decision.sides else None
    reason = known.reason(ruled.reason) if with_reason else None
    return RulingSight(
        current.origin, known.title, decision.step, ruled.dispute, told, reason, decision.game, next_game
    )
