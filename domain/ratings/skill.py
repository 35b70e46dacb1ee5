"""Updates the players' skill after a game, by Weng and Lin's method as the openskill library implements it."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct

from .rated_games import RatedGame

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

CAUTION = 3
"""The number of standard deviations by which a rating is below the estimated skill."""


class Skill(Struct, frozen=True):
    mu: float
    sigma: float
    games: int

    @property
    def rating(self) -> float:
        return self.mu - CAUTION * self.sigma


NEWCOMER = Skill(25, 25 / 3, 0)


def rate(skills: Mapping[str, Skill], rated_game: RatedGame) -> dict[str, Skill]:
    """Returns the players' skills after the game. A player who holds both seats of a side has played one game."""
    model = _model()
    teams = [[model.rating(skills[player].mu, skills[player].sigma) for player in team] for team in rated_game.teams]
    rated = model.rate(teams, ranks=[float(side != rated_game.winner) for side in range(len(teams))])
    return {
        player: Skill(after.mu, after.sigma, skills[player].games + 1)
        for team, afters in zip(rated_game.teams, rated, strict=True)
        for player, after in zip(team, afters, strict=True)
    }


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce

    return PlackettLuce(NEWCOMER.mu, NEWCOMER.sigma)
