"""Explains which rule allows an accepted move."""

from collections.abc import Sequence

from ...rules.event import Event
from ...rules.words import who
from . import wish
from .cards import DOG, DRAGON, PHOENIX, a_rank
from .events import Played, TrickCollected, WishMade, WishMet
from .kinds import BOMB
from .moves import Call, Collect, Give, GiveDragon, Move, Pass, Play
from .state import State


def explain(state: State, seat: int, move: Move, events: Sequence[Event]) -> str:
    player = who(seat)
    match move:
        case Call("tichu") if state.house_rules.grand == "no":
            return f"{player} has not played a card, so may call Tichu at any moment."
        case Call("tichu"):
            return f"{player} declined Grand Tichu and has not played a card, so may call Tichu at any moment."
        case Call():
            return f"{player} has seen only eight cards and not yet answered, so may say grand or decline."
        case Give():
            return f"All have their 14 cards, and {player} holds these three cards and has not yet given."
        case Pass():
            rules = [f"It is {player}'s turn, and a seat that does not lead may pass."]
        case Collect():
            rules = [f"All the others have passed on {state.top}, so {player} collects the trick."]
        case GiveDragon(to):
            rules = [f"{player}'s Dragon has won the trick, which goes to an opponent, and {who(to)} is one."]
        case Play():
            rules = [sentence for event in events for sentence in _about_play(state, event)]
            if move.cards == (DRAGON,) and any(isinstance(event, TrickCollected) for event in events):
                rules.append("The Dragon ends the hand, so by a house rule it keeps its trick.")
    if state.wish and not any(isinstance(event, WishMet) for event in events):
        rules.append(wish.why_not_binding(state, seat))
    return " ".join(rules)


def _about_play(state: State, event: Event) -> list[str]:
    match event:
        case Played():
            return [_why_it_may_be_laid(state, event)]
        case WishMet(rank=rank):
            return [f"It meets the wish for {a_rank(rank)}."]
        case WishMade():
            return ["Whoever plays the Mah Jong may wish for a rank."]
        case _:
            return []


def _why_it_may_be_laid(state: State, played: Played) -> str:
    player, combination, top = who(played.seat), played.combination, state.top
    if top is None:
        if played.cards == (DOG,):
            return f"{player} has the lead, and the Dog may be led alone."
        return f"{player} has the lead and may play any combination, such as {combination}."
    if not state.rules.outranks(combination, top):
        rule = "by " + next(way.name for way in state.rules.ways_to_beat if way.beats(combination, top, state.rules))
    elif played.cards == (PHOENIX,):
        rule = "by half a rank"
    elif combination.kind == top.kind:
        rule = "as a higher one of the same kind"
    else:
        rule = "as it beats all but a higher bomb"
    when = "Any seat may bomb an open trick" if played.kind == BOMB.name else f"It is {player}'s turn"
    return f"{when}, and {combination} beats {top} {rule}."
