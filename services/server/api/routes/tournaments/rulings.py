"""The request bodies for rulings. The field `ruling` says which kind a body is."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from ......domain.log.statements import Receipt
from ......domain.tournaments import events as ev
from ......domain.tournaments.results import Average
from .....application.model import Player
from .....application.tournaments import disputes
from .....application.tournaments.awards import AwardTerms
from .....application.unit_of_work import UnitOfWork
from ...fields import Body, Seconds, ShortText, SmallInt, milliseconds
from .fields import FixtureRequest, Points, Side


class _RulingRequest(
    Body, frozen=True, kw_only=True, tag_field="ruling", tag=lambda name: name.removesuffix("Ruling").lower()
):
    reason: str
    dispute: SmallInt | None = None


class DismissRuling(_RulingRequest, frozen=True):
    """Dismisses the dispute. The result stands."""


class AwardRuling(_RulingRequest, frozen=True):
    """Sets a game's result. `winner` is a side, `draw`, or null for neither.

    With `scores` the game counts as played; otherwise it may be a `forfeit`. A duplicate board takes `averages`
    instead. An award with none of these fields is refused.
    """

    fixture: FixtureRequest
    winner: Side | Literal["draw"] | UnsetType | None = UNSET
    scores: tuple[Points, Points] | None = None
    forfeit: bool = False
    averages: tuple[Average, Average] | None = None


class ReplayRuling(_RulingRequest, frozen=True):
    """Replays a game with the same sides and new draws: from the start, or as a fork after step `at`."""

    fixture: FixtureRequest
    at: SmallInt | None = None


class PauseRuling(_RulingRequest, frozen=True):
    fixture: FixtureRequest


class ResumeRuling(_RulingRequest, frozen=True):
    fixture: FixtureRequest


class TimeRuling(_RulingRequest, frozen=True):
    fixture: FixtureRequest
    seat: SmallInt
    seconds: Seconds


class PenaltyRuling(_RulingRequest, frozen=True):
    """Deducts points, for ranking only. It replaces any earlier penalty."""

    entrant: SmallInt
    points: Annotated[float, Meta(ge=0, le=1_000_000, multiple_of=0.5)]


class SubstituteRuling(_RulingRequest, frozen=True):
    """Replaces one of an entrant's players. `leaving` and `coming` are player ids."""

    entrant: SmallInt
    leaving: ShortText
    coming: ShortText


class DisqualifyRuling(_RulingRequest, frozen=True):
    entrant: SmallInt


RulingRequest = (
    DismissRuling | AwardRuling | ReplayRuling | PauseRuling | ResumeRuling | TimeRuling
    | PenaltyRuling | SubstituteRuling | DisqualifyRuling
)  # fmt: skip
_PlainRuling = (
    DismissRuling | AwardRuling | ReplayRuling | PauseRuling | ResumeRuling | TimeRuling
    | PenaltyRuling | DisqualifyRuling
)  # fmt: skip


def rule(uow: UnitOfWork, director: Player, tournament_id: str, asked: RulingRequest) -> Receipt:
    if isinstance(asked, SubstituteRuling):
        change = disputes.Substitution(asked.leaving, uow.player(asked.coming), asked.entrant)
        return disputes.substitute(uow, director, tournament_id, change, asked.reason, asked.dispute)[0]
    return disputes.rule(uow, director, tournament_id, _ruling_of(asked), asked.reason, asked.dispute)


def _ruling_of(asked: _PlainRuling) -> ev.Ruling:
    match asked:
        case DismissRuling():
            return ev.Dismiss()
        case AwardRuling():
            terms = AwardTerms(asked.winner, asked.scores, asked.forfeit, asked.averages)
            return ev.Award(asked.fixture.fixture(), terms.result())
        case ReplayRuling():
            return ev.Replay(asked.fixture.fixture(), asked.at)
        case PauseRuling():
            return ev.Pause(asked.fixture.fixture())
        case ResumeRuling():
            return ev.Resume(asked.fixture.fixture())
        case TimeRuling():
            return ev.Time(asked.fixture.fixture(), asked.seat, milliseconds(asked.seconds))
        case PenaltyRuling():
            return ev.Penalty(asked.entrant, round(2 * asked.points))
        case DisqualifyRuling():
            return ev.Disqualify(asked.entrant)
