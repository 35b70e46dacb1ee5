"""The fact tables of Shanghaien."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta

from ...rules.facts import Fact, Transition
from .events import CardTaken, Dealt, DiceThrown, RoundEnded, Shanghai, TrickPlayed
from .material import COLOUR_OF, VALUE_OF

Round = Annotated[int, Meta(description="The round, from 1.")]


class Throw(Fact, frozen=True):
    """Shanghaien: a throw of two dice."""

    table = "throws"
    chapter: Round
    seat: Annotated[int, Meta(description="The seat that threw.")]
    dice: Annotated[tuple[int, ...], Meta(description="The two faces as they fell, before any Dirty Trick.")]
    reroll: Annotated[bool, Meta(description="Whether a Dirty Trick paid for it.")]


class DealtCard(Fact, frozen=True):
    """Shanghaien: a card dealt to the row."""

    table = "dealt_cards"
    chapter: Round
    starter: Annotated[int, Meta(description="The seat that starts the round.")]
    place: Annotated[int, Meta(description="From 1 at the left to 6 at the right.")]
    card: Annotated[str, Meta(description="As in `red3` or `trick`.")]
    colour: Annotated[str | None, Meta(description="A sailor's colour. Null for a Dirty Trick.")]
    strength: Annotated[int, Meta(description="A sailor's number, or 0 for a Dirty Trick.")]


class ShanghaiCall(Fact, frozen=True):
    """Shanghaien: the call that ends a round."""

    table = "shanghais"
    chapter: Round
    seat: Annotated[int, Meta(description="The caller.")]
    forced: Annotated[bool, Meta(description="Whether the caller had too few dice left to throw.")]
    dice_left: Annotated[int, Meta(description="The caller's dice that were not placed.")]
    opposing_dice_left: Annotated[int, Meta(description="The same for the other seat.")]
    taken: Annotated[tuple[str, ...], Meta(description="The cards that the caller took.")]
    opposing_taken: Annotated[tuple[str, ...], Meta(description="The cards that the other seat took.")]
    gain: Annotated[int, Meta(description="How much the caller's lead grew over the round.")]


class DirtyTrick(Fact, frozen=True):
    """Shanghaien: a Dirty Trick that was played."""

    table = "dirty_tricks"
    chapter: Round
    seat: Annotated[int, Meta(description="The seat that played it.")]
    card: Annotated[str, Meta(description="The card that was spent.")]
    effect: Annotated[str, Meta(description="`reroll`, `adjust`, `both` or `joker`.")]


FACTS = (Throw, DealtCard, ShanghaiCall, DirtyTrick)


def rows(game: str, transitions: Sequence[Transition]) -> Iterator[Fact]:
    scores: tuple[int, ...] = (0, 0)
    for transition in transitions:
        at = game, transition.step, transition.after.round
        for event in transition.events:
            match event:
                case DiceThrown():
                    yield Throw(*at, event.seat, event.dice, event.reroll)
                case Dealt():
                    for place, card in enumerate(event.cards, 1):
                        yield DealtCard(*at, event.starter, place, card, COLOUR_OF.get(card), VALUE_OF.get(card, 0))
                case TrickPlayed():
                    yield DirtyTrick(*at, event.seat, event.card, event.effect)
                case Shanghai():
                    ended = next(each for each in transition.events if isinstance(each, RoundEnded))
                    own, rival = event.seat, 1 - event.seat
                    gain = ended.scores[own] - ended.scores[rival] - (scores[own] - scores[rival])
                    dice_left = event.dice_left[own], event.dice_left[rival]
                    yield ShanghaiCall(
                        *at, own, event.forced, *dice_left, _taken(transition, own), _taken(transition, rival), gain
                    )
                    scores = ended.scores
                case _:
                    pass


def _taken(transition: Transition, seat: int) -> tuple[str, ...]:
    return tuple(event.card for event in transition.events if isinstance(event, CardTaken) and event.seat == seat)
