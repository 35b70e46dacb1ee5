"""The events about boosters, which are all public."""

from ...rules.event import Event
from ...rules.words import listed, who
from ..tichu.events import BID_NAMES, Bid
from .boosters import BOOSTERS


class DisplayLaid(Event, frozen=True):
    """A new display is drawn. If `reshuffled`, the deck was too small, and the played boosters went back into it."""

    boosters: tuple[str, ...]
    reshuffled: bool
    public = ("boosters", "reshuffled")

    def tell(self) -> str:
        shuffled = "The played boosters are shuffled in. " if self.reshuffled else ""
        return shuffled + (f"The display shows {listed(self.boosters)}." if self.boosters else "The display is empty.")


class DraftOpened(Event, frozen=True):
    """A draft begins because `seat` made a `call`. `drafters` are the seats for which there is a card, in order."""

    seat: int
    call: Bid
    drafters: tuple[int, ...]
    public = ("seat", "call", "drafters")

    def tell(self) -> str:
        return f"{who(self.seat)}'s {BID_NAMES[self.call]} brings a draft."


class BoosterDrafted(Event, frozen=True):
    seat: int
    booster: str
    public = ("seat", "booster")

    def tell(self) -> str:
        return f"{who(self.seat)} drafts {self.booster}."


class BoosterPlayed(Event, frozen=True):
    seat: int
    booster: str
    public = ("seat", "booster")

    def tell(self) -> str:
        return f"{who(self.seat)} plays the booster {self.booster}: {BOOSTERS[self.booster].effect} in this hand."


BOOSTER_EVENTS = (DisplayLaid, DraftOpened, BoosterDrafted, BoosterPlayed)
