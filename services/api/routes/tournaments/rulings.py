"""Rulings as a request spells them, told apart by `ruling`."""

from typing import Annotated, Literal

from msgspec import Meta

from .....domain.tournaments import events as ev
from .....domain.tournaments.results import Average, Result, won_by
from ....hosting.access import get_player
from ....hosting.session import Session
from ....hosting.tournaments.rounds import Score
from ....problems import Problem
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
    """`winner` is a side, `draw`, or null for neither. With `scores` it counts as played out, unless a `forfeit`.

    A duplicate board takes `averages` instead.
    """

    fixture: FixtureRequest
    winner: Side | Literal["draw"] | None = None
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


def ruling_of(session: Session, asked: RulingRequest) -> ev.Ruling:
    match asked:
        case DismissRuling():
            return ev.Dismiss()
        case AwardRuling():
            return ev.Award(asked.fixture.fixture(), _awarded(asked))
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
        case SubstituteRuling():
            return ev.Substitute(asked.entrant, asked.leaving, get_player(session, asked.coming).id)
        case DisqualifyRuling():
            return ev.Disqualify(asked.entrant)


def _awarded(asked: AwardRuling) -> Result:
    drawn, side = asked.winner == "draw", None if asked.winner == "draw" else asked.winner
    if asked.averages:
        if asked.winner is not None or asked.scores or asked.forfeit:
            raise Problem("malformed", "Award either averages or a result.")
        return Result((0, 0), "award", None, asked.averages)
    if drawn:
        return Result((1, 1), "forfeit" if asked.forfeit else "played" if asked.scores else "award", asked.scores)
    return Score(asked.scores, side, asked.forfeit).result() if asked.scores or asked.forfeit else won_by(side, "award")
