"""The knockout format: the winner of each match goes on, and the loser is out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...rules.words import listed
from ..events import Reseated, Sides, TournamentEvent
from ..names import Names
from ..plan import Plan
from ..ranking import Ranking, measure, ordered
from ..results import WIN, Fixture
from ..state import Match, Tournament
from ..tiebreaks import Group
from .base import Format, HostInputs, Schedule

_MOST_DECIDERS = 2


class KnockoutFormat(Format):
    settings = ("best_of", "third_place")

    def length(self, plan: Plan, entrants: int) -> int:
        return max(1, (entrants - 1).bit_length())

    def next_round(self, t: Tournament) -> Schedule:
        return Schedule(_tables(t, len(t.rounds) + 1))

    def nobody_left(self, t: Tournament) -> bool:
        return _all_lost(t, len(t.rounds)) and not any(t.pending())

    def legs(self, t: Tournament, match: Match) -> range:
        score = match_score(t, match)
        if score.decided:
            return range(1, score.legs + 1)
        # While an earlier game waits for its replay, the later games still belong to the match.
        later = (number for number, leg in enumerate(match.legs, 1) if leg.game or leg.result)
        return range(1, max([score.legs + 1, *later]) + 1)

    def swaps_sides(self, fixture: Fixture) -> bool:
        return fixture.leg % 2 == 0

    def is_short(self, plan: Plan, fixture: Fixture) -> bool:
        """Only the deciders are short: the extra games of a match that is level after `best_of` games."""
        return fixture.leg > plan.best_of

    def held_up(self, t: Tournament, round_number: int, table: int) -> bool:
        """A match does not begin while a match that leads to it is disputed or replayed."""
        if round_number == 1 or t.match(Fixture(round_number, table)).begun:
            return False
        earlier = round_number - 1
        disputed = (dispute.filed.fixture for dispute in t.disputes if dispute.open)
        in_doubt = t.rounds[earlier - 1].pending | {each.table for each in disputed if each.round == earlier}
        return any(
            feeder in in_doubt or self.held_up(t, earlier, feeder) for feeder in _feeders(t, round_number, table)
        )

    def advancing(self, t: Tournament, match: Match) -> int | None:
        return match_score(t, match).winner

    def automatic_step(
        self, t: Tournament, inputs: HostInputs, forfeits: Sequence[TournamentEvent]
    ) -> Sequence[TournamentEvent]:
        reseated = next(_reseatings(t), None)
        return [reseated] if reseated else forfeits

    def rank(self, t: Tournament, rounds: int | None, eligible: Group) -> Ranking:
        """An entrant's points are the rounds that it has survived. Until a match is decided, both sides are in."""
        survived, reach = dict.fromkeys(t.seeds, 0.0), dict.fromkeys(t.seeds, 0.0)
        for number in range(1, len(t.rounds[:rounds]) + 1):
            for entrant in reach:
                # A late ruling can make a winner whose next match was played without it. It is out in its own round.
                reach[entrant] = min(reach[entrant], number - 1.5) if number > 1 else 0
            for match in _in_bracket(t, number):
                score = match_score(t, match)
                for entrant in filter(None, match.sides):
                    survived[entrant] = number - (score.winner != entrant)
                    reach[entrant] = number if score.winner == entrant or not score.decided else number - 0.5
        # The first release gave a first place even then, and the standings that it signed must stay.
        vacant = _all_lost(t, len(t.rounds[:rounds])) and not (t.closed and t.format == 1)
        for_third = t.rounds[-1].matches[1:] if len(t.rounds[:rounds]) == t.length > 0 else ()
        third = {each: any(match_score(t, match).winner == each for match in for_third) for each in t.seeds}
        groups = ordered(eligible, measure("points", reach), measure("third place", third))
        return Ranking(groups, survived, best_place=2 if vacant else 1)

    def misfits(self, t: Tournament, names: Names) -> dict[Fixture, str]:
        return {
            Fixture(number, table): _tell_misfit(t, names, Fixture(number, table), sides)
            for number, each in enumerate(t.rounds[1:], 2)
            for table, (match, sides) in enumerate(zip(each.matches, _tables(t, number), strict=True), 1)
            if sides != match.sides and _play_has_begun(t, number, table)
        }


class MatchScore(NamedTuple):
    """How a match stands after the `legs` games that count so far. If both sides forfeit, it has no `winner`."""

    decided: bool
    winner: int | None
    legs: int
    halves: tuple[int, int]


def match_score(t: Tournament, match: Match) -> MatchScore:
    """Adds up a match's games. If the deciders leave it level, the better seed wins, which is its side 0."""
    first, second = match.sides
    if first is None or second is None:
        return MatchScore(True, first or second, 0, (0, 0))
    best_of, a, b = t.plan.best_of, 0, 0
    for number in range(1, best_of + _MOST_DECIDERS + 1):
        if (result := match.leg(number).result) is None:
            return MatchScore(False, None, number - 1, (a, b))
        won, lost = result.halves if number % 2 else result.halves[::-1]
        a, b = a + won, b + lost
        if result.forfeit:
            return MatchScore(True, first if won > lost else second if lost > won else None, number, (a, b))
        if abs(a - b) > WIN * max(0, best_of - number):
            return MatchScore(True, first if a > b else second, number, (a, b))
    return MatchScore(True, first, best_of + _MOST_DECIDERS, (a, b))


def bracket(entrants: int) -> list[int]:
    """Returns the seeds in bracket order, in which neighbours meet. Seeds above `entrants` are byes."""
    order = [1]
    while len(order) < max(2, entrants):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def _tables(t: Tournament, round_number: int) -> tuple[Sides, ...]:
    if round_number == 1:
        by_seed = dict(enumerate(t.seeds, 1))
        order = [by_seed.get(seed) for seed in bracket(len(t.seeds))]
    else:
        order = [match_score(t, match).winner for match in t.rounds[round_number - 2].matches]
        if t.plan.third_place and round_number == t.length:
            order += [_loser(t, match) for match in t.rounds[round_number - 2].matches]
    return tuple(_better_seed_first(t, *pair) for pair in zip(order[::2], order[1::2], strict=True))


def _loser(t: Tournament, match: Match) -> int | None:
    """Returns the entrant who was beaten. If both sides forfeit, neither plays for third place."""
    winner = match_score(t, match).winner
    return next((each for each in match.entrants if winner not in (None, each)), None)


def _in_bracket(t: Tournament, round_number: int) -> Sequence[Match]:
    """Returns a round's matches, without the one for third place."""
    matches = t.rounds[round_number - 1].matches
    return matches[:1] if round_number == t.length else matches


def _all_lost(t: Tournament, round_number: int) -> bool:
    scores = [match_score(t, match) for match in _in_bracket(t, round_number)] if round_number else []
    return bool(scores) and all(score.decided and score.winner is None for score in scores)


def _tell_misfit(t: Tournament, names: Names, fixture: Fixture, due: Sides) -> str:
    match = t.match(fixture)
    seated = " against ".join(names.entrant(t, each) for each in match.entrants) or "a table of nobody"
    missing = [names.entrant(t, each) for each in due if each and each not in match.sides]
    outcome = f"{listed(missing)} does not go on" if missing else "no other winner of that round can take a seat in it"
    remedy = " Take back its result, and the right entrants are seated." if match.real and match.begun else ""
    return (
        f"{str(fixture).capitalize()}, {seated}, no longer fits the results of round {fixture.round - 1}. "
        f"Play has gone on from there, so it stays, and {outcome}.{remedy}"
    )


def _better_seed_first(t: Tournament, first: int | None, second: int | None) -> Sides:
    if first is None or (second is not None and t.seeds.index(second) < t.seeds.index(first)):
        return second, first
    return first, second


def _feeders(t: Tournament, round_number: int, table: int) -> tuple[int, int]:
    """Returns the two tables of the round before whose winners meet at this table, or whose losers play for third."""
    return (1, 2) if round_number == t.length else (2 * table - 1, 2 * table)


def _reseatings(t: Tournament) -> Iterator[Reseated]:
    """Yields the matches whose entrants must change, because the winner of an earlier match has changed."""
    for number, each in enumerate(t.rounds[1:], 2):
        unfinished = t.rounds[number - 2].pending
        for table, (match, sides) in enumerate(zip(each.matches, _tables(t, number), strict=True), 1):
            changed = sides != match.sides and unfinished.isdisjoint(_feeders(t, number, table))
            if changed and not _play_has_begun(t, number, table):
                yield Reseated(number, table, sides)


def _play_has_begun(t: Tournament, number: int, table: int) -> bool:
    """Returns whether the match has begun or, after a bye or a forfeit, a match that it leads to.

    The final and the match for third place begin together, or one entrant could be seated in both.
    """
    path = [each.matches[(table - 1) >> ahead] for ahead, each in enumerate(t.rounds[number - 1 :])]
    last = t.rounds[-1].matches if len(t.rounds) == t.length else ()
    return any(match.begun for match in (*path, *last))


FORMAT = KnockoutFormat()
