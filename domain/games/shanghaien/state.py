"""The table, and how each event changes it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...rules.event import Event
from ..tuples import replaced, without
from .events import (
    CardDiscarded,
    CardTaken,
    Dealt,
    DiceThrown,
    DieAdjusted,
    DiePlaced,
    JokerAdded,
    RoundEnded,
    RowNumbered,
    Shanghai,
    ThrowChosen,
    TrickPlayed,
)
from .material import DICE_PER_SEAT, ROUNDS, TRICKS, End

Phase = Literal["dealing", "choosing", "throwing", "rerolling", "placing", "over"]


class Player(Struct, frozen=True):
    """Cards and jokers are kept sorted. The last three fields last for one round."""

    sailors: tuple[str, ...] = ()
    tricks: tuple[str, ...] = ()
    jokers: tuple[str, ...] = ()
    placed: tuple[int, ...] = ()
    throws: int = 0
    trick_played: bool = False

    @property
    def dice_left(self) -> int:
        return DICE_PER_SEAT - len(self.placed)


class State(Struct, frozen=True):
    """`row` runs from left to right, and `end` is its number 1. `caller` called Shanghai last."""

    printed_tricks: bool
    alternate_starter: bool
    pile: tuple[str, ...]
    round: int = 0
    phase: Phase = "dealing"
    turn: int = 0
    caller: int | None = None
    row: tuple[str, ...] = ()
    end: End | None = None
    throw: tuple[int, ...] = ()
    players: tuple[Player, ...] = (Player(), Player())
    discarded: tuple[str, ...] = ()


def evolve(state: State, event: Event) -> State:
    match event:
        case ThrowChosen():
            player = state.players[event.seat]
            player = replace(player, throws=player.throws + 1)
            return replace(state, phase="throwing", players=replaced(state.players, event.seat, player))
        case DiceThrown():
            return replace(state, phase="placing", throw=event.dice)
        case DiePlaced():
            return _place(state, event)
        case CardTaken():
            return _take(state, event)
        case CardDiscarded():
            return replace(state, discarded=(*state.discarded, event.card))
        case Dealt():
            pile = without(state.pile, event.cards)
            return replace(state, pile=pile, round=event.round, phase="choosing", turn=event.starter, row=event.cards)
        case RowNumbered():
            return replace(state, end=event.end)
        case Shanghai():
            return replace(state, caller=event.seat)
        case RoundEnded():
            players = tuple(Player(each.sailors, each.tricks, each.jokers) for each in state.players)
            phase = "over" if event.round == ROUNDS else "dealing"
            return replace(state, phase=phase, turn=0, row=(), end=None, players=players)
        case TrickPlayed():
            return _spend_trick(state, event)
        case DieAdjusted():
            return replace(state, throw=replaced(state.throw, state.throw.index(event.before), event.after))
        case JokerAdded():
            player = state.players[event.seat]
            player = replace(player, jokers=_sorted_in(player.jokers, event.colour))
            return replace(state, players=replaced(state.players, event.seat, player))
        case _:
            return state


def _place(state: State, event: DiePlaced) -> State:
    player = state.players[event.seat]
    players = replaced(state.players, event.seat, replace(player, placed=(*player.placed, event.die)))
    return replace(state, phase="choosing", turn=1 - event.seat, throw=(), players=players)


def _take(state: State, event: CardTaken) -> State:
    player = state.players[event.seat]
    if event.card in TRICKS:
        player = replace(player, tricks=_sorted_in(player.tricks, event.card))
    else:
        player = replace(player, sailors=_sorted_in(player.sailors, event.card))
    return replace(state, players=replaced(state.players, event.seat, player))


def _spend_trick(state: State, event: TrickPlayed) -> State:
    player = state.players[event.seat]
    player = replace(player, tricks=without(player.tricks, [event.card]), trick_played=True)
    state = replace(
        state, players=replaced(state.players, event.seat, player), discarded=(*state.discarded, event.card)
    )
    return replace(state, phase="rerolling", throw=()) if event.effect == "reroll" else state


def _sorted_in(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    return tuple(sorted((*items, item)))
