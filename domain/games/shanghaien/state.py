"""The game's state, and how each event changes it."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ...rules.event import Event
from ...tuples import replaced, without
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


class Player(Struct, frozen=True, gc=False):
    """One seat's cards and dice. Cards and jokers are kept sorted. The last three fields are reset each round."""

    sailors: tuple[str, ...] = ()
    tricks: tuple[str, ...] = ()
    jokers: tuple[str, ...] = ()
    placed: tuple[int, ...] = ()
    throws: int = 0
    trick_played: bool = False

    @property
    def dice_left(self) -> int:
        return DICE_PER_SEAT - len(self.placed)

    def between_rounds(self) -> "Player":
        return Player(self.sailors, self.tricks, self.jokers)


class State(Struct, frozen=True, gc=False):
    """The state of a game. `row` runs from left to right, `end` is where its number 1 is, and `caller` called last."""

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
    return _CHANGES.get(type(event), _unchanged)(state, event)


def _unchanged(state: State, event: Event) -> State:
    return state


def _deal(state: State, event: Dealt) -> State:
    pile = without(state.pile, event.cards)
    return replace(state, pile=pile, round=event.round, phase="choosing", turn=event.starter, row=event.cards)


def _pick_up_dice(state: State, event: ThrowChosen) -> State:
    player = state.players[event.seat]
    player = replace(player, throws=player.throws + 1)
    return replace(state, phase="throwing", players=_with_player(state, event.seat, player))


def _throw(state: State, event: DiceThrown) -> State:
    return replace(state, phase="placing", throw=event.dice)


def _number_row(state: State, event: RowNumbered) -> State:
    return replace(state, end=event.end)


def _place(state: State, event: DiePlaced) -> State:
    player = state.players[event.seat]
    players = _with_player(state, event.seat, replace(player, placed=(*player.placed, event.die)))
    return replace(state, phase="choosing", turn=1 - event.seat, throw=(), players=players)


def _spend_trick(state: State, event: TrickPlayed) -> State:
    player = state.players[event.seat]
    player = replace(player, tricks=without(player.tricks, [event.card]), trick_played=True)
    state = replace(state, players=_with_player(state, event.seat, player), discarded=(*state.discarded, event.card))
    return replace(state, phase="rerolling", throw=()) if event.effect == "reroll" else state


def _adjust(state: State, event: DieAdjusted) -> State:
    return replace(state, throw=replaced(state.throw, state.throw.index(event.before), event.after))


def _add_joker(state: State, event: JokerAdded) -> State:
    player = state.players[event.seat]
    player = replace(player, jokers=_sorted_in(player.jokers, event.colour))
    return replace(state, players=_with_player(state, event.seat, player))


def _call(state: State, event: Shanghai) -> State:
    return replace(state, caller=event.seat)


def _take(state: State, event: CardTaken) -> State:
    player = state.players[event.seat]
    if event.card in TRICKS:
        player = replace(player, tricks=_sorted_in(player.tricks, event.card))
    else:
        player = replace(player, sailors=_sorted_in(player.sailors, event.card))
    return replace(state, players=_with_player(state, event.seat, player))


def _discard(state: State, event: CardDiscarded) -> State:
    return replace(state, discarded=(*state.discarded, event.card))


def _end_round(state: State, event: RoundEnded) -> State:
    north, south = state.players
    phase = "over" if event.round == ROUNDS else "dealing"
    return replace(
        state, phase=phase, turn=0, row=(), end=None, players=(north.between_rounds(), south.between_rounds())
    )


_CHANGES: dict[type[Event], Callable[[State, Any], State]] = {
    Dealt: _deal,
    ThrowChosen: _pick_up_dice,
    DiceThrown: _throw,
    RowNumbered: _number_row,
    DiePlaced: _place,
    TrickPlayed: _spend_trick,
    DieAdjusted: _adjust,
    JokerAdded: _add_joker,
    Shanghai: _call,
    CardTaken: _take,
    CardDiscarded: _discard,
    RoundEnded: _end_round,
}


def _with_player(state: State, seat: int, player: Player) -> tuple[Player, ...]:
    north, south = state.players
    return (north, player) if seat else (player, south)


def _sorted_in(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    return tuple(sorted((*items, item)))
