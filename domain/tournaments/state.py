"""The state of a tournament after some step. Its dictionaries are never changed in place."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from ..log.statements import Seal
from ..rules.game import AnyGame
from ..rules.hands import Hand
from ..rules.options import Options
from .events import Amended, Disputed, Qualification, Ruled, Sides, Substitute
from .plan import Plan
from .results import Fixture, Result

BySide = tuple[tuple[int, ...], tuple[int, ...]]
"""The entrants on side 0 and on side 1: one on each, or two in an individual event."""


class Entrant(Struct, frozen=True):
    """A player or a team in a tournament.

    `returned` is the number of rounds that had been paired when it last came back. `penalty` is in half points.
    """

    number: int
    players: tuple[str, ...]
    club: int | None
    withdrawn: bool = False
    disqualified: bool = False
    returned: int = 0
    penalty: int = 0


class Pad(Struct, frozen=True):
    """What the players of a real table have written down. It counts once the other side has confirmed it.

    `author` made the last entry, which was step `version`. `disagreeing` are those who have objected since.
    """

    result: Result | None = None
    author: str | None = None
    version: int = 0
    disagreeing: tuple[str, ...] = ()

    @property
    def hands(self) -> tuple[Hand, ...]:
        return (self.result and self.result.hands) or ()


class Timer(Struct, frozen=True):
    """The time that a round has taken: `used` milliseconds, and all since `since` unless it is paused."""

    used: int = 0
    since: int | None = None

    def at(self, now: int) -> int:
        return self.used + (0 if self.since is None else max(0, now - self.since))


class Leg(Struct, frozen=True):
    """One game of a match.

    `source` says where its result came from. `fork` is the game and the step from which a ruling has it replayed.
    `players` are by side, as they were when the game was set or decided.
    """

    game: str | None = None
    begun: bool = False
    result: Result | None = None
    source: Literal["game", "reported", "pad", "ruling", "withdrawal"] | None = None
    sheet: str | None = None
    fork: tuple[str, int] | None = None
    players: tuple[tuple[str, ...], ...] = ()
    pad: Pad = Pad()

    @property
    def reported(self) -> bool:
        """Returns whether its result came from a table with real cards."""
        return self.source in ("reported", "pad")


UNPLAYED = Leg()


class Match(Struct, frozen=True):
    """The games between two entrants at one table in one round. It is `restarted` if a begun game was dropped.

    In an individual event, each of the `sides` has one of the `partners`.
    """

    sides: Sides
    real: bool
    legs: tuple[Leg, ...] = ()
    restarted: bool = False
    partners: Sides = (None, None)

    @property
    def by_side(self) -> BySide:
        first, second = (tuple(filter(None, side)) for side in zip(self.sides, self.partners, strict=True))
        return first, second

    @property
    def entrants(self) -> tuple[int, ...]:
        return tuple(filter(None, self.sides + self.partners))

    def leg(self, number: int) -> Leg:
        return self.legs[number - 1] if 0 < number <= len(self.legs) else UNPLAYED

    @property
    def begun(self) -> bool:
        """Returns whether any of its games has begun. A forfeit does not count."""
        played = (leg.begun or (not leg.result.forfeit if leg.result else leg.pad.result) for leg in self.legs)
        return self.restarted or any(played)


class Round(Struct, frozen=True):
    """One paired round.

    `leave` has the half points of each entrant on leave. `pending` are the tables that lack a result. `secrets` are
    those of the opened boards, by board number. Of those `sitting_out`, the `withdrawn` had left before the pairing.
    """

    matches: tuple[Match, ...]
    sitting_out: tuple[int, ...]
    leave: dict[int, int]
    by_hand: bool
    pending: frozenset[int] = frozenset()
    secrets: dict[int, str] = {}
    timer: Timer = Timer()
    withdrawn: tuple[int, ...] = ()


class SetGame(Struct, frozen=True):
    """An online game's place and players at the time when it was set. `players` are by seat; `sides` are entrants."""

    fixture: Fixture
    sides: BySide
    players: tuple[str, ...]
    fork: tuple[str, int] | None


class Dispute(Struct, frozen=True):
    filed: Disputed
    sides: BySide
    time: int | None
    open: bool = True

    @property
    def entrants(self) -> tuple[int, ...]:
        return self.sides[0] + self.sides[1]


class Amendment(Struct, frozen=True):
    event: Amended
    time: int | None


class Decision(Struct, frozen=True):
    """A ruling, with what it concerned when it was made at `step`: these `players` and, at a table, its `game`."""

    ruled: Ruled
    step: int
    players: tuple[str, ...]
    fixture: Fixture | None = None
    sides: BySide = ((), ())
    game: str | None = None


class Tournament(Struct, frozen=True):
    """The state of a tournament. `version`, `head` and `time` are the last step's number, hash and time.

    Once round 1 is paired, `seeds` has the entrants in order of seed, and `length` is the number of rounds. `leave` is
    for the next round.

    A game is *set* when the host creates it for a fixture. `games` has every game that was ever set. `running` has
    those that have not ended, and says whether each has begun. `on_boards` has the games and scoresheets of the current
    duplicate round.

    `people` has everybody whom a step names. `entropy` came from the players at check-in, and `fresh_entropy` says that
    some came after the last commitment. `lots` is the commitment to the draws for seeds and partners. `format` is the
    log's format, not the tournament's. `seal` is that of the last close. Only a later stage has a `qualification`.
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
    games: dict[str, SetGame] = {}
    running: dict[str, bool] = {}
    on_boards: dict[str, Fixture] = {}
    people: frozenset[str] = frozenset()
    paused: bool = False
    disputes: tuple[Dispute, ...] = ()
    decisions: tuple[Decision, ...] = ()
    closed: bool = False
    format: int = 1
    lots: str | None = None
    seal: Seal | None = None
    qualification: Qualification | None = None
    amendments: tuple[Amendment, ...] = ()

    @property
    def origin(self) -> str:
        """Returns the id by which users know the tournament. `id` is that of its log, which may be an amendment."""
        return self.amendments[0].event.amends.id if self.amendments else self.id

    @property
    def participants(self) -> set[str]:
        """Everybody who was entered or came in as a substitute, with those who have been replaced since."""
        rulings = (each.ruling for each in self.rulings)
        replaced = {ruling.leaving for ruling in rulings if isinstance(ruling, Substitute)}
        return replaced.union(*(entrant.players for entrant in self.entrants))

    @property
    def citations(self) -> list[Seal]:
        """Returns the seals of the other tournament logs that an audit of this one needs."""
        earlier = [self.qualification.earlier] if self.qualification else []
        return [*earlier, *(each.event.amends for each in self.amendments)]

    @property
    def reasons(self) -> set[str]:
        """Returns the hashes of all reasons that the log holds."""
        given = [*self.rulings, *(each.filed for each in self.disputes), *(each.event for each in self.amendments)]
        return {each.reason for each in given}

    @property
    def rulings(self) -> list[Ruled]:
        return [each.ruled for each in self.decisions]

    @property
    def team_size(self) -> int:
        """Returns the number of players in each entrant."""
        return 1 if self.plan.traits.individual else len(self.game.sides[0])

    def entrant(self, number: int) -> Entrant:
        return self.entrants[number - 1]

    def has_withdrawn(self, side: Iterable[int]) -> bool:
        """Returns whether any of these entrants has withdrawn."""
        return any(self.entrant(number).withdrawn for number in side)

    def entrant_of(self, player: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if player in entrant.players), None)

    def match(self, fixture: Fixture) -> Match:
        return self.rounds[fixture.round - 1].matches[fixture.table - 1]

    def has_table(self, round_number: int, table: int) -> bool:
        return 0 < round_number <= len(self.rounds) and 0 < table <= len(self.rounds[round_number - 1].matches)

    def leg(self, fixture: Fixture) -> Leg:
        return self.match(fixture).leg(fixture.leg) if self.has_table(fixture.round, fixture.table) else UNPLAYED

    def pending(self) -> Iterator[tuple[int, int, Match]]:
        """Yields the round number, the table number and the match of every match that lacks a result."""
        for number, each in enumerate(self.rounds, 1):
            for table in sorted(each.pending):
                yield number, table, each.matches[table - 1]

    @property
    def has_unfinished_boards(self) -> bool:
        """Returns whether the last round is played on duplicate boards, and one of its tables has no result yet."""
        return self.plan.traits.uses_boards and bool(self.rounds and self.rounds[-1].pending)

    def is_hidden(self, fixture: Fixture) -> bool:
        """Returns whether the fixture is on a duplicate board that has not been opened yet."""
        if not self.plan.traits.uses_boards:
            return False
        return fixture.round > len(self.rounds) or fixture.leg not in self.rounds[fixture.round - 1].secrets
