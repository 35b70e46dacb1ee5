"""Answers questions about a match's games: which are left to play, who sits where, and with which options."""

from collections.abc import Sequence

from ..rules.options import Options
from ..table.table import Table
from ..table.terms import Board, Seeded, Terms
from .boards import board_of
from .events import Replay
from .formats import format_of
from .plan import played_game
from .results import Fixture
from .state import BySide, Match, Tournament


def legs_of(tournament: Tournament, match: Match) -> range:
    """Returns the numbers of the match's games, as far as they are known yet."""
    return format_of(tournament).legs(tournament, match)


def open_legs(tournament: Tournament, match: Match) -> list[int]:
    return [number for number in legs_of(tournament, match) if match.leg(number).result is None]


def validate_fixture(t: Tournament, fixture: Fixture) -> str | None:
    if t.has_table(fixture.round, fixture.table) and fixture.leg in legs_of(t, t.match(fixture)):
        return None
    return f"Nothing is played at {fixture}."


def held_up(tournament: Tournament, round_number: int, table: int) -> bool:
    """Returns whether the match must wait for another one before it begins."""
    return format_of(tournament).held_up(tournament, round_number, table)


def sides_of(tournament: Tournament, fixture: Fixture) -> BySide:
    """Returns the entrants on side 0 and side 1 of this game."""
    first, second = tournament.match(fixture).by_side
    assert first and second, "a bye has no legs"
    return (second, first) if format_of(tournament).swaps_sides(fixture) else (first, second)


def teams_of(tournament: Tournament, fixture: Fixture) -> tuple[tuple[str, ...], ...]:
    """Returns the players on each side of this game: as they were when it was set or decided, or else as they are."""
    return tournament.leg(fixture).players or current_teams(tournament, fixture)


def current_teams(tournament: Tournament, fixture: Fixture) -> tuple[tuple[str, ...], ...]:
    sides = sides_of(tournament, fixture)
    return tuple(tuple(player for each in side for player in tournament.entrant(each).players) for side in sides)


def seats_of(tournament: Tournament, fixture: Fixture) -> tuple[str, ...]:
    teams = zip(tournament.game.sides, teams_of(tournament, fixture), strict=True)
    by_seat = {seat: player for seats, team in teams for seat, player in zip(seats, team, strict=True)}
    return tuple(by_seat[seat] for seat in sorted(by_seat))


def options_of(tournament: Tournament, fixture: Fixture) -> Options:
    plan = tournament.plan
    game = played_game(tournament.game, plan)
    options = {
        option.name: tournament.options[option.name] for option in game.options if option.name in tournament.options
    }
    short = format_of(tournament).is_short(plan, fixture)
    return {**options, **game.tournament_defaults.short} if short else options


def terms_of(tournament: Tournament, players: tuple[str, ...]) -> Terms:
    plan = tournament.plan
    return Terms(plan.clock, None, players, tournament.origin, plan.grace, plan.round_time, plan.signed)


def source_of(tournament: Tournament, fixture: Fixture) -> Board | Seeded | None:
    """Returns the game's source of randomness, or None if the game gets a secret of its own."""
    if tournament.plan.traits.uses_boards:
        return board_of(tournament, fixture.round, fixture.leg)
    if tournament.seed is None:
        return None
    rulings = (ruled.ruling for ruled in tournament.rulings)
    replays = sum(isinstance(ruling, Replay) and ruling.fixture == fixture for ruling in rulings)
    seed = f"{tournament.seed}/{fixture.round}/{fixture.table}/{fixture.leg}"
    return Seeded(f"{seed}/replay {replays}" if replays else seed)


def validate_replay(tables: Sequence[Table], at: int) -> str | None:
    """Says why a game cannot be replayed from after step `at`, if it cannot. `tables` has its table after each step."""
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
