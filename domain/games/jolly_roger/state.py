"""The game's state, and how each event changes it."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ...rules.event import Event
from ...tuples import replaced, without
from .events import (
    CaptainChanged,
    CrewJoined,
    Dealt,
    GroupPicked,
    ParrotPlaced,
    RoundEnded,
    TileBoarded,
    TilesSplit,
)
from .material import COLOURS, ROUNDS, SHIP_INDEX, TILES, Tiles

Phase = Literal["dealing", "splitting", "picking", "playing", "over"]


class Ship(Struct, frozen=True, gc=False):
    """One ship, and the tiles at it. `crews`, `parrots` and `strengths` have one item for each seat."""

    colour: str
    crews: tuple[Tiles, ...] = ((), ())
    parrots: tuple[Tiles, ...] = ((), ())
    strengths: tuple[int, ...] = (0, 0)
    captain: int | None = None


class State(Struct, frozen=True, gc=False):
    """The state of a game. A round's tiles move from the `offer` to two `groups`, and then to the seats' `hands`."""

    holder_keeps_tied_ship: bool
    pile: Tiles = TILES
    round: int = 0
    phase: Phase = "dealing"
    splitter: int = 0
    offer: Tiles = ()
    groups: tuple[Tiles, ...] = ()
    hands: tuple[Tiles, ...] = ((), ())
    ships: tuple[Ship, ...] = tuple(map(Ship, COLOURS))
    treasures: tuple[Tiles, ...] = ((), ())

    @property
    def turn(self) -> int | None:
        picker = 1 - self.splitter
        match self.phase:
            case "playing":
                return picker if self.hands[picker] else self.splitter
            case "splitting":
                return self.splitter
            case "picking":
                return picker
            case _:
                return None

    def ship(self, colour: str) -> Ship:
        return self.ships[SHIP_INDEX[colour]]


def evolve(state: State, event: Event) -> State:
    return _CHANGES.get(type(event), _unchanged)(state, event)


def _unchanged(state: State, event: Event) -> State:
    return state


def _deal(state: State, event: Dealt) -> State:
    pile = without(state.pile, event.tiles)
    return replace(state, pile=pile, round=event.round, phase="splitting", splitter=event.splitter, offer=event.tiles)


def _split(state: State, event: TilesSplit) -> State:
    return replace(state, phase="picking", offer=(), groups=(event.first, event.second))


def _pick(state: State, event: GroupPicked) -> State:
    hands = (event.taken, event.left) if event.seat == 0 else (event.left, event.taken)
    return replace(state, phase="playing", groups=(), hands=hands)


def _join_crew(state: State, event: CrewJoined) -> State:
    ship = state.ship(event.ship)
    ship = Ship(ship.colour, _added(ship.crews, event), ship.parrots, event.strengths, ship.captain)
    return replace(state, hands=_removed(state.hands, event), ships=_with_ship(state, ship))


def _place_parrot(state: State, event: ParrotPlaced) -> State:
    ship = state.ship(event.ship)
    ship = Ship(ship.colour, ship.crews, _added(ship.parrots, event), event.strengths, ship.captain)
    return replace(state, hands=_removed(state.hands, event), ships=_with_ship(state, ship))


def _board(state: State, event: TileBoarded) -> State:
    return replace(state, hands=_removed(state.hands, event), treasures=_added(state.treasures, event))


def _change_captain(state: State, event: CaptainChanged) -> State:
    return replace(state, ships=_with_ship(state, replace(state.ship(event.ship), captain=event.after)))


def _end_round(state: State, event: RoundEnded) -> State:
    return replace(state, phase="over" if event.round == ROUNDS else "dealing")


_CHANGES: dict[type[Event], Callable[[State, Any], State]] = {
    Dealt: _deal,
    TilesSplit: _split,
    GroupPicked: _pick,
    CrewJoined: _join_crew,
    ParrotPlaced: _place_parrot,
    TileBoarded: _board,
    CaptainChanged: _change_captain,
    RoundEnded: _end_round,
}
_Played = CrewJoined | ParrotPlaced | TileBoarded


def _added(per_seat: tuple[Tiles, ...], played: _Played) -> tuple[Tiles, ...]:
    north, south = per_seat
    return (north, (*south, played.tile)) if played.seat else ((*north, played.tile), south)


def _removed(per_seat: tuple[Tiles, ...], played: _Played) -> tuple[Tiles, ...]:
    left = list(per_seat[played.seat])
    left.remove(played.tile)
    return (per_seat[0], tuple(left)) if played.seat else (tuple(left), per_seat[1])


def _with_ship(state: State, changed: Ship) -> tuple[Ship, ...]:
    return replaced(state.ships, SHIP_INDEX[changed.colour], changed)
