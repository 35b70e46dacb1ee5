"""The events of a season. Its title and all names are kept outside the log."""

from msgspec import Struct

from ..log.canonical import Natural
from ..log.formats import SinceFormat2
from ..log.statements import Seal
from ..log.step import Id


class Counting(Struct, frozen=True, forbid_unknown_fields=True):
    """How a season adds up.

    With `places`, a tournament gives so many points for each place, and not its own points. With `best`, only so many
    of a player's tournaments count.
    """

    places: tuple[Natural, ...] = ()
    best: Natural | None = None


class Finish(Struct, frozen=True, forbid_unknown_fields=True):
    """How one entrant finished a tournament. `points` are in thousandths. A disqualified entrant has no `place`."""

    players: tuple[str, ...]
    place: Natural | None
    points: int


class SeasonEvent(SinceFormat2, frozen=True):
    """The base class of a season's events. None of them is secret."""

    public = ()


class SeasonCreated(SeasonEvent, frozen=True):
    director: str
    format: int
    id: Id
    game: str
    counting: Counting


class CountingChanged(SeasonEvent, frozen=True):
    director: str
    counting: Counting


class Citation(SeasonEvent, frozen=True):
    """The base class of the events that copy a tournament's final standings from the log that has this `seal`."""

    tournament: Id
    seal: Seal
    finishes: tuple[Finish, ...]


class TournamentAdded(Citation, frozen=True):
    director: str


class TournamentAmended(Citation, frozen=True):
    """An amendment was closed, and its standings replace the earlier ones."""


class TournamentRemoved(SeasonEvent, frozen=True):
    director: str
    tournament: Id


class PlayersMerged(SeasonEvent, frozen=True):
    """All results of `other` count for `kept`, in earlier and in later tournaments."""

    director: str
    kept: str
    other: str


SEASON_EVENTS = (SeasonCreated, CountingChanged, TournamentAdded, TournamentAmended, TournamentRemoved, PlayersMerged)
