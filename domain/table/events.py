"""The events that can happen at a table in any game."""

from msgspec import UNSET, UnsetType

from ..log.canonical import Hash, Natural
from ..log.formats import SinceFormat2, Upgraded
from ..log.step import Id
from ..rules.event import Event
from ..rules.options import format_options
from ..rules.words import listed, who
from .terms import Kept, Source, Terms

WITHOUT_RESULT = ("aborted", "cancelled", "expired")
"""The causes with which a game ends and counts for nothing."""


class Created(Event, frozen=True):
    """Starts a game's log. `chance` is not public, because it may hold a seed; a commitment is served separately."""

    public = ("format", "id", "game", "rules", "options", "terms")
    format: int
    id: Id
    game: str
    rules: int
    options: dict[str, str | int | None]
    terms: Terms
    chance: Source | None = None

    def format_needed(self) -> int:
        return 2 if self.terms.signed else 1

    def tell(self) -> str:
        return f"A game of {self.game} is opened ({format_options(self.options) or 'no options'})."


class Forked(Event, frozen=True):
    """Starts a new game from the steps so far.

    `secret` opens the parent's commitment. Without `kept`, the draws from here on are new. A `study` does not count,
    and only a study may keep its parent's draws.
    """

    public = ("id", "parent", "commitment", "study", "terms")
    id: Id
    parent: Id
    commitment: Hash
    study: bool
    terms: Terms
    secret: str | None = None
    kept: Kept | None = None

    def format_needed(self) -> int:
        return 2 if self.terms.signed else 1

    def tell(self) -> str:
        return f"The game is forked from {self.parent[:8]}{', keeping its chance' if self.kept else ''}."


class Joined(Event, frozen=True):
    """A player takes a seat. In a signed game, `key` is the public key that will sign the seat's moves."""

    public = ("seat", "player", "key")
    private = ("entropy",)
    seat: int
    player: str
    entropy: str | None = None
    key: str | UnsetType = UNSET

    def tell(self) -> str:
        return f"{who(self.seat)} takes seat {self.seat}."


class KeyChanged(SinceFormat2, frozen=True):
    """A seat gets another key. If its old key has signed that, `signature` and `seen` are set."""

    public = ("seat", "key", "seen", "signature")
    seat: int
    key: str
    seen: Natural | UnsetType = UNSET
    signature: str | UnsetType = UNSET

    def tell(self) -> str:
        how = "which the old key has signed" if self.signature else "without the signature of an old key"
        return f"{who(self.seat)} gets a new key for signing moves, {how}."


class Left(SinceFormat2, frozen=True):
    """A player gives a seat back before the game has started."""

    public = ("seat",)
    seat: int

    def tell(self) -> str:
        return f"Seat {self.seat} is given up, and is free again."


class Cancelled(SinceFormat2, frozen=True):
    """Ends a table that has not started, at the wish of `player`."""

    public = ("player",)
    player: str

    def tell(self) -> str:
        return "The table is cancelled before its start."


class Expired(SinceFormat2, frozen=True):
    """Ends a table that has waited too long for its players."""

    public = ()

    def tell(self) -> str:
        return "The table has waited too long for its players, and expires."


class Abandoned(SinceFormat2, frozen=True):
    """Aborts a game in which these seats have made only default moves for at least `time` milliseconds."""

    public = ("seats", "time")
    seats: tuple[int, ...]
    time: Natural

    def tell(self) -> str:
        absent = listed(map(who, self.seats))
        return f"Only the clock has moved for {absent} for {self.time / 1000:.0f} s, so the game is aborted."


class Resigned(Event, frozen=True):
    """A seat gives up the game. If `director` is set, the host resigned for an entrant that was withdrawn."""

    public = ("seat", "director")
    seat: int
    director: str | None = None

    def tell(self) -> str:
        return f"{who(self.seat)} {'is withdrawn, and so ' if self.director else ''}resigns."


class TimedOut(Event, frozen=True):
    public = ("seats",)
    seats: tuple[int, ...]

    def tell(self) -> str:
        return f"Time runs out for {listed(map(who, self.seats))}."


class Outage(Event, frozen=True):
    """The host was down for `time` milliseconds since the previous step. That time is not taken from any clock."""

    public = ("time",)
    time: Natural

    def tell(self) -> str:
        return f"The service was down for {self.time / 1000:.0f} s, which costs nobody time."


class Directed(Event, frozen=True):
    """The base class of a director's actions at a table."""

    public = ("director",)
    director: str


class Paused(Directed, frozen=True):
    def tell(self) -> str:
        return "A director pauses the game."


class Resumed(Directed, frozen=True):
    def tell(self) -> str:
        return "A director resumes the game."


class Aborted(Directed, frozen=True):
    def tell(self) -> str:
        return "A director aborts the game."


class Looked(Directed, frozen=True):
    def tell(self) -> str:
        return "A director looks at the hidden cards."


class TimeGiven(Directed, frozen=True):
    public = ("director", "seat", "time")
    seat: int
    time: Natural

    def tell(self) -> str:
        return f"A director gives {who(self.seat)} {self.time / 1000:.0f} s."


class TokenReplaced(Directed, frozen=True):
    """A director replaces the token of a seat's player, and so could act as that player."""

    public = ("director", "seat")
    seat: int

    def format_needed(self) -> int:
        return 2

    def tell(self) -> str:
        return f"A director replaces the token of {who(self.seat)}."


class Revealed(Event, frozen=True):
    public = ("secret",)
    secret: str

    def tell(self) -> str:
        return "The host reveals its secret."


class Ended(Event, frozen=True):
    public = ("scores", "winners", "cause")
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    cause: str

    def tell(self) -> str:
        winners = f"won by {listed(map(who, self.winners))}" if self.winners else "with no winner"
        return f"The game ends, {winners}. Scores: {', '.join(map(str, self.scores))}."


TABLE_EVENTS = (
    Created,
    Forked,
    Joined,
    Resigned,
    TimedOut,
    Outage,
    Paused,
    Resumed,
    Aborted,
    Looked,
    TimeGiven,
    Revealed,
    Ended,
    Upgraded,
    Left,
    Cancelled,
    Expired,
    Abandoned,
    KeyChanged,
    TokenReplaced,
)
