"""How a tournament is run. All of it is fixed when round 1 is paired."""

from typing import Literal

from msgspec import Struct

from ..games.registry import find_game
from ..log.canonical import Natural
from ..rules.game import AnyGame
from ..rules.refusal import Refusal
from ..rules.words import listed
from ..table.terms import Clock

System = Literal["swiss", "round-robin", "knockout", "duplicate"]
Seeding = Literal["roster", "rating", "standings"]
Tiebreak = Literal["buchholz", "buchholz-cut1", "sonneborn-berger", "direct", "wins", "difference"]

MOST_ENTRANTS = 256
MOST_SWISS_ROUNDS = 30
MOST_LEGS = 32

_MINUTE = 60_000
_TIEBREAKS: dict[System, tuple[Tiebreak, ...]] = {
    "swiss": ("buchholz-cut1", "buchholz", "sonneborn-berger", "direct"),
    "round-robin": ("direct", "wins", "sonneborn-berger"),
}


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    """Times are milliseconds. No `rounds` means as many as the system needs. `real` tables have real cards."""

    system: System
    seeding: Seeding
    rounds: Natural | None
    cycles: Literal[1, 2]
    best_of: Natural
    boards: Natural
    margin: Natural
    tiebreaks: tuple[Tiebreak, ...]
    clock: Clock | None
    grace: Natural | None
    round_time: Natural | None
    real: bool

    @property
    def fewest_entrants(self) -> int:
        return 4 if self.system == "duplicate" else 2

    def length(self, entrants: int) -> int:
        """The number of rounds."""
        halvings, circle = max(1, (entrants - 1).bit_length()), (entrants - 1 | 1) * self.cycles
        match self.system:
            case "swiss":
                return self.rounds or halvings
            case "knockout":
                return halvings
            case _:
                return min(self.rounds or circle, circle)

    def validate(self, game: AnyGame) -> str | None:
        system = self.system
        if self.rounds is not None and system not in ("swiss", "duplicate"):
            return f"A {system} takes its number of rounds from its entrants."
        if self.rounds == 0 or (system == "swiss" and (self.rounds or 0) > MOST_SWISS_ROUNDS):
            return f"There is at least one round, and a Swiss has at most {MOST_SWISS_ROUNDS}."
        if not (1 <= self.best_of <= MOST_LEGS and 1 <= self.boards <= MOST_LEGS):
            return f"best_of and boards are from 1 to {MOST_LEGS}."
        if (self.best_of > 1 and system != "knockout") or (self.cycles > 1 and system in ("swiss", "knockout")):
            return "best_of is for a knockout, and cycles for a round robin or duplicate."
        if self.tiebreaks and system not in _TIEBREAKS:
            return f"Tie-breaks are for {listed(_TIEBREAKS)}."
        if system == "round-robin" and any(name.startswith("buchholz") for name in self.tiebreaks):
            return "In a round robin all have the same opponents, so Buchholz tells nothing."
        if self.round_time is not None and not game.tournament_defaults.by_chapters:
            return f"{game.title} is always played to its end: it has no round_time."
        if 0 in (self.grace, self.round_time, self.clock and self.clock.time):
            return "A clock, a grace or a round_time is longer than zero. Leave it out to have none."
        return None


def default_plan(game: AnyGame, system: System) -> Plan:
    tournament_defaults, tiebreaks = game.tournament_defaults, _TIEBREAKS.get(system, ())
    if tiebreaks and tournament_defaults.by_chapters:
        tiebreaks = ("difference", *tiebreaks)
    clock = Clock(10 * _MINUTE, 10_000)
    return Plan(
        system,
        "roster",
        None,
        1,
        1,
        tournament_defaults.boards,
        tournament_defaults.margin,
        tiebreaks,
        clock,
        10 * _MINUTE,
        None,
        False,
    )


def played_game(game: AnyGame, plan: Plan) -> AnyGame:
    """What is played at the tables: a duplicate board may be of a plainer game."""
    plainer = plan.system == "duplicate" and game.tournament_defaults.board_game
    found = find_game(*plainer) if plainer else game
    assert not isinstance(found, Refusal)
    return found
