"""The duplicate format: every table plays the same boards, and a side is compared with those who held its cards."""

from collections.abc import Iterable, Iterator, Sequence
from math import copysign, log1p
from typing import NamedTuple

from ..boards import board_index
from ..events import BoardOpened, BoardsCommitted, TournamentEvent
from ..plan import Plan
from ..ranking import Ranking, after_penalty, measure, ordered
from ..results import Average, Fixture, Result
from ..state import Match, Round, Tournament
from ..tiebreaks import Group
from .base import Format, HostInputs, Schedule
from .round_robin import berger_length, next_berger_round

BoardResult = int | tuple[Average, Average]
"""A table's result on a board: side 0's score minus side 1's, or an average that is awarded to each side."""

_DECIMALS = 6
_RANKING_POINTS = "ranking-points"
_SHARES: dict[Average, tuple[float, float]] = {
    "avg--": (0.2, -0.6),
    "avg-": (0.4, -0.2),
    "avg": (0.5, 0),
    "avg+": (0.6, 0.2),
    "avg++": (0.8, 0.6),
}
"""What each average gives: a share of the most match points possible, and of the board's best ranking points."""


class DuplicateFormat(Format):
    settings = ("cycles", "boards")
    takes_rounds = True
    fewest_entrants = 4
    uses_boards = True
    rated = False

    def length(self, plan: Plan, entrants: int) -> int:
        full = berger_length(plan, entrants)
        return min(plan.rounds or full, full)

    def next_round(self, t: Tournament) -> Schedule:
        return next_berger_round(t)

    def legs(self, t: Tournament, match: Match) -> range:
        return range(1, t.plan.boards + 1)

    def is_short(self, plan: Plan, fixture: Fixture) -> bool:
        return True

    def automatic_step(
        self, t: Tournament, inputs: HostInputs, forfeits: Sequence[TournamentEvent]
    ) -> Sequence[TournamentEvent]:
        return _commitments(t, inputs) or forfeits or list(_openings(t, inputs))

    def rank(self, t: Tournament, rounds: int | None, eligible: Group) -> Ranking:
        """Ranks by match points, and then by ranking points. Only opened boards count."""
        won = totals(board for each in t.rounds[:rounds] for board in _opened_boards(each))
        own = {entrant: won.get(entrant, Points(0, 0)) for entrant in t.seeds}
        points = {entrant: round(after_penalty(t, entrant, each.match), _DECIMALS) for entrant, each in own.items()}
        # Adding 0.0 turns -0.0 into 0.0.
        ranking = {entrant: round(each.ranking, _DECIMALS) + 0.0 for entrant, each in own.items()}
        groups = ordered(eligible, measure("points", points), measure(_RANKING_POINTS, ranking))
        return Ranking(groups, points, {entrant: {_RANKING_POINTS: value} for entrant, value in ranking.items()})

    def round_points(self, t: Tournament, number: int) -> dict[int, float]:
        won = totals(_opened_boards(t.rounds[number - 1]))
        return {entrant: round(each.match, _DECIMALS) for entrant, each in won.items()}

    def tiebreak_meanings(self, plan: Plan) -> list[tuple[str, str]]:
        return [(_RANKING_POINTS, "on each board, the logarithm of the lead over the mean of all tables")]

    def warnings(self, t: Tournament, entrants: int, rounds: int, common: list[str]) -> list[str]:
        if entrants and not t.seeds and _lacks_entropy(t):
            return [*common, "No player has checked in with entropy since the last board was committed to."]
        return common

    def caveats(self, t: Tournament) -> list[str]:
        if t.rounds and _lacks_entropy(t):
            return ["No entrant added entropy after the boards were committed to, so the host alone chose them."]
        return []


def _opened_boards(played: Round) -> Iterator[list[tuple[int, int, BoardResult]]]:
    for board in sorted(played.secrets):
        results = ((match.sides, match.leg(board).result) for match in played.matches)
        yield [(first or 0, second or 0, board_result(result)) for (first, second), result in results if result]


def _lacks_entropy(t: Tournament) -> bool:
    return t.seed is None and not t.fresh_entropy


def _commitments(t: Tournament, inputs: HostInputs) -> list[BoardsCommitted]:
    """Commits to more boards as entrants are added, so that each commitment comes before the players' entropy."""
    if t.seeds or not t.entrants:
        return []
    made = len(t.commitments)
    needed = t.plan.length(max(len(t.entrants), t.plan.traits.fewest_entrants)) * t.plan.boards
    return [BoardsCommitted(tuple(map(inputs.commitment, range(made, needed))))] if needed > made else []


def _openings(t: Tournament, inputs: HostInputs) -> Iterator[BoardOpened]:
    """Opens each board that has all its results and no running game, not even one that is about to be aborted."""
    if not t.rounds:
        return
    number, last = len(t.rounds), t.rounds[-1]
    running = {t.games[game].fixture.leg for game in t.running}
    for board in range(1, t.plan.boards + 1):
        ready = board not in last.secrets and board not in running
        if ready and all(match.leg(board).result for match in last.matches):
            yield BoardOpened(number, board, inputs.secret(board_index(t, number, board)))


# Scoring


class Points(NamedTuple):
    match: float
    ranking: float


def board_result(result: Result) -> BoardResult:
    if result.averages:
        return result.averages
    if result.played_out and result.scores:
        return result.scores[0] - result.scores[1]
    return _average(result, 0), _average(result, 1)


def score_board(tables: Sequence[BoardResult]) -> list[tuple[Points, Points]]:
    """Scores one board. Returns the points of side 0 and of side 1 at each table."""
    margins, others = [entry for entry in tables if isinstance(entry, int)], len(tables) - 1
    mean = sum(margins) // len(margins) if margins else 0
    ranking = {margin: copysign(log1p(abs(margin - mean)), margin - mean) for margin in margins}
    highest = max(map(abs, ranking.values()), default=0)

    def awarded(average: Average) -> Points:
        return Points(_SHARES[average][0] * others, _SHARES[average][1] * highest)

    def scored(entry: BoardResult) -> tuple[Points, Points]:
        if not isinstance(entry, int):
            return awarded(entry[0]), awarded(entry[1])
        lower, higher = sum(other < entry for other in margins), sum(other > entry for other in margins)
        match = lower + (others - lower - higher) / 2
        return Points(match, ranking[entry]), Points(others - match, -ranking[entry])

    return [scored(entry) for entry in tables]


def totals(boards: Iterable[Sequence[tuple[int, int, BoardResult]]]) -> dict[int, Points]:
    """Adds up each entrant's points, given each board's tables as (side 0, side 1, result).

    The total of an entrant who played fewer boards is scaled up to the most boards that anyone played.
    """
    won: dict[int, list[Points]] = {}
    for board in boards:
        for (*sides, _), points in zip(board, score_board([entry for *_, entry in board]), strict=True):
            for entrant, each in zip(sides, points, strict=True):
                won.setdefault(entrant, []).append(each)
    most = max(map(len, won.values()), default=0)
    return {
        entrant: Points(*(sum(column) * most / len(each) for column in zip(*each, strict=True)))
        for entrant, each in won.items()
    }


def _average(result: Result, side: int) -> Average:
    return ("avg--", "avg", "avg+")[result.halves[side]]


FORMAT = DuplicateFormat()
