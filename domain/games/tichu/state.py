"""The state of a game of Tichu."""

from typing import Literal

from msgspec import Struct

from .cards import POINTS, Cards
from .combination import Combination
from .events import HandScored
from .house_rules import HouseRules
from .moves import Word
from .ruleset import Ruleset
from .seats import others

HAND_SIZE = 14
FIRST_LOOK = 8

Phase = Literal["dealing", "calling", "exchanging", "playing", "scored"]
PerSeat = tuple[Cards, ...]
_NO_CARDS: PerSeat = ((), (), (), ())


class Laid(Struct, frozen=True):
    """One play in a trick."""

    seat: int
    combination: Combination


Trick = tuple[Laid, ...]


class TakenTrick(Struct, frozen=True):
    """A trick that lies with `seat`, which won it, was given it, or led the Dog."""

    seat: int
    plays: Trick


def cards_in(trick: Trick) -> list[str]:
    return [card for laid in trick for card in laid.combination.cards]


def points_in(trick: Trick) -> int:
    total = 0
    for laid in trick:
        for card in laid.combination.cards:
            total += POINTS[card]
    return total


class State(Struct, frozen=True):
    """The state of a game. `results` and the options last for the game; the rest describes hand `number`.

    `calls` has each seat's latest call or decline. `gifts` has the cards that each seat gave, which are in no hand
    until all have given. `opener` made the first lead. Once all others have passed, the `turn` returns to the trick's
    owner.
    """

    target: int
    hands_to_play: int | None
    results: tuple[HandScored, ...] = ()
    number: int = 0
    phase: Phase = "dealing"
    rules: Ruleset = Ruleset()
    hands: PerSeat = _NO_CARDS
    unseen: PerSeat = _NO_CARDS
    gifts: PerSeat = _NO_CARDS
    calls: tuple[Word | None, ...] = (None, None, None, None)
    opener: int | None = None
    turn: int | None = None
    wish: int | None = None
    trick: Trick = ()
    taken: tuple[TakenTrick, ...] = ()
    out: tuple[int, ...] = ()
    house_rules: HouseRules = HouseRules()

    @property
    def totals(self) -> tuple[int, int]:
        return self.results[-1].totals if self.results else (0, 0)

    @property
    def first_look(self) -> int:
        """Returns how many cards a seat sees at the deal."""
        return FIRST_LOOK if self.house_rules.grand == "yes" else HAND_SIZE

    @property
    def top(self) -> Combination | None:
        return self.trick[-1].combination if self.trick else None

    @property
    def collector(self) -> int | None:
        """Returns the owner of the open trick if all the others have passed, and otherwise None."""
        return self.turn if self.trick and self.trick[-1].seat == self.turn else None

    @property
    def last_play_made(self) -> bool:
        return len(self.out) == 3 or self.phase == "scored"

    def holder_from(self, seat: int) -> int:
        """Returns this seat or, if it is out, the next one that holds cards."""
        while not self.hands[seat]:
            seat = (seat + 1) % 4
        return seat

    def gifts_for(self, seat: int) -> Cards:
        """Returns the seat's gifts from the next seat, the partner and the previous seat. All must have given."""
        return tuple(self.gifts[giver][2 - place] for place, giver in enumerate(others(seat)))
