"""The events of Tichu. A pair of numbers is for seats 0 and 2, then for seats 1 and 3."""

from typing import Literal

from ...rules.event import Event
from ...rules.words import listed, who
from .cards import Cards, a_rank, spelled
from .combination import Combination
from .kinds import BOMB
from .seats import SIDES, others, side

Bid = Literal["grand", "tichu"]
BID_NAMES: dict[Bid, str] = {"grand": "Grand Tichu", "tichu": "Tichu"}


class HandStarted(Event, frozen=True):
    number: int
    public = ("number",)

    def tell(self) -> str:
        return f"Hand {self.number} is dealt."


class Dealt(Event, frozen=True):
    """A seat is dealt its hand.

    It sees eight `cards`; the `unseen` six lie face down until it says grand or decline. In a game without
    Grand Tichu it sees all 14.
    """

    seat: int
    cards: Cards = ()
    unseen: Cards = ()
    public = ("seat",)
    private = ("cards",)

    def tell(self) -> str:
        return f"{who(self.seat)} looks at {spelled(self.cards) or 'their cards'}."


class GrandCalled(Event, frozen=True):
    seat: int
    public = ("seat",)

    def tell(self) -> str:
        return f"{who(self.seat)} calls Grand Tichu."


class GrandDeclined(Event, frozen=True):
    seat: int
    public = ("seat",)

    def tell(self) -> str:
        return f"{who(self.seat)} does not call Grand Tichu."


class SixPickedUp(Event, frozen=True):
    seat: int
    cards: Cards = ()
    public = ("seat",)
    private = ("cards",)

    def tell(self) -> str:
        return f"{who(self.seat)} picks up {spelled(self.cards) or 'the other six cards'}."


class TichuCalled(Event, frozen=True):
    seat: int
    public = ("seat",)

    def tell(self) -> str:
        return f"{who(self.seat)} calls Tichu."


class GiftsGiven(Event, frozen=True):
    """A seat gives three cards: to the next seat, the partner and the previous seat, in that order."""

    seat: int
    cards: Cards = ()
    public = ("seat",)
    private = ("cards",)

    def tell(self) -> str:
        gifts = [f"{card} to {who(to)}" for card, to in zip(self.cards, others(self.seat), strict=False)]
        return f"{who(self.seat)} gives {listed(gifts or ['a card to each of the others'])}."


class GiftsReceived(Event, frozen=True):
    """A seat gets three cards: from the next seat, the partner and the previous seat, in that order."""

    seat: int
    cards: Cards = ()
    public = ("seat",)
    private = ("cards",)

    def tell(self) -> str:
        gifts = [f"{card} from {who(by)}" for card, by in zip(self.cards, others(self.seat), strict=False)]
        return f"{who(self.seat)} gets {listed(gifts)}." if gifts else ""


class PlayOpened(Event, frozen=True):
    seat: int
    public = ("seat",)

    def tell(self) -> str:
        return f"{who(self.seat)} holds the Mah Jong and leads."


class Played(Event, frozen=True):
    """A seat plays the `Combination` with this `kind`, `cards`, `rank` and `phoenix`.

    Only a bomb can be out of turn.
    """

    seat: int
    kind: str
    cards: Cards
    rank: int
    phoenix: int | None
    lead: bool
    out_of_turn: bool
    public = ("seat", "kind", "cards", "rank", "phoenix", "lead", "out_of_turn")

    @property
    def combination(self) -> Combination:
        return Combination(self.kind, self.cards, self.rank, self.phoenix)

    def tell(self) -> str:
        if self.kind == BOMB.name and not self.lead:
            when = " out of turn" if self.out_of_turn else ""
            return f"{who(self.seat)} bombs{when} with {spelled(self.cards)}."
        return f"{who(self.seat)} {'leads' if self.lead else 'plays'} {self.combination}."


class WishMade(Event, frozen=True):
    seat: int
    rank: int
    public = ("seat", "rank")

    def tell(self) -> str:
        return f"{who(self.seat)} wishes for {a_rank(self.rank)}."


class WishMet(Event, frozen=True):
    seat: int
    rank: int
    public = ("seat", "rank")

    def tell(self) -> str:
        return f"That meets the wish for {a_rank(self.rank)}."


class Passed(Event, frozen=True):
    seat: int
    public = ("seat",)

    def tell(self) -> str:
        return f"{who(self.seat)} passes."


class WentOut(Event, frozen=True):
    """A seat has played its last card. `place` counts from 1."""

    seat: int
    place: int
    public = ("seat", "place")

    def tell(self) -> str:
        return f"{who(self.seat)} goes out {('first', 'second', 'third')[self.place - 1]}."


class LeadHandedOver(Event, frozen=True):
    """The Dog passes the lead to the seat `to`."""

    seat: int
    to: int
    public = ("seat", "to")

    def tell(self) -> str:
        return f"The Dog takes the lead {'back ' if self.to == self.seat else ''}to {who(self.to)}."


class TrickCollected(Event, frozen=True):
    seat: int
    points: int
    public = ("seat", "points")

    def tell(self) -> str:
        return f"{who(self.seat)} collects the trick, worth {self.points}."


class DragonGiven(Event, frozen=True):
    seat: int
    to: int
    points: int
    public = ("seat", "to", "points")

    def tell(self) -> str:
        return f"{who(self.seat)} gives the Dragon's trick, worth {self.points}, to {who(self.to)}."


class HandScored(Event, frozen=True):
    """A hand is over. `out` has the seats that went out, in order. `calls` are by seat, and count in `points`."""

    number: int
    out: tuple[int, ...]
    double_win: bool
    calls: tuple[Bid | None, ...]
    card_points: tuple[int, int]
    points: tuple[int, int]
    totals: tuple[int, int]
    public = ("number", "out", "double_win", "calls", "card_points", "points", "totals")

    def tell(self) -> str:
        pairs = [listed(map(who, seats)) for seats in SIDES]
        reasons = [f"a double win for {pairs[side(self.out[0])]}"] if self.double_win else []
        reasons += [
            f"{who(seat)}'s {BID_NAMES[call]} {'made' if seat == self.out[0] else 'lost'}"
            for seat, call in enumerate(self.calls)
            if call
        ]
        because = f", with {listed(reasons)}" if reasons else ""
        return (
            f"Hand {self.number} gives {pairs[0]} {self.points[0]}, {pairs[1]} {self.points[1]}{because}: "
            f"the score is {self.totals[0]} to {self.totals[1]}."
        )


EVENT_TYPES = (
    HandStarted,
    Dealt,
    GrandCalled,
    GrandDeclined,
    SixPickedUp,
    TichuCalled,
    GiftsGiven,
    GiftsReceived,
    PlayOpened,
    Played,
    WishMade,
    WishMet,
    Passed,
    WentOut,
    LeadHandedOver,
    TrickCollected,
    DragonGiven,
    HandScored,
)
