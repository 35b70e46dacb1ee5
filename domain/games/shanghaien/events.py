"""The events of Shanghaien, which are all public. A pair of numbers has one for each seat."""

from typing import Literal

from ...rules.event import Event
from ...rules.words import counted, listed, who
from .material import JOKER_STRENGTH, Effect, End


class Dealt(Event, frozen=True):
    """A round's row is dealt. `cards` run from left to right."""

    round: int
    starter: int
    cards: tuple[str, ...]
    public = ("round", "starter", "cards")

    def tell(self) -> str:
        return f"Round {self.round} is dealt: {' '.join(self.cards)}. {who(self.starter)} starts."


class ThrowChosen(Event, frozen=True):
    seat: int
    public = ("seat",)

    def tell(self) -> str:
        return f"{who(self.seat)} picks up two dice."


class DiceThrown(Event, frozen=True):
    seat: int
    dice: tuple[int, ...]
    reroll: bool
    public = ("seat", "dice", "reroll")

    def tell(self) -> str:
        return f"{who(self.seat)} {'now throws' if self.reroll else 'throws'} {listed(self.dice)}."


class RowNumbered(Event, frozen=True):
    seat: int
    end: End
    public = ("seat", "end")

    def tell(self) -> str:
        return f"{who(self.seat)} numbers the row from the {self.end}."


class DiePlaced(Event, frozen=True):
    seat: int
    die: int
    card: str
    public = ("seat", "die", "card")

    def tell(self) -> str:
        return f"{who(self.seat)} places a {self.die} at {self.card}."


_PURPOSES: dict[Effect, str] = {
    "reroll": "to throw again",
    "adjust": "to change a die",
    "both": "to place both dice",
    "joker": "as a joker",
}


class TrickPlayed(Event, frozen=True):
    seat: int
    card: str
    effect: Effect
    public = ("seat", "card", "effect")

    def tell(self) -> str:
        return f"{who(self.seat)} plays a Dirty Trick {_PURPOSES[self.effect]}."


class DieAdjusted(Event, frozen=True):
    seat: int
    before: int
    after: int
    public = ("seat", "before", "after")

    def tell(self) -> str:
        return f"{who(self.seat)} turns a {self.before} into a {self.after}."


class JokerAdded(Event, frozen=True):
    seat: int
    colour: str
    public = ("seat", "colour")

    def tell(self) -> str:
        return f"{who(self.seat)} adds {JOKER_STRENGTH} to the {self.colour} crew."


class Shanghai(Event, frozen=True):
    """A seat calls Shanghai, which ends the round. `forced` says that it had too few dice left to throw."""

    seat: int
    round: int
    forced: bool
    dice_left: tuple[int, ...]
    public = ("seat", "round", "forced", "dice_left")

    def tell(self) -> str:
        if self.forced:
            return f"{who(self.seat)} has too few dice to throw, and calls Shanghai."
        left = counted(self.dice_left[self.seat], "die", "dice")
        return f"{who(self.seat)} calls Shanghai with {left} left."


class CardTaken(Event, frozen=True):
    """A seat wins a card. `dice` counts the dice at it, and `neighbours` the pips at the cards beside it."""

    seat: int
    card: str
    number: int
    won_by: Literal["dice", "neighbours"]
    dice: tuple[int, ...]
    neighbours: tuple[int, ...]
    public = ("seat", "card", "number", "won_by", "dice", "neighbours")

    def tell(self) -> str:
        takes = f"{who(self.seat)} takes {self.card}"
        if self.won_by == "dice":
            return f"{takes} with {counted(max(self.dice), 'die', 'dice')} to {min(self.dice)}."
        most, least = max(self.neighbours), min(self.neighbours)
        return f"{takes} on equal dice, with {counted(most, 'pip')} to {least} at its neighbours."


class CardDiscarded(Event, frozen=True):
    card: str
    number: int
    dice: tuple[int, ...]
    neighbours: tuple[int, ...]
    public = ("card", "number", "dice", "neighbours")

    def tell(self) -> str:
        why = "the dice are equal, and so are the pips beside it" if any(self.dice) else "it has no dice"
        return f"Nobody takes {self.card}: {why}."


class RoundEnded(Event, frozen=True):
    """A round is over. `scores` are what the seats would have if the game ended here."""

    round: int
    scores: tuple[int, ...]
    public = ("round", "scores")

    def tell(self) -> str:
        standing = listed(f"{who(seat)} has {score}" for seat, score in enumerate(self.scores))
        return f"After round {self.round}, {standing}."


EVENT_TYPES = (
    Dealt,
    ThrowChosen,
    DiceThrown,
    RowNumbered,
    DiePlaced,
    TrickPlayed,
    DieAdjusted,
    JokerAdded,
    Shanghai,
    CardTaken,
    CardDiscarded,
    RoundEnded,
)
