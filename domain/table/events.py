"""The events that any table can have, whatever is played at it."""

from ..log.canonical import Hash, Natural
from ..log.formats import Upgraded
from ..log.step import Id
from ..rules.event import Event
from ..rules.options import format_options
from ..rules.words import listed, who
from .terms import Kept, Source, Terms


class Created(Event, frozen=True):
    """A seed is withheld with `chance`. A commitment is served with the game."""

    public = ("format", "id", "game", "rules", "options", "terms")
    format: int
    id: Id
    game: str
    rules: int
    options: dict[str, str | int | None]
    terms: Terms
    chance: Source | None = None

    def tell(self) -> str:
        return f"A game of {self.game} is opened ({format_options(self.options) or 'no options'})."


class Forked(Event, frozen=True):
    """`secret` opens the parent's commitment. Without `kept`, what was not yet dealt is drawn anew."""

    public = ("id", "parent", "commitment", "study", "terms")
    id: Id
    parent: Id
    commitment: Hash
    study: bool
    terms: Terms
    secret: str | None = None
    kept: Kept | None = None

    def tell(self) -> str:
        return f"The game is forked from {self.parent[:8]}{', keeping its chance' if self.kept else ''}."


class Joined(Event, frozen=True):
    public = ("seat", "player")
    private = ("entropy",)
    seat: int
    player: str
    entropy: str | None = None

    def tell(self) -> str:
        return f"{who(self.seat)} takes seat {self.seat}."


class Resigned(Event, frozen=True):
    """With a director, the seat's entrant has been withdrawn."""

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
    """So many milliseconds since the step before are charged to nobody."""

    public = ("time",)
    time: Natural

    def tell(self) -> str:
        return f"The service was down for {self.time / 1000:.0f} s, which costs nobody time."


class Directed(Event, frozen=True):
    """What a director does at a table."""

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
)
