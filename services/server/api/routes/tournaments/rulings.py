"""Rulings as a request spells them, told apart by `ruling`."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from ......domain.log.statements import Receipt
from ......domain.tournaments import events as ev
from ......domain.tournaments.results import Average
from .....application.model import Player
from .....application.tournaments import disputes
from .....application.tournaments.awards import AwardTerms
from .....application.unit_of_work import UnitOfWork
from ...fields import Body, Seconds, Small, Word, milliseconds
from .fields import FixtureRequest, Points, Side


class _RulingRequest(
    Body, frozen=True, kw_only=True, tag_field="ruling", tag=lambda name: name.removesuffix("Ruling").lower()
):
    reason: str
    dispute: Small | None = None


class DismissRuling(_RulingRequest, frozen=True):
    """The result stands."""


class AwardRuling(_RulingRequest, frozen=True):
    """`winner` is a side, `draw`, or null for neither. With `scores` it counts as played out; or it is a `forfeit`.

    A duplicate board takes `averages` instead. An award with none of these fields is refused.
    """

    fixture: FixtureRequest
    winner: Side | Literal["draw"] | UnsetType | None = UNSET
    scores: tuple[Points, Points] | None = None
    forfeit: bool = False
    averages: tuple[Average, Average] | None = None


class ReplayRuling(_RulingRequest, frozen=True):
    """With the same sides and fresh chance: from the start, or as a fork after step `at`."""

    fixture: FixtureRequest
    at: Small | None = None


class PauseRuling(_RulingRequest, frozen=True):
    fixture: FixtureRequest


class ResumeRuling(_RulingRequest, frozen=True):
    fixture: FixtureRequest


class TimeRuling(_RulingRequest, frozen=True):
    fixture: FixtureRequest
    seat: Small
    seconds: Seconds


class PenaltyRuling(_RulingRequest, frozen=True):
    """It replaces any earlier penalty, and counts for ranking only."""

    entrant: Small
    points: Annotated[float, Meta(ge=0, le=1_000_000, multiple_of=0.5)]


class SubstituteRuling(_RulingRequest, frozen=True):
    """`leaving` and `coming` are players' ids."""

    entrant: Small
    leaving: Word
    coming: Word


class DisqualifyRuling(_RulingRequest, frozen=True):
    entrant: Small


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
