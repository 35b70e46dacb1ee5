"""The games of a match: which are still to be played, by whom on which side, and who has won."""

from collections.abc import Sequence
from typing import NamedTuple

from ..log.canonical import canonical, digest
from ..rules.options import Options
from ..table.table import Table
from ..table.terms import Board, Seeded, Terms
from .events import Replay
from .plan import played_game
from .results import WIN, Fixture
from .state import Match, Tournament

_MOST_DECIDERS = 2


class Knockout(NamedTuple):
    """`legs` have counted so far. A match that both forfeited is decided with no `winner`."""

    decided: bool
    winner: int | None
    legs: int
    halves: tuple[int, int]


def knockout(tournament: Tournament, match: Match) -> Knockout:
    """The better seed is the match's side 0."""
    first, second = match.sides
    if first is None or second is None:
        return Knockout(True, first or second, 0, (0, 0))
    best_of, a, b = tournament.plan.best_of, 0, 0
    for number in range(1, best_of + _MOST_DECIDERS + 1):
        if (result := match.leg(number).result) is None:
            return Knockout(False, None, number - 1, (a, b))
        won, lost = result.halves if number % 2 else result.halves[::-1]
        a, b = a + won, b + lost
        if result.forfeit:
            return Knockout(True, first if won > lost else second if lost > won else None, number, (a, b))
        if abs(a - b) > WIN * max(0, best_of - number):
            return Knockout(True, first if a > b else second, number, (a, b))
    return Knockout(True, first, best_of + _MOST_DECIDERS, (a, b))


def legs_of(tournament: Tournament, match: Match) -> range:
    """The legs that are played, as far as that is known."""
    plan = tournament.plan
    if plan.system == "knockout":
        standing = knockout(tournament, match)
        if standing.decided:
            return range(1, standing.legs + 1)
        # While an earlier game waits for its replay, the later ones stand or go on.
        later = (number for number, leg in enumerate(match.legs, 1) if leg.game or leg.result)
        return range(1, max([standing.legs + 1, *later]) + 1)
    return range(1, (plan.boards if plan.system == "duplicate" else 1) + 1)


def open_legs(tournament: Tournament, match: Match) -> list[int]:
    return [number for number in legs_of(tournament, match) if match.leg(number).result is None]


def held_up(tournament: Tournament, round_number: int, table: int) -> bool:
    """A knockout match does not begin while one that leads to it is disputed or replayed."""
    if tournament.plan.system != "knockout" or round_number == 1:
        return False
    if tournament.match(Fixture(round_number, table)).begun:
        return False
    earlier = round_number - 1
    disputed = (dispute.filed.fixture for dispute in tournament.disputes if dispute.open)
    in_doubt = tournament.rounds[earlier - 1].pending | {each.table for each in disputed if each.round == earlier}
    return any(feeder in in_doubt or held_up(tournament, earlier, feeder) for feeder in (2 * table - 1, 2 * table))


def sides_of(tournament: Tournament, fixture: Fixture) -> tuple[int, int]:
    """In a knockout, sides alternate from game to game."""
    first, second = tournament.match(fixture).sides
    assert first is not None and second is not None, "a bye has no legs"
    return (second, first) if tournament.plan.system == "knockout" and fixture.leg % 2 == 0 else (first, second)


def teams_of(tournament: Tournament, fixture: Fixture) -> tuple[tuple[str, ...], ...]:
    return tuple(tournament.entrant(number).players for number in sides_of(tournament, fixture))


def seats_of(tournament: Tournament, fixture: Fixture) -> tuple[str, ...]:
    teams = zip(tournament.game.sides, teams_of(tournament, fixture), strict=True)
    by_seat = {seat: player for seats, team in teams for seat, player in zip(seats, team, strict=True)}
    return tuple(by_seat[seat] for seat in sorted(by_seat))


def options_of(tournament: Tournament, fixture: Fixture) -> Options:
    plan = tournament.plan
    game = played_game(tournament.game, plan)
    options = {option.name: tournament.options[option.name] for option in game.options}
    short = plan.system == "duplicate" or fixture.leg > plan.best_of
    return {**options, **game.tournament_defaults.short} if short else options


def terms_of(tournament: Tournament, players: tuple[str, ...]) -> Terms:
    plan = tournament.plan
    return Terms(plan.clock, None, players, tournament.id, plan.grace, plan.round_time)


def board_index(tournament: Tournament, round_number: int, board: int) -> int:
    """Counted through all rounds, from 0."""
    return (round_number - 1) * tournament.plan.boards + board - 1


def board_of(tournament: Tournament, round_number: int, board: int) -> Board:
    commitment = tournament.commitments[board_index(tournament, round_number, board)]
    return Board(commitment, digest(canonical(tournament.entropy)))


def source_of(tournament: Tournament, fixture: Fixture) -> Board | Seeded | None:
    """Where a game's chance comes from, unless it is a secret of its own."""
    if tournament.plan.system == "duplicate":
        return board_of(tournament, fixture.round, fixture.leg)
    if tournament.seed is None:
        return None
    rulings = (ruled.ruling for ruled in tournament.rulings)
    replays = sum(isinstance(ruling, Replay) and ruling.fixture == fixture for ruling in rulings)
    seed = f"{tournament.seed}/{fixture.round}/{fixture.table}/{fixture.leg}"
    return Seeded(f"{seed}/replay {replays}" if replays else seed)


def validate_replay(tables: Sequence[Table], at: int) -> str | None:
    """Why a game, given by its table after each step, cannot be replayed from after step `at`."""
    game = tables[at].game
    if tables[at].outcome:
        return f"The game was over after step {at}."
    if not game.tournament_defaults.by_chapters:
        return None
    starts = [
        n for n, table in enumerate(tables) if game.between_chapters(table.state) or not game.chapter(table.state)
    ]
    if at in starts:
        return None
    start = max(n for n in starts if n < at)
    return f"{game.title} is replayed only from the start of a {game.chapter_name}: this one's is after step {start}."
