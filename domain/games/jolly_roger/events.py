"""The events of Jolly & Roger, which are all public. A pair of numbers has one for each seat."""

from ...rules.event import Event
from ...rules.words import listed, who


class Dealt(Event, frozen=True):
    round: int
    splitter: int
    tiles: tuple[str, ...]
    public = ("round", "splitter", "tiles")

    def tell(self) -> str:
        return f"Round {self.round} is dealt: {' '.join(self.tiles)}. {who(self.splitter)} splits."


class TilesSplit(Event, frozen=True):
    seat: int
    first: tuple[str, ...]
    second: tuple[str, ...]
    public = ("seat", "first", "second")

    def tell(self) -> str:
        return f"{who(self.seat)} splits the tiles into {' '.join(self.first)} and {' '.join(self.second)}."


class GroupPicked(Event, frozen=True):
    """The picker takes group 1 or 2, and the splitter gets the tiles that are `left`."""

    seat: int
    group: int
    taken: tuple[str, ...]
    left: tuple[str, ...]
    public = ("seat", "group", "taken", "left")

    def tell(self) -> str:
        taken, left = " ".join(self.taken), " ".join(self.left)
        return f"{who(self.seat)} picks {taken}, and leaves {left} to {who(1 - self.seat)}."


class CrewJoined(Event, frozen=True):
    """A tile joins a ship's crew. `strengths` are those of the ship's two sides afterwards."""

    seat: int
    tile: str
    ship: str
    strengths: tuple[int, ...]
    public = ("seat", "tile", "ship", "strengths")

    def tell(self) -> str:
        standing = _standing(self.strengths, self.seat)
        return f"{who(self.seat)} adds {self.tile} to the crew of the {self.ship} ship, {standing}."


class ParrotPlaced(Event, frozen=True):
    """A tile joins a ship as a parrot. `strengths` are those of the ship's two sides afterwards."""

    seat: int
    tile: str
    ship: str
    strengths: tuple[int, ...]
    public = ("seat", "tile", "ship", "strengths")

    def tell(self) -> str:
        standing = _standing(self.strengths, self.seat)
        return f"{who(self.seat)} plays {self.tile} as a parrot at the {self.ship} ship, {standing}."


class TileBoarded(Event, frozen=True):
    seat: int
    tile: str
    ship: str
    value: int
    public = ("seat", "tile", "ship", "value")

    def tell(self) -> str:
        return f"{who(self.seat)} boards the {self.ship} ship with {self.tile}, for {self.value} in treasure."


class CaptainChanged(Event, frozen=True):
    """A ship gets another captain, or none. `before` and `after` are the captains' seats."""

    ship: str
    before: int | None
    after: int | None
    public = ("ship", "before", "after")

    def tell(self) -> str:
        if self.after is None:
            return f"The sides of the {self.ship} ship are equal, so it has no captain."
        rival = "" if self.before is None else f" from {who(self.before)}"
        return f"{who(self.after)} takes the {self.ship} ship{rival}."


class RoundEnded(Event, frozen=True):
    """A round is over. `scores` are what the seats would have if the game ended here."""

    round: int
    scores: tuple[int, ...]
    public = ("round", "scores")

    def tell(self) -> str:
        standing = listed(f"{who(seat)} has {score}" for seat, score in enumerate(self.scores))
        return f"After round {self.round}, {standing}."


def _standing(strengths: tuple[int, ...], seat: int) -> str:
    return f"making it {strengths[seat]} to {strengths[1 - seat]}"


EVENT_TYPES = (
    Dealt,
    TilesSplit,
    GroupPicked,
    CrewJoined,
    ParrotPlaced,
    TileBoarded,
    CaptainChanged,
    RoundEnded,
)
