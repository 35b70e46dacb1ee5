"""Computes the league table, with what each tournament gave each player."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct

from .events import Citation, Counting
from .state import Season


class Share(Struct, frozen=True):
    """What one tournament gave a player, who finished at `place` in it. It `counts` if it is among the best."""

    tournament: str
    place: int | None
    points: float
    counts: bool


class Total(Struct, frozen=True):
    """One player's place and points in a season. `shares` are in the order of the season's tournaments."""

    place: int
    player: str
    points: float
    shares: list[Share]


class _Earned(Struct, frozen=True):
    """A share in exact numbers, so that three thirds are level with a whole point."""

    tournament: str
    place: int | None
    points: Fraction


def league(season: Season) -> list[Total]:
    """Returns every player's total, best first. Level players share a place."""
    earned: dict[str, list[_Earned]] = {}
    for citation in season.tournaments.values():
        for player, each in _earned_in(citation, season.counting):
            earned.setdefault(season.kept(player), []).append(each)
    best = {player: _best(own, season.counting.best) for player, own in earned.items()}
    points = {player: sum(each.points for each in own) for player, own in best.items()}
    totals, places = [], {}
    for row, player in enumerate(sorted(points, key=lambda player: -points[player]), 1):
        shares = [Share(e.tournament, e.place, float(e.points), e in best[player]) for e in earned[player]]
        totals.append(Total(places.setdefault(points[player], row), player, float(points[player]), shares))
    return totals


def _best(earned: Sequence[_Earned], limit: int | None) -> list[_Earned]:
    """Of two equal results, the earlier one counts."""
    return sorted(earned, key=lambda each: -each.points)[:limit]


def _earned_in(citation: Citation, counting: Counting) -> Iterator[tuple[str, _Earned]]:
    level = Counter(finish.place for finish in citation.finishes)
    for finish in citation.finishes:
        if finish.place is None:
            points = Fraction(0)
        elif counting.places:
            sharing = level[finish.place]
            points = Fraction(sum(counting.places[finish.place - 1 :][:sharing]), sharing)
        else:
            points = Fraction(finish.points, 1000)
        yield from ((player, _Earned(citation.tournament, finish.place, points)) for player in finish.players)
