"""The round robin format: every entrant meets every other, once or twice."""

from ..plan import Plan
from ..ranking import Ranking, rank_by_tiebreaks
from ..scorecards import Mark, Scorecards, scorecards_of
from ..state import Tournament
from ..tiebreaks import Group
from .base import Format, Schedule


class RoundRobinFormat(Format):
    settings = ("cycles", "margin", "scoring")
    default_tiebreaks = ("direct", "wins", "sonneborn-berger")

    def length(self, plan: Plan, entrants: int) -> int:
        return berger_length(plan, entrants)

    def validate_plan(self, plan: Plan) -> str | None:
        if any(name.startswith("buchholz") for name in plan.tiebreaks):
            return "In a round robin all have the same opponents, so Buchholz tells nothing."
        return None

    def next_round(self, t: Tournament) -> Schedule:
        return next_berger_round(t)

    def rank(self, t: Tournament, rounds: int | None, eligible: Group) -> Ranking:
        return rank_by_tiebreaks(t, _without_struck(t, scorecards_of(t, rounds)), eligible, forfeits_are_games=True)


def berger_length(plan: Plan, entrants: int) -> int:
    """Returns the number of rounds in which everybody meets everybody, once in each of the plan's cycles."""
    return (entrants if entrants % 2 else entrants - 1) * plan.cycles


def next_berger_round(t: Tournament) -> Schedule:
    by_seed = dict(enumerate(t.seeds, 1))
    pairs = [(by_seed.get(a), by_seed.get(b)) for a, b in berger(len(t.seeds), len(t.rounds) + 1, t.plan.cycles)]
    sitting_out = next((a or b for a, b in pairs if None in (a, b)), None)
    return Schedule(tuple(pair for pair in pairs if None not in pair), sitting_out)


def berger(entrants: int, round_number: int, cycles: int = 1) -> list[tuple[int, int]]:
    """Returns the seeds at each table, side 0 first, as in FIDE's Berger tables.

    With an odd number of entrants, the one who meets seed `entrants + 1` sits out.
    """
    last = entrants + entrants % 2
    circle = last - 1
    if round_number > circle:
        return [(second, first) for first, second in berger(entrants, round_number - circle)]
    if cycles == 2 and circle > 1 and round_number >= circle - 1:
        # Swap the first cycle's last two rounds, or an entrant would have the same side three times in a row.
        round_number = 2 * circle - 1 - round_number
    odd = round_number % 2
    pivot = (round_number + (1 if odd else last)) // 2
    others = [((pivot + k - 1) % circle + 1, (pivot - k - 1) % circle + 1) for k in range(1, last // 2)]
    return [(pivot, last) if odd else (last, pivot), *others]


def _without_struck(t: Tournament, cards: Scorecards) -> Scorecards:
    """Removes each entrant who withdrew before playing half of its games, and all results against it."""
    scheduled = (len(t.seeds) - 1) * t.plan.cycles
    struck = {
        entrant
        for entrant, card in scorecards_of(t).items()
        if t.entrant(entrant).withdrawn and 2 * sum(mark.kind == "played" for mark in card) < scheduled
    }
    return {
        entrant: [Mark("sit-out") if mark.opponent in struck else mark for mark in card]
        for entrant, card in cards.items()
        if entrant not in struck
    }


FORMAT = RoundRobinFormat()
