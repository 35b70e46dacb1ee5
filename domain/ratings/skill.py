"""What a game tells of its players' skill, by Weng and Lin's method as openskill has it."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct

from .bouts import Bout

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

CAUTION = 3
"""A rating lies so many standard deviations under the estimate."""


class Skill(Struct, frozen=True):
    mu: float
    sigma: float
    games: int

    @property
    def rating(self) -> float:
        return self.mu - CAUTION * self.sigma


NEWCOMER = Skill(25, 25 / 3, 0)


def rate(skills: Mapping[str, Skill], bout: Bout) -> dict[str, Skill]:
    """The skills of the bout's players after it. One who holds both seats of a side has played one game."""
    model = _model()
    teams = [[model.rating(skills[player].mu, skills[player].sigma) for player in team] for team in bout.teams]
    rated = model.rate(teams, ranks=[float(side != bout.winner) for side in range(len(teams))])
    return {
        player: Skill(after.mu, after.sigma, skills[player].games + 1)
        for team, afters in zip(bout.teams, rated, strict=True)
        for player, after in zip(team, afters, strict=True)
    }


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce

    return PlackettLuce(NEWCOMER.mu, NEWCOMER.sigma)
