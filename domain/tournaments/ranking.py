"""Puts entrants in order by one measure after another. Each format builds its standings from these parts."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from msgspec import Struct

from .scorecards import Scorecards
from .state import Tournament
from .tiebreaks import Group, Tiebreaks, by_value

Groups = list[tuple[Group, str | None]]
"""Groups of level entrants, best first. Each has the name of the measure that puts it below the group before it."""

Measure = tuple[str, Callable[[Group], Iterable[Group]]]
"""A measure's name, and a function that splits level entrants by it, best first."""


class Ranking(Struct):
    """The order of the entrants, with the values that explain it. An entrant who is in no group has no place.

    `direct` has the values of that tie-break, where it applied. `best_place` is 2 if nobody has won.
    """

    groups: Groups
    points: dict[int, float]
    tiebreaks: dict[int, dict[str, float]] = {}
    terms: dict[int, dict[str, list[float]]] = {}
    cards: Scorecards = {}
    direct: dict[int, float] = {}
    best_place: int = 1


def ordered(entrants: Group, *measures: Measure) -> Groups:
    """Orders entrants by the first measure, those who are still level by the second, and so on."""
    groups: Groups = [(entrants, None)]
    for name, split in measures:
        groups = [
            (part, name if index else earlier) for group, earlier in groups for index, part in enumerate(split(group))
        ]
    return groups


def measure(name: str, values: Mapping[int, float]) -> Measure:
    """Makes a measure by which the entrant with the higher value comes first."""
    return name, partial(by_value, value=values.__getitem__)


def rank_by_tiebreaks(
    tournament: Tournament, cards: Scorecards, eligible: Group, *, forfeits_are_games: bool = False
) -> Ranking:
    """Ranks by the points on the cards, and then by the plan's tie-breaks. An entrant without a card gets no place."""
    names, breaks = tournament.plan.tiebreaks, Tiebreaks(cards, forfeits_are_games=forfeits_are_games)
    points = {each: after_penalty(tournament, each, sum(mark.points for mark in cards[each])) for each in cards}
    tiebreaks = [(name, partial(breaks.split, name)) for name in names]
    groups = ordered([entrant for entrant in eligible if entrant in cards], measure("points", points), *tiebreaks)
    shown = names if tournament.plan.scoring == "match" else (*names, "game-points")
    terms = {each: {str(name): breaks.terms(name, each) for name in shown if name != "direct"} for each in cards}
    values = {entrant: {name: sum(each) for name, each in own.items()} for entrant, own in terms.items()}
    return Ranking(groups, points, values, terms, cards, breaks.encounters)


def after_penalty(tournament: Tournament, entrant: int, points: float) -> float:
    return points - tournament.entrant(entrant).penalty / 2
