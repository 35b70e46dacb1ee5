"""Who stands where, after any round, and why."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from . import duplicate
from .events import Place
from .marks import Cards, Mark, cards_of, is_out
from .matches import knockout
from .state import Tournament
from .tiebreaks import Group, Tiebreaks, by_value

_DECIMALS = 6


class Standing(Struct, frozen=True):
    """One who is disqualified or struck has no `place`. `points` are after the `penalty`.

    `tiebreaks` has each one's value, and `terms` what each round added to it. `decided_by` is what parts
    this entrant from the one above. `reported` says that a result of its came from a real table.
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


class _Ranking(Struct):
    """`groups` are in order, each with what parts it from the one before."""

    groups: list[tuple[Group, str | None]]
    points: dict[int, float]
    tiebreaks: dict[int, dict[str, float]] = {}
    terms: dict[int, dict[str, list[float]]] = {}
    cards: Cards = {}


def standings(tournament: Tournament, rounds: int | None = None) -> list[Standing]:
    """After so many rounds, or as things stand. A duplicate board counts once it is open."""
    rank = {"knockout": _knockout, "duplicate": _duplicate}.get(tournament.plan.system, _by_tiebreaks)
    ranking = rank(tournament, rounds, [e for e in tournament.seeds if not tournament.entrant(e).disqualified])
    placed: list[tuple[int | None, int, str | None]] = []
    for group, reason in ranking.groups:
        place = len(placed) + 1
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
            is_out(tournament, entrant),
            tournament.entrant(entrant).disqualified,
            entrant in reported,
        )
        for place, entrant, reason in placed
    ]


def final_places(tournament: Tournament) -> tuple[Place, ...]:
    return tuple(Place(each.entrant, each.place, round(each.points * 1000)) for each in standings(tournament))


def _by_tiebreaks(tournament: Tournament, rounds: int | None, eligible: Group) -> _Ranking:
    plan, cards = tournament.plan, cards_of(tournament, rounds)
    if plan.system == "round-robin":
        cards = _without_struck(tournament, cards)
    breaks = Tiebreaks(cards, round_robin=plan.system == "round-robin")
    points = {entrant: _penalised(tournament, entrant, won) for entrant, won in breaks.points.items()}
    groups = _parted(None, by_value([e for e in eligible if e in cards], points.__getitem__), "points")
    for name in plan.tiebreaks:
        groups = [part for group, reason in groups for part in _parted(reason, breaks.split(name, group), name)]
    terms = {e: {str(name): breaks.terms(name, e) for name in plan.tiebreaks if name != "direct"} for e in cards}
    values = {entrant: {name: sum(each) for name, each in own.items()} for entrant, own in terms.items()}
    return _Ranking(groups, points, values, terms, cards)


def _without_struck(tournament: Tournament, cards: Cards) -> Cards:
    """Whoever withdrew having played under half of its games is struck, with all results against it."""
    scheduled = (len(tournament.seeds) - 1) * tournament.plan.cycles
    struck = {
        entrant
        for entrant, card in cards_of(tournament).items()
        if tournament.entrant(entrant).withdrawn and 2 * sum(mark.kind == "played" for mark in card) < scheduled
    }
    return {
        entrant: [Mark("sit-out") if mark.opponent in struck else mark for mark in card]
        for entrant, card in cards.items()
        if entrant not in struck
    }


def _knockout(tournament: Tournament, rounds: int | None, eligible: Group) -> _Ranking:
    """Points are the rounds survived. Until a match is decided, both sides count as still in."""
    survived, reach = dict.fromkeys(tournament.seeds, 0.0), dict.fromkeys(tournament.seeds, 0.0)
    for number, each in enumerate(tournament.rounds[:rounds], 1):
        for entrant in reach:
            # A winner by a late ruling, whose next match was played without it, went out in its own round.
            reach[entrant] = min(reach[entrant], number - 1.5) if number > 1 else 0
        for match in each.matches:
            standing = knockout(tournament, match)
            for entrant in filter(None, match.sides):
                survived[entrant] = number - (standing.winner != entrant)
                reach[entrant] = number if standing.winner == entrant or not standing.decided else number - 0.5
    return _Ranking(_parted(None, by_value(eligible, reach.__getitem__), "points"), survived)


def _duplicate(tournament: Tournament, rounds: int | None, eligible: Group) -> _Ranking:
    won = duplicate.totals(
        [
            (match.sides[0] or 0, match.sides[1] or 0, duplicate.board_result(result))
            for match in each.matches
            if (result := match.leg(board).result)
        ]
        for each in tournament.rounds[:rounds]
        for board in sorted(each.secrets)
    )
    own = {entrant: won.get(entrant, duplicate.Points(0, 0)) for entrant in tournament.seeds}
    points = {e: round(_penalised(tournament, e, each.match), _DECIMALS) for e, each in own.items()}
    second = {entrant: round(each.ranking, _DECIMALS) + 0.0 for entrant, each in own.items()}
    groups = [
        part
        for group, reason in _parted(None, by_value(eligible, points.__getitem__), "points")
        for part in _parted(reason, by_value(group, second.__getitem__), "ranking-points")
    ]
    return _Ranking(groups, points, {entrant: {"ranking-points": value} for entrant, value in second.items()})


def _parted(first: str | None, groups: Iterable[Group], reason: str) -> list[tuple[Group, str | None]]:
    """The first group keeps the reason that it had, if any."""
    return [(group, reason if index else first) for index, group in enumerate(groups)]


def _penalised(tournament: Tournament, entrant: int, points: float) -> float:
    return points - tournament.entrant(entrant).penalty / 2


def _reported(tournament: Tournament, rounds: int | None) -> set[int | None]:
    matches = (match for each in tournament.rounds[:rounds] for match in each.matches)
    return {side for match in matches if any(leg.source == "reported" for leg in match.legs) for side in match.sides}
