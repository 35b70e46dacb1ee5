"""Decides whether a move is allowed and which events it causes, and explains the rule."""

from collections.abc import Sequence
from functools import reduce

from ...rules.event import Event
from ...rules.refusal import Refusal, illegal
from ...rules.words import listed, who
from .events import CaptainChanged, CrewJoined, GroupPicked, ParrotPlaced, RoundEnded, TileBoarded, TilesSplit
from .material import COLOUR_OF, PARROT_STRENGTH, VALUE_OF
from .moves import Board, Crew, Move, Parrot, Pick, Play, Split
from .scoring import scores
from .state import Ship, State, evolve

Decision = Sequence[Event] | Refusal

_PLAYS = (Parrot, Crew, Board)


def decide(state: State, seat: int, move: Move) -> Decision:
    if seat == state.turn:
        if state.phase == "playing" and isinstance(move, _PLAYS):
            return _play(state, seat, move)
        if state.phase == "splitting" and isinstance(move, Split):
            return _split(state, seat, move)
        if state.phase == "picking" and isinstance(move, Pick):
            return (GroupPicked(seat, move.group, state.groups[move.group - 1], state.groups[2 - move.group]),)
    return illegal(_what_is_due(state))


def _what_is_due(state: State) -> str:
    turn = state.turn
    if turn is None:
        return "The game is over." if state.phase == "over" else "The next tiles have to be dealt first."
    if state.phase == "splitting":
        return f"It is {who(turn)}'s turn to split the tiles."
    if state.phase == "picking":
        return f"It is {who(turn)}'s turn to pick one of the two groups."
    return f"It is {who(turn)}'s turn to play {listed(state.hands[turn])}."


def _split(state: State, seat: int, move: Split) -> Decision:
    if tuple(sorted(move.first + move.second)) != state.offer:
        return illegal(f"The two groups must hold exactly the five tiles dealt: {listed(state.offer)}.")
    if not move.first or not move.second:
        return illegal("The tiles are split 4–1 or 3–2: neither group may be empty.")
    return (TilesSplit(seat, move.first, move.second),)


def _play(state: State, seat: int, move: Play) -> Decision:
    hand = state.hands[seat]
    if move.tile not in hand:
        return illegal(f"{who(seat)} has {listed(hand)} to play, not {move.tile}.")
    events = _board(state, seat, move.tile) if isinstance(move, Board) else _join_ship(state, seat, move)
    if len(hand) > 1 or state.hands[1 - seat] or isinstance(events, Refusal):
        return events
    return (*events, RoundEnded(state.round, scores(reduce(evolve, events, state))))


def _board(state: State, seat: int, tile: str) -> Decision:
    ship = state.ship(COLOUR_OF[tile])
    if ship.captain != seat:
        holder = "nobody" if ship.captain is None else who(ship.captain)
        return illegal(
            f"To board with {tile}, {who(seat)}'s captain must be on the {ship.colour} ship, but {holder} holds it."
        )
    return (TileBoarded(seat, tile, ship.colour, VALUE_OF[tile]),)


def _join_ship(state: State, seat: int, move: Crew | Parrot) -> Sequence[Event]:
    if isinstance(move, Parrot):
        joining, ship, strength = ParrotPlaced, state.ship(move.ship), PARROT_STRENGTH
    else:
        joining, ship, strength = CrewJoined, state.ship(COLOUR_OF[move.tile]), VALUE_OF[move.tile]
    north, south = ship.strengths
    strengths = (north, south + strength) if seat else (north + strength, south)
    joined = joining(seat, move.tile, ship.colour, strengths)
    captain = _captain(state, ship, strengths)
    if captain == ship.captain:
        return (joined,)
    return (joined, CaptainChanged(ship.colour, ship.captain, captain))


def _captain(state: State, ship: Ship, strengths: tuple[int, ...]) -> int | None:
    north, south = strengths
    if north == south:
        return ship.captain if state.holder_keeps_tied_ship else None
    return 0 if north > south else 1


def explain(state: State, seat: int, move: Move) -> str:
    name = who(seat)
    match move:
        case Split():
            return f"{name} is the splitter in round {state.round}, and may split the five tiles 4–1 or 3–2."
        case Pick():
            return f"{who(state.splitter)} has split the tiles, so {name} may take either group."
        case Crew():
            return f"{name} has {move.tile} to play, and a tile may always join the ship of its own colour."
        case Parrot():
            return f"{name} has {move.tile} to play, and any tile may join any ship as a parrot, of strength 1."
        case Board():
            return f"{name}'s captain is on the {COLOUR_OF[move.tile]} ship, so {move.tile} may board it."
