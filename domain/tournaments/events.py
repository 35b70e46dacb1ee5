"""What happens in a tournament. Entrants are numbered from 1 as they enter; names and reasons lie beside the log."""

from msgspec import UNSET, Struct, UnsetType

from ..log.canonical import Hash, Natural
from ..log.formats import Upgraded
from ..log.step import Id
from ..rules.event import Event
from .plan import Plan
from .results import Fixture, Result

Sides = tuple[Natural | None, Natural | None]
"""Entrants. In a knockout, a missing one gives the other a bye."""


class TournamentEvent(Event, frozen=True):
    """A tournament's steps are shown whole or, while they touch a duplicate board that is shut, not at all."""

    public = ()


class Directed(TournamentEvent, frozen=True):
    director: str


# The field


class Founded(Directed, frozen=True):
    """Creates the tournament. Only a simulation has a `seed`, from which all its chance follows.

    `rules` is the version of the game's rules. It is left out while it is 1.
    """

    format: int
    id: Id
    game: str
    options: dict[str, str | int | None]
    plan: Plan
    seed: str | None
    rules: int | UnsetType = UNSET

    def format_needed(self) -> int:
        return 1 if self.rules is UNSET else 2


class Replanned(Directed, frozen=True):
    options: dict[str, str | int | None]
    plan: Plan


class Entered(Directed, frozen=True):
    entrant: Natural
    players: tuple[str, ...]
    club: Natural | None


class CheckedIn(TournamentEvent, frozen=True):
    """By the player, with entropy for duplicate boards, or by a director at the desk."""

    player: str
    entropy: str | None
    director: str | None


class Withdrawn(TournamentEvent, frozen=True):
    """`author` is a director, or one of the entrant's players."""

    entrant: Natural
    author: str


class Returned(Directed, frozen=True):
    """The entrant is back from a withdrawal or from leave, and is paired again."""

    entrant: Natural


class LeaveGranted(Directed, frozen=True):
    """For the next round to be paired."""

    entrant: Natural
    half_point: bool


# Rounds


class Seeded(Directed, frozen=True):
    entrants: tuple[Natural, ...]


class Paired(Directed, frozen=True):
    """`bye` sits out. A pairing `by_hand` need not be the cheapest."""

    round: Natural
    tables: tuple[Sides, ...]
    bye: Natural | None
    by_hand: bool


class Unpaired(Directed, frozen=True):
    round: Natural


class MarkedReal(Directed, frozen=True):
    """Whether a table is played with real cards. With no round and table, every table from now on."""

    round: Natural | None
    table: Natural | None
    real: bool


class RoundPaused(Directed, frozen=True):
    paused: bool


class Reported(Directed, frozen=True):
    """A real table's result, or its correction. `sheet` is the imported scoresheet."""

    fixture: Fixture
    result: Result
    sheet: Id | None


class DealsPrinted(Directed, frozen=True):
    round: Natural


class Looked(Directed, frozen=True):
    """At a table on a board that is still shut."""

    game: Id


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    """`points` are thousandths."""

    entrant: Natural
    place: Natural | None
    points: int


class Closed(Directed, frozen=True):
    standings: tuple[Place, ...]


# What the host writes by itself


class GameSet(TournamentEvent, frozen=True):
    fixture: Fixture
    game: Id


class GameBegun(TournamentEvent, frozen=True):
    game: Id


class GameEnded(TournamentEvent, frozen=True):
    """`hash` is that of its last step. An aborted game has no `result`. `scores` are by side, as they stood."""

    game: Id
    hash: Hash
    result: Result | None
    scores: tuple[int, int]


class Defaulted(TournamentEvent, frozen=True):
    """A game that has not begun is forfeited, because an entrant has withdrawn."""

    fixture: Fixture
    result: Result


class Reseated(TournamentEvent, frozen=True):
    """A knockout winner has changed, and its next match has not begun."""

    round: Natural
    table: Natural
    sides: Sides


class BoardsCommitted(TournamentEvent, frozen=True):
    """The hashes of further boards' secrets, in order of round and board."""

    commitments: tuple[Hash, ...]


class BoardOpened(TournamentEvent, frozen=True):
    round: Natural
    board: Natural
    secret: Hash


# Disputes and rulings. A `reason` is the salted hash of its text.


class Disputed(TournamentEvent, frozen=True):
    dispute: Natural
    player: str
    fixture: Fixture
    game: Id | None
    step: Natural | None
    reason: Hash


class _Ruling(Struct, frozen=True, tag_field="ruling", tag=str.lower, forbid_unknown_fields=True):
    pass


class Dismiss(_Ruling, frozen=True):
    pass


class Award(_Ruling, frozen=True):
    fixture: Fixture
    result: Result


class Replay(_Ruling, frozen=True):
    """With the same sides and fresh chance: from the start, or as a fork after step `at`."""

    fixture: Fixture
    at: Natural | None = None


class Pause(_Ruling, frozen=True):
    fixture: Fixture


class Resume(_Ruling, frozen=True):
    fixture: Fixture


class Time(_Ruling, frozen=True):
    fixture: Fixture
    seat: Natural
    time: Natural


class Penalty(_Ruling, frozen=True):
    """It replaces any earlier penalty, and counts for ranking only."""

    entrant: Natural
    halves: Natural


class Substitute(_Ruling, frozen=True):
    entrant: Natural
    leaving: str
    coming: str


class Disqualify(_Ruling, frozen=True):
    entrant: Natural


Ruling = Dismiss | Award | Replay | Pause | Resume | Time | Penalty | Substitute | Disqualify


class Ruled(Directed, frozen=True):
    """It settles `dispute`, unless it only pauses the game."""

    ruling: Ruling
    dispute: Natural | None
    reason: Hash


TOURNAMENT_EVENTS = (
    Founded, Replanned, Entered, CheckedIn, Withdrawn, Returned, LeaveGranted,
    Seeded, Paired, Unpaired, MarkedReal, RoundPaused, Reported, DealsPrinted, Looked, Closed,
    GameSet, GameBegun, GameEnded, Defaulted, Reseated, BoardsCommitted, BoardOpened,
    Disputed, Ruled, Upgraded,
)  # fmt: skip
