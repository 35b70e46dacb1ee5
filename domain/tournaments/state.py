"""A tournament after some step. Its dictionaries are copied, never changed."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ..rules.game import AnyGame
from ..rules.options import Options
from .events import Disputed, Ruled, Sides
from .plan import Plan
from .results import Fixture, Result


class Entrant(Struct, frozen=True):
    """`returned` is the number of rounds that were paired when it last came back. `penalty` is in halves."""

    number: int
    players: tuple[str, ...]
    club: int | None
    withdrawn: bool = False
    disqualified: bool = False
    returned: int = 0
    penalty: int = 0


class Leg(Struct, frozen=True):
    """One game of a match. `players` are by side, as they were when it was set or decided.

    `fork` is the game, and the step of it, from which a ruling has it replayed.
    """

    game: str | None = None
    begun: bool = False
    result: Result | None = None
    source: Literal["game", "reported", "ruling", "withdrawal"] | None = None
    sheet: str | None = None
    fork: tuple[str, int] | None = None
    players: tuple[tuple[str, ...], ...] = ()


UNPLAYED = Leg()


class Match(Struct, frozen=True):
    """Two sides at a table, for one round. It is `restarted` if a game that had begun was set aside."""

    sides: Sides
    real: bool
    legs: tuple[Leg, ...] = ()
    restarted: bool = False

    def leg(self, number: int) -> Leg:
        return self.legs[number - 1] if 0 < number <= len(self.legs) else UNPLAYED

    @property
    def begun(self) -> bool:
        """A forfeit is no beginning."""
        return self.restarted or any(leg.begun or (leg.result and not leg.result.forfeit) for leg in self.legs)


class Round(Struct, frozen=True):
    """`pending` are the tables that lack a result. `leave` holds halves, and `secrets` the opened boards'."""

    matches: tuple[Match, ...]
    bye: int | None
    leave: dict[int, int]
    by_hand: bool
    pending: frozenset[int] = frozenset()
    secrets: dict[int, str] = {}


class Seating(Struct, frozen=True):
    """An online game as it was set: `players` are by seat, and `sides` the entrants."""

    fixture: Fixture
    sides: tuple[int, int]
    players: tuple[str, ...]
    fork: tuple[str, int] | None


class Dispute(Struct, frozen=True):
    filed: Disputed
    sides: tuple[int, int]
    time: int | None
    open: bool = True


class Tournament(Struct, frozen=True):
    """`seeds` are the entrants in order, once round 1 is paired. `length` is then the number of rounds.

    `games` are all that were ever set, and `running` those that have not ended, with whether each has begun.
    `on_boards` are the games and scoresheets of a duplicate round. `people` are all whom a step names.
    `entropy` is what came at check-in; `fresh_entropy` says that some came after the last commitment.
    """

    id: str
    game: AnyGame
    options: Options
    plan: Plan
    seed: str | None
    created: int | None
    version: int
    head: str
    time: int | None
    entrants: tuple[Entrant, ...] = ()
    checked_in: frozenset[str] = frozenset()
    entropy: tuple[str, ...] = ()
    fresh_entropy: bool = False
    commitments: tuple[str, ...] = ()
    seeds: tuple[int, ...] = ()
    length: int = 0
    leave: dict[int, int] = {}
    rounds: tuple[Round, ...] = ()
    games: dict[str, Seating] = {}
    running: dict[str, bool] = {}
    on_boards: dict[str, Fixture] = {}
    people: frozenset[str] = frozenset()
    paused: bool = False
    disputes: tuple[Dispute, ...] = ()
    rulings: tuple[Ruled, ...] = ()
    closed: bool = False
    format: int = 1

    def entrant(self, number: int) -> Entrant:
        return self.entrants[number - 1]

    def entrant_of(self, player: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if player in entrant.players), None)

    def match(self, fixture: Fixture) -> Match:
        return self.rounds[fixture.round - 1].matches[fixture.table - 1]

    def has_table(self, round_number: int, table: int) -> bool:
        return 0 < round_number <= len(self.rounds) and 0 < table <= len(self.rounds[round_number - 1].matches)

    def leg(self, fixture: Fixture) -> Leg:
        return self.match(fixture).leg(fixture.leg) if self.has_table(fixture.round, fixture.table) else UNPLAYED

    def pending(self) -> Iterator[tuple[int, int, Match]]:
        """The round, table and match of each that lacks a result."""
        for number, each in enumerate(self.rounds, 1):
            for table in sorted(each.pending):
                yield number, table, each.matches[table - 1]

    @property
    def has_unfinished_boards(self) -> bool:
        """Whether the last round is played on duplicate boards, and one of its tables has no result yet."""
        return self.plan.traits.uses_boards and bool(self.rounds and self.rounds[-1].pending)

    def is_hidden(self, fixture: Fixture) -> bool:
        """Whether it is on a duplicate board that has not been opened."""
        if not self.plan.traits.uses_boards:
            return False
        return fixture.round > len(self.rounds) or fixture.leg not in self.rounds[fixture.round - 1].secrets
