"""The fact tables of Tichu. The rows come from the events alone, so a variant with another state can share them."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta

from ...rules.event import Event
from ...rules.facts import Fact, Transition
from . import events as ev
from .cards import Cards, has_rank, in_order, points, without
from .kinds import BOMB
from .seats import SEATS, side
from .state import HAND_SIZE

Number = Annotated[int, Meta(description="The hand, from 1.")]
TrickNumber = Annotated[int, Meta(description="The trick of that hand, from 1.")]
EarlierCalls = Annotated[
    tuple[int, ...],
    Meta(description="The seats that had called before this one called or, if it never did, first played. In order."),
]


class Hand(Fact, frozen=True):
    """Tichu: one seat in one whole hand, whether it called or not. `step` is that of the deal."""

    table = "hands"
    chapter: Number
    seat: Annotated[int, Meta(description="The seat, from 0. Seats 0 and 2 play against 1 and 3.")]
    eight: Annotated[
        Cards | None,
        Meta(description="The first eight cards, the lowest first, as in `dog`, `Tg`, `Ar`. Null with `grand=no`."),
    ]
    fourteen: Annotated[Cards, Meta(description="All fourteen, as dealt.")]
    exchanged: Annotated[Cards, Meta(description="The fourteen with which it began to play.")]
    call: Annotated[str | None, Meta(description="`grand`, `tichu` or null.")]
    earlier_grands: Annotated[
        tuple[int, ...], Meta(description="The seats that had called Grand Tichu before this one answered.")
    ]
    earlier_calls: EarlierCalls
    score_before: Annotated[int, Meta(description="Its side's total before the hand.")]
    opposing_before: Annotated[int, Meta(description="The other side's total before the hand.")]
    place: Annotated[int | None, Meta(description="1 for the first out, up to 4. Null for a double win's losers.")]
    points: Annotated[int, Meta(description="What the hand gave its side, calls included.")]
    opposing_points: Annotated[int, Meta(description="What the hand gave the other side.")]
    double_win: Annotated[bool, Meta(description="Whether its side went out first and second.")]


class Call(Fact, frozen=True):
    """Tichu: a call in a whole hand."""

    table = "calls"
    chapter: Number
    seat: Annotated[int, Meta(description="The caller.")]
    call: Annotated[str, Meta(description="`grand` or `tichu`.")]
    phase: Annotated[str, Meta(description="`deal` until the exchange is over, and `play` afterwards.")]
    earlier_calls: EarlierCalls
    won: Annotated[bool, Meta(description="Whether the caller went out first.")]


class Bomb(Fact, frozen=True):
    """Tichu: a bomb that was played in a whole hand."""

    table = "bombs"
    chapter: Number
    seat: Annotated[int, Meta(description="The seat that played it.")]
    cards: Annotated[Cards, Meta(description="Four of a kind, or a straight flush.")]
    target: Annotated[
        str | None, Meta(description="Whose play it beat: `opponent`, `partner` or `own`. Null for a lead.")
    ]
    out_of_turn: Annotated[bool, Meta(description="Whether it was another seat's turn.")]


class Wish(Fact, frozen=True):
    """Tichu: a wish made with the Mah Jong in a whole hand."""

    table = "wishes"
    chapter: Number
    seat: Annotated[int, Meta(description="The seat that wished.")]
    rank: Annotated[int, Meta(description="From 2 to 14, the Ace.")]
    gifted: Annotated[bool, Meta(description="Whether it had given that rank to the next seat.")]
    met_by: Annotated[int | None, Meta(description="The seat that met the wish, if any did.")]


class Gift(Fact, frozen=True):
    """Tichu: the three cards that a seat gave in a whole hand. A hand with no exchange has no rows."""

    table = "gifts"
    chapter: Number
    seat: Annotated[int, Meta(description="The seat that gave them.")]
    cards: Annotated[Cards, Meta(description="What it gave to the next seat, the partner and the previous seat.")]
    received: Annotated[Cards, Meta(description="What it got from the next seat, the partner and the previous seat.")]


class Play(Fact, frozen=True):
    """Tichu: a combination that was played in a whole hand. Passes are in `moves`."""

    table = "plays"
    chapter: Number
    trick: TrickNumber
    seat: Annotated[int, Meta(description="The seat that played it.")]
    combination: Annotated[str, Meta(description="Its kind, as in `single`, `full-house` or `bomb`.")]
    cards: Annotated[Cards, Meta(description="Its cards.")]
    rank: Annotated[
        int,
        Meta(
            description="The rank by which it is compared; the Ace is 14. A lone Phoenix has that of the card under it."
        ),
    ]
    phoenix: Annotated[int | None, Meta(description="The rank that the Phoenix stands for, if it is not alone.")]
    lead: Annotated[bool, Meta(description="Whether it began the trick.")]
    out_of_turn: Annotated[bool, Meta(description="Whether it was another seat's turn.")]
    cards_left: Annotated[int, Meta(description="The number of cards that the seat held afterwards.")]


class Trick(Fact, frozen=True):
    """Tichu: a trick in a whole hand, at the step that ended it. The Dog is a trick of its own."""

    table = "tricks"
    chapter: Number
    trick: TrickNumber
    leader: Annotated[int, Meta(description="The seat that led.")]
    winner: Annotated[int, Meta(description="The seat that played last.")]
    taker: Annotated[
        int | None,
        Meta(description="The winner, or the seat that it gave the Dragon's trick to. Null if a double win ended it."),
    ]
    plays: Annotated[int, Meta(description="The number of its rows in `plays`.")]
    cards: Annotated[Cards, Meta(description="All its cards, in the order of the plays.")]
    points: Annotated[int, Meta(description="What those cards are worth.")]


FACTS = (Hand, Call, Bomb, Wish, Gift, Play, Trick)

_Steps = Sequence[tuple[int, Event]]
_ENDS_OF_A_TRICK = (ev.TrickCollected, ev.DragonGiven, ev.LeadHandedOver, ev.HandScored)
_TARGETS = ("own", "opponent", "partner", "opponent")


def rows(game: str, transitions: Sequence[Transition]) -> Iterator[Fact]:
    steps: list[tuple[int, Event]] = []
    for transition in transitions:
        for event in transition.events:
            # Half of all events are passes. Types are compared, because a failing `isinstance` on a struct is slow.
            if type(event) is ev.Passed:
                continue
            if type(event) is ev.HandStarted:
                steps = []
            steps.append((transition.step, event))
            if type(event) is ev.HandScored:
                yield from _WholeHand(game, steps, event).rows()
                yield from _plays_and_tricks(game, steps, event.number)


def _plays_and_tricks(game: str, steps: _Steps, number: int) -> Iterator[Play | Trick]:
    held, trick = [HAND_SIZE] * len(SEATS), 1
    plays: list[ev.Played] = []
    for step, event in steps:
        if type(event) is ev.Played:
            plays.append(event)
            held[event.seat] -= len(event.cards)
            played = event.kind, event.cards, event.rank, event.phoenix, event.lead, event.out_of_turn
            yield Play(game, step, number, trick, event.seat, *played, held[event.seat])
        elif plays and type(event) in _ENDS_OF_A_TRICK:
            winner, cards = plays[-1].seat, tuple(card for play in plays for card in play.cards)
            taker = event.to if type(event) is ev.DragonGiven else None if type(event) is ev.HandScored else winner
            yield Trick(game, step, number, trick, plays[0].seat, winner, taker, len(plays), cards, points(cards))
            plays, trick = [], trick + 1


class _WholeHand:
    """Makes the rows of one complete hand from its events."""

    def __init__(self, game: str, steps: _Steps, scored: ev.HandScored) -> None:
        self.game, self.steps, self.scored = game, steps, scored
        self.dealt: dict[int, ev.Dealt] = {}
        self.given: dict[int, Cards] = {}
        self.given_at: dict[int, int] = {}
        self.received: dict[int, Cards] = {}
        self.earlier_grands: dict[int, tuple[int, ...]] = {}
        self.earlier_calls: dict[int, tuple[int, ...]] = {}

    def rows(self) -> Iterator[Fact]:
        yield from self._follow()
        yield from map(self._hand, SEATS)
        for seat, received in self.received.items():
            yield Gift(self.game, self.given_at[seat], self.scored.number, seat, self.given[seat], received)

    def _follow(self) -> Iterator[Fact]:
        """Yields the calls, bombs and wishes, and meanwhile collects what the seats' rows need."""
        callers: tuple[int, ...] = ()
        last_player, phase = 0, "deal"
        for step, event in self.steps:
            at = self.game, step, self.scored.number
            match event:
                case ev.Played(seat=seat):
                    self.earlier_calls.setdefault(seat, callers)
                    if event.kind == BOMB.name:
                        target = None if event.lead else _TARGETS[(last_player - seat) % 4]
                        yield Bomb(*at, seat, event.cards, target, event.out_of_turn)
                    last_player = seat
                case ev.Dealt():
                    self.dealt[event.seat] = event
                case ev.GrandDeclined():
                    self.earlier_grands[event.seat] = self._grands(callers)
                case ev.GrandCalled(seat=seat) | ev.TichuCalled(seat=seat):
                    self.earlier_grands.setdefault(seat, self._grands(callers))
                    self.earlier_calls[seat] = callers
                    call = "grand" if isinstance(event, ev.GrandCalled) else "tichu"
                    yield Call(*at, seat, call, phase, callers, seat == self.scored.out[0])
                    callers += (seat,)
                case ev.GiftsGiven():
                    self.given[event.seat], self.given_at[event.seat] = event.cards, step
                case ev.GiftsReceived():
                    self.received[event.seat] = event.cards
                case ev.PlayOpened():
                    phase = "play"
                case ev.WishMade(seat=seat, rank=rank):
                    met_by = next((each.seat for _, each in self.steps if isinstance(each, ev.WishMet)), None)
                    yield Wish(*at, seat, rank, has_rank(self._gifts(seat)[:1], rank), met_by)
                case _:
                    pass
        for seat in SEATS:
            self.earlier_calls.setdefault(seat, callers)

    def _grands(self, callers: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(seat for seat in callers if self.scored.calls[seat] == "grand")

    def _gifts(self, seat: int) -> Cards:
        """Returns the cards that the seat gave, or none if the exchange was cancelled."""
        return self.given[seat] if self.received else ()

    def _hand(self, seat: int) -> Hand:
        scored, dealt, own, other = self.scored, self.dealt[seat], side(seat), 1 - side(seat)
        fourteen = in_order(dealt.cards + dealt.unseen)
        last_place = None if scored.double_win else len(SEATS)
        return Hand(
            self.game,
            self.steps[0][0],
            scored.number,
            seat,
            eight=in_order(dealt.cards) if dealt.unseen else None,
            fourteen=fourteen,
            exchanged=in_order(without(fourteen, self._gifts(seat)) + self.received.get(seat, ())),
            call=scored.calls[seat],
            earlier_grands=self.earlier_grands.get(seat, ()),
            earlier_calls=self.earlier_calls[seat],
            score_before=scored.totals[own] - scored.points[own],
            opposing_before=scored.totals[other] - scored.points[other],
            place=scored.out.index(seat) + 1 if seat in scored.out else last_place,
            points=scored.points[own],
            opposing_points=scored.points[other],
            double_win=scored.double_win and seat in scored.out,
        )
