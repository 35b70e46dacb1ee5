"""Decides whether a move is allowed and which events it causes, and explains the rule."""

from collections.abc import Sequence
from functools import reduce

from ...rules.event import Event
from ...rules.refusal import Refusal, illegal
from ...rules.words import counted, listed, who
from .events import (
    DieAdjusted,
    DiePlaced,
    JokerAdded,
    RoundEnded,
    RowNumbered,
    Shanghai,
    ThrowChosen,
    TrickPlayed,
)
from .material import COLOUR_OF, DICE_BEFORE_CALL, DICE_PER_THROW, FACES, Effect, End, trick_for
from .moves import Adjust, Both, Call, Joker, Move, Place, Reroll, Throw, Trick
from .row import card_at, contests
from .scoring import scores
from .state import State, evolve

Decision = Sequence[Event] | Refusal

_NOBODY_MOVES = {
    "dealing": illegal("The next row has to be dealt first."),
    "throwing": illegal("The dice have to fall first."),
    "rerolling": illegal("The dice have to fall first."),
    "over": illegal("The game is over."),
}


def decide(state: State, seat: int, move: Move) -> Decision:
    if state.phase in _NOBODY_MOVES:
        return _NOBODY_MOVES[state.phase]
    if seat != state.turn:
        return illegal(f"It is {who(state.turn)}'s turn.")
    if isinstance(move, Throw):
        return _throw(state, seat)
    if isinstance(move, Place):
        return _place(state, seat, move)
    return _call(state, seat) if isinstance(move, Call) else _play_trick(state, seat, move)


def _throw(state: State, seat: int) -> Decision:
    if state.throw:
        return illegal(f"{who(seat)} has thrown {listed(state.throw)}, and must place one of them.")
    if state.players[seat].dice_left < DICE_PER_THROW:
        return illegal(f"{who(seat)} has fewer than two dice left, and must call Shanghai.")
    return (ThrowChosen(seat),)


def _place(state: State, seat: int, move: Place) -> Decision:
    if not state.throw:
        return illegal(f"{who(seat)} has not thrown, and only a thrown die can be placed.")
    if move.die not in state.throw:
        return _not_thrown(state, seat, move.die)
    return _placement(state, seat, move, (move.die,))


def _placement(state: State, seat: int, move: Place | Both, dice: tuple[int, ...]) -> Decision:
    if state.end and move.end:
        return illegal(f"The row is already numbered from the {state.end}: only the first die names an end.")
    end: End | None = state.end or move.end
    if end is None:
        choice = f"'{move} left' or '{move} right'"
        return Refusal("ambiguous", f"The round's first die fixes which end is number 1: write {choice}.")
    placed = [DiePlaced(seat, die, card_at(state.row, end, die)) for die in dice]
    return (RowNumbered(seat, end), *placed) if move.end else tuple(placed)


def _call(state: State, seat: int) -> Decision:
    player = state.players[seat]
    if state.throw:
        return illegal(f"{who(seat)} has thrown, and a turn is a throw or a call of Shanghai, never both.")
    if len(player.placed) < DICE_BEFORE_CALL:
        placed = len(player.placed) or "none"
        return illegal(f"Shanghai takes two of the caller's own dice in the row, and {who(seat)} has {placed}.")
    dice_left = tuple(each.dice_left for each in state.players)
    call = Shanghai(seat, state.round, player.dice_left < DICE_PER_THROW, dice_left)
    results = contests(state)
    return (call, *results, RoundEnded(state.round, scores(reduce(evolve, results, state))))


def _play_trick(state: State, seat: int, move: Trick) -> Decision:
    player = state.players[seat]
    if isinstance(move, Joker) and not state.printed_tricks:
        return illegal("Jokers are played only with the option tricks=printed.")
    if not state.throw:
        return illegal(f"A Dirty Trick is played after the throw, and {who(seat)} has not thrown.")
    if player.trick_played:
        return illegal(f"{who(seat)} has already played a Dirty Trick in this round, and one is the limit.")
    if not player.tricks:
        return illegal(f"{who(seat)} holds no Dirty Trick.")
    effect, consequences = _effect(state, seat, move)
    card = move.card if isinstance(move, Joker) else trick_for(effect, state.printed_tricks)
    if card not in player.tricks:
        return illegal(f"That takes a {card}, and {who(seat)} holds only {listed(player.tricks)}.")
    if isinstance(consequences, Refusal):
        return consequences
    return (TrickPlayed(seat, card, effect), *consequences)


def _effect(state: State, seat: int, move: Trick) -> tuple[Effect, Decision]:
    match move:
        case Reroll():
            return "reroll", ()
        case Adjust():
            return "adjust", _adjust(state, seat, move)
        case Both():
            return "both", _placement(state, seat, move, state.throw)
        case Joker():
            return "joker", _add_joker(state, seat, move.colour)


def _adjust(state: State, seat: int, move: Adjust) -> Decision:
    if move.die not in state.throw:
        return _not_thrown(state, seat, move.die)
    if move.result not in FACES:
        return illegal("A 6 does not turn into a 1, nor a 1 into a 6.")
    return (DieAdjusted(seat, move.die, move.result),)


def _add_joker(state: State, seat: int, colour: str) -> Decision:
    if all(COLOUR_OF[sailor] != colour for sailor in state.players[seat].sailors):
        return illegal(f"A joker joins a crew, and {who(seat)} has no {colour} sailor.")
    return (JokerAdded(seat, colour),)


def _not_thrown(state: State, seat: int, die: int) -> Refusal:
    return illegal(f"{who(seat)}'s dice show {listed(state.throw)}, not {die}.")


def explain(state: State, seat: int, move: Move) -> str:
    player, name = state.players[seat], who(seat)
    may_trick = f"{name} has thrown, holds a Dirty Trick and has played none in this round"
    numbers_row = "As the round's first placement, it also fixes which end is number 1."
    match move:
        case Throw():
            return f"It is {name}'s turn, and {player.dice_left} dice are left: enough to throw two."
        case Place():
            rule = f"{name} has a {move.die} among the thrown dice, and places it at the card with that number."
            return f"{rule} {numbers_row}" if move.end else rule
        case Call() if player.dice_left < DICE_PER_THROW:
            return f"{name} has fewer than two dice left, and must call Shanghai."
        case Call():
            placed = counted(len(player.placed), "die", "dice")
            return f"{name} has placed {placed}; with two or more, Shanghai may be called instead of a throw."
        case Reroll():
            return f"{may_trick}, so may throw both dice again."
        case Adjust():
            return f"{may_trick}, so may change a die by one, from {move.die} to {move.result}."
        case Both():
            rule = f"{may_trick}, so may place both dice."
            return f"{rule} {numbers_row}" if move.end else rule
        case Joker():
            return f"{may_trick}, so may add it as a joker to a crew with a {move.colour} sailor."
