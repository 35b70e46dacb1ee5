"""Computes the standings after any round, with the values that explain them."""

from collections.abc import Sequence

from msgspec import Struct

from .events import Place
from .formats import format_of
from .scorecards import Mark, has_left
from .state import Tournament


class Standing(Struct, frozen=True):
    """One entrant's row in the standings. An entrant who is disqualified or struck out has no `place`.

    `points` are after the `penalty`. `tiebreaks` has each tie-break's value, and `terms` what each round added to it.
    `decided_by` names the measure that puts this entrant below the one above. `reported` says that one of its results
    came from a table with real cards. `direct` is what it took from those who are level with it, if that tie-break
    was reached and they have met.
    """

    place: int | None
    entrant: int
    seed: int
    points: float
    penalty: float
    tiebreaks: dict[str, float]
    terms: dict[str, list[float]]
    decided_by: str | None
    marks: Sequence[Mark]
    withdrawn: bool
    disqualified: bool
    reported: bool
    direct: float | None


def standings(tournament: Tournament, rounds: int | None = None) -> list[Standing]:
    """Returns the standings after so many rounds, or the current ones. A duplicate board counts once it is opened."""
    eligible = [entrant for entrant in tournament.seeds if not tournament.entrant(entrant).disqualified]
    ranking = format_of(tournament).rank(tournament, rounds, eligible)
    placed: list[tuple[int | None, int, str | None]] = []
    for group, reason in ranking.groups:
        place = max(len(placed) + 1, ranking.best_place)
        placed += [(place, entrant, None if index else reason) for index, entrant in enumerate(group)]
    ranked, reported = {entrant for _, entrant, _ in placed}, _reported(tournament, rounds)
    placed += [(None, entrant, None) for entrant in tournament.seeds if entrant not in ranked]
    seed = {entrant: index for index, entrant in enumerate(tournament.seeds, 1)}
    return [
        Standing(
            place,
            entrant,
            seed[entrant],
            ranking.points.get(entrant, 0),
            tournament.entrant(entrant).penalty / 2,
            ranking.tiebreaks.get(entrant, {}),
            ranking.terms.get(entrant, {}),
            reason,
            ranking.cards.get(entrant, ()),
            has_left(tournament, entrant),
            tournament.entrant(entrant).disqualified,
            entrant in reported,
            ranking.direct.get(entrant),
        )
        for place, entrant, reason in placed
    ]


def final_places(tournament: Tournament) -> tuple[Place, ...]:
    return tuple(Place(each.entrant, each.place, round(each.points * 1000)) for each in standings(tournament))


def _reported(tournament: Tournament, rounds: int | None) -> set[int]:
    matches = (match for each in tournament.rounds[:rounds] for match in each.matches)
    return {side for match in matches if any(leg.reported for leg in match.legs) for side in match.entrants}
