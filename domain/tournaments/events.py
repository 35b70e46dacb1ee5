"""The events of a tournament.

Entrants are numbered from 1 as they enter; names and reasons are kept outside the log.
"""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from ..log.canonical import Hash, Natural
from ..log.formats import SinceFormat2, Upgraded
from ..log.statements import Seal
from ..log.step import Id
from ..rules.event import Event
from ..rules.hands import Hand
from .plan import Plan
from .results import Fixture, Result

Sides = tuple[Natural | None, Natural | None]
"""The two entrants of a match. In a knockout, a missing one gives the other a bye."""


class TournamentEvent(Event, frozen=True):
    """The base class of a tournament's events. Each is shown whole, unless it has a result on a hidden board."""

    public = ()


class Directed(TournamentEvent, frozen=True):
    """The base class of a director's actions."""

    director: str


# Creation and entrants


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
        return self.plan.format_needed() if self.rules is UNSET else 2


class Replanned(Directed, frozen=True):
    options: dict[str, str | int | None]
    plan: Plan

    def format_needed(self) -> int:
        return self.plan.format_needed()


class Entered(Directed, frozen=True):
    entrant: Natural
    players: tuple[str, ...]
    club: Natural | None


class ClubChanged(Directed, SinceFormat2, frozen=True):
    entrant: Natural
    club: Natural


class Qualifier(Struct, frozen=True, forbid_unknown_fields=True):
    """An entrant of a later stage. `earlier` has its number in the earlier stage, or its players' numbers there."""

    earlier: tuple[Natural, ...]
    players: tuple[str, ...]
    club: Natural | None


class Qualification(Struct, frozen=True, forbid_unknown_fields=True):
    """Who goes on from the stage with the seal `earlier`: its `top` entrants, without those who `declined`.

    Among level entrants, the `preferred` come first. `entrants` are in order of seed.
    """

    earlier: Seal
    top: Natural
    declined: tuple[Natural, ...]
    preferred: tuple[Natural, ...]
    entrants: tuple[Qualifier, ...]


class Qualified(Directed, SinceFormat2, frozen=True):
    """Sets all the entrants of a later stage. Until round 1 is paired, another such event replaces them."""

    qualification: Qualification

    @property
    def players(self) -> list[str]:
        return [player for each in self.qualification.entrants for player in each.players]


class CheckedIn(TournamentEvent, frozen=True):
    """A player is present. Either the player says so, and may add entropy for duplicate boards, or a director does."""

    player: str
    entropy: str | None
    director: str | None


class Withdrawn(TournamentEvent, frozen=True):
    """An entrant leaves the tournament. `author` is a director, or one of the entrant's players."""

    entrant: Natural
    author: str


class Returned(Directed, frozen=True):
    """The entrant is back from a withdrawal or from leave, and is paired again."""

    entrant: Natural


class LeaveGranted(Directed, frozen=True):
    """An entrant is excused from the next round to be paired."""

    entrant: Natural
    half_point: bool


# Rounds


class Seeded(Directed, frozen=True):
    """The entrants are put in order. If that order was drawn, the draw's `secret` is revealed."""

    entrants: tuple[Natural, ...]
    secret: Hash | UnsetType = UNSET


class Paired(Directed, frozen=True):
    """A round's pairing is published. `bye` has no table. A pairing `by_hand` need not have the least cost.

    In an individual event, `tables` has the players in seats 0 and 1, and `partners` those in seats 2 and 3. Those who
    have no table are `sitting_out`, and a drawn seating reveals its `secret`.
    """

    round: Natural
    tables: tuple[Sides, ...]
    bye: Natural | None
    by_hand: bool
    partners: tuple[tuple[Natural, Natural], ...] | UnsetType = UNSET
    sitting_out: tuple[Natural, ...] | UnsetType = UNSET
    secret: Hash | UnsetType = UNSET


class Unpaired(Directed, frozen=True):
    round: Natural


class MarkedReal(Directed, frozen=True):
    """Sets whether a table plays with real cards. With no round and table, it applies to every table from now on."""

    round: Natural | None
    table: Natural | None
    real: bool


class RoundPaused(Directed, frozen=True):
    paused: bool


class Reported(Directed, frozen=True):
    """A director enters or corrects the result of a table with real cards. `sheet` is its imported scoresheet.

    With `anyway`, the director knew that no hands can give these totals.
    """

    fixture: Fixture
    result: Result
    sheet: Id | None
    anyway: Literal[True] | UnsetType = UNSET

    def format_needed(self) -> int:
        return 2 if self.anyway else self.result.format_needed()


class Retracted(Directed, SinceFormat2, frozen=True):
    """A director takes back the result of a table with real cards or, if it has none, clears its pad."""

    fixture: Fixture


class DealsPrinted(Directed, frozen=True):
    round: Natural


class Looked(Directed, frozen=True):
    """A director looks at a game on a board that is still hidden."""

    game: Id


class TokenReplaced(Directed, SinceFormat2, frozen=True):
    """A director replaces the token of an entrant's player, and so could act as that player, as on a score pad."""

    player: str


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    """An entrant's final place. `points` are in thousandths."""

    entrant: Natural
    place: Natural | None
    points: int


class Closed(Directed, frozen=True):
    standings: tuple[Place, ...]

    def format_needed(self) -> int:
        """Format 1 always has a first place, if it has any."""
        return 1 if min(filter(None, (each.place for each in self.standings)), default=1) == 1 else 2


class Amended(Directed, SinceFormat2, frozen=True):
    """Begins an amendment: a new log with this `id`, which holds the steps of the closed one that it `amends`."""

    id: Id
    amends: Seal
    reason: Hash


# The score pad of a table with real cards


class PadEvent(TournamentEvent, SinceFormat2, frozen=True):
    """The base class of what one of a table's players does on its score pad."""

    fixture: Fixture
    player: str


class HandEntered(PadEvent, frozen=True):
    """Hand `number` is written down or corrected. With no `hand`, the last one is removed."""

    number: Natural
    hand: Hand | None


class TotalsEntered(PadEvent, frozen=True):
    """The totals of a game that has no hands are written down or corrected."""

    result: Result


class Disagreed(PadEvent, frozen=True):
    pass


class Confirmed(PadEvent, frozen=True):
    """The side that did not make the last entry agrees with the pad, whose `result` now counts."""

    result: Result


# Events that the host writes automatically


class LotsCommitted(TournamentEvent, SinceFormat2, frozen=True):
    """The host commits to the secrets of all draws for seeds and partners."""

    commitment: Hash


class GameSet(TournamentEvent, frozen=True):
    """The host creates the online game for a fixture."""

    fixture: Fixture
    game: Id


class GameBegun(TournamentEvent, frozen=True):
    game: Id


class GameEnded(TournamentEvent, frozen=True):
    """An online game has ended.

    `hash` is that of its last step. An aborted game has no `result`. `scores` are by side, as they stood at the end.
    """

    game: Id
    hash: Hash
    result: Result | None
    scores: tuple[int, int]


class Defaulted(TournamentEvent, frozen=True):
    """A game that has not begun is forfeited, because an entrant has withdrawn."""

    fixture: Fixture
    result: Result


class Reseated(TournamentEvent, frozen=True):
    """A knockout match that has not begun gets other entrants, because the winner of an earlier match has changed."""

    round: Natural
    table: Natural
    sides: Sides


class BoardsCommitted(TournamentEvent, frozen=True):
    """The host commits to more boards. The commitments are their secrets' hashes, in order of round and board."""

    commitments: tuple[Hash, ...]


class BoardOpened(TournamentEvent, frozen=True):
    """Every table has finished a board, so its secret is revealed and it is no longer hidden."""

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
    """Has a game played again with the same sides and new draws: from the start, or as a fork after step `at`."""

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
    """Takes half points from an entrant, for the ranking only. It replaces any earlier penalty."""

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
    """A director makes a ruling. It settles `dispute`, unless it only pauses the game."""

    ruling: Ruling
    dispute: Natural | None
    reason: Hash

    def format_needed(self) -> int:
        return self.ruling.result.format_needed() if isinstance(self.ruling, Award) else 1


TOURNAMENT_EVENTS = (
    Founded, Replanned, Entered, CheckedIn, Withdrawn, Returned, LeaveGranted,
    Seeded, Paired, Unpaired, MarkedReal, RoundPaused, Reported, DealsPrinted, Looked, Closed,
    GameSet, GameBegun, GameEnded, Defaulted, Reseated, BoardsCommitted, BoardOpened,
    ClubChanged, Amended, Retracted, HandEntered, TotalsEntered, Disagreed, Confirmed, LotsCommitted,
    Disputed, Ruled, Qualified, TokenReplaced, Upgraded,
)  # fmt: skip
