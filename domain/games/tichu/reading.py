"""Decides which combination a play is, or explains why it is none or does not beat the top of the trick.

A *reading* is one combination that the played cards can be.
"""

from collections.abc import Sequence

from ...rules.refusal import Refusal, illegal
from ...rules.words import listed, quoted
from .cards import DOG, DRAGON, PHOENIX, RANK, spelled
from .combination import Combination
from .kinds import BASE_KINDS, BOMB
from .moves import Play
from .ruleset import Ruleset


def read(rules: Ruleset, play: Play, top: Combination | None) -> Sequence[Combination] | Refusal:
    """Returns every reading of the play, whether or not it beats `top`."""
    if play.kind and rules.kind(play.kind) is None:
        return illegal(f"No kind of combination called {quoted(play.kind)} is in force.")
    readings = rules.readings(play.cards, play.phoenix, top)
    if not readings:
        return illegal(_why_nothing(play))
    if play.kind is None:
        return readings
    if named := [reading for reading in readings if reading.kind == play.kind]:
        return named
    if readings[0].kind == BOMB.name:
        return illegal("Cards that make a bomb are always played as a bomb.")
    return illegal(f"{spelled(play.cards, play.phoenix)} is no {play.kind}.")


def choose(rules: Ruleset, readings: Sequence[Combination], top: Combination | None) -> Combination | Refusal:
    """Chooses among the legal readings: the base game's kind, or else the only kind, with the highest Phoenix."""
    first = readings[0]
    if first.kind in BASE_KINDS and (top is None or rules.outranks(first, top)):
        return first
    legal = readings if top is None else [reading for reading in readings if rules.beats(reading, top)]
    if top and not legal:
        return illegal(_why_too_low(next((r for r in readings if r.kind == top.kind), readings[0]), top))
    if legal[0].kind in BASE_KINDS or legal[0].kind == legal[-1].kind:
        return legal[0]
    kinds = listed(dict.fromkeys(f"'as {reading.kind}'" for reading in legal), "or")
    return Refusal("ambiguous", f"{spelled(legal[0].cards)} can be played in several ways: add {kinds}.")


def _why_nothing(play: Play) -> str:
    cards = play.cards
    if cards == (PHOENIX,):
        return "Alone, the Phoenix takes no rank: it counts half a rank more than the single under it."
    if DOG in cards:
        return "The Dog is played alone."
    if DRAGON in cards:
        return "The Dragon is played only as a single."
    if PHOENIX in cards and len(cards) >= 4 and len({RANK[card] for card in cards if card != PHOENIX}) == 1:
        return f"{spelled(cards)} is no combination: the Phoenix is never part of a bomb."
    return f"{spelled(cards, play.phoenix)} is no combination."


def _why_too_low(combination: Combination, top: Combination) -> str:
    if combination.cards == (DOG,):
        return "The Dog can only be led."
    if top.kind == BOMB.name:
        rule = "a bomb is beaten only by a higher bomb"
    elif top.cards == (DRAGON,):
        rule = "only a bomb beats the Dragon"
    elif combination.kind != top.kind:
        rule = "it takes the same kind of combination, or a bomb"
    elif len(combination.cards) != len(top.cards) and top.kind in BASE_KINDS:
        rule = "it takes as many cards, or a bomb"
    elif top.cards == (PHOENIX,):
        rule = "the Phoenix counts half a rank more than the single under it"
    elif top.kind in BASE_KINDS:
        rule = "it takes a higher one, or a bomb"
    else:
        rule = "it takes a higher one of the same shape, or a bomb"
    return f"T{str(combination)[1:]} does not beat {top}: {rule}."
