"""The table, and how each event changes it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...rules.event import Event
from ..tuples import replaced, without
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
from .material import BERTH_OF, COLOURS, ROUNDS, TILES, Tiles

Phase = Literal["dealing", "splitting", "picking", "playing", "over"]


class Ship(Struct, frozen=True):
    """`crews`, `parrots` and `strengths` are per seat."""

    colour: str
    crews: tuple[Tiles, ...] = ((), ())
    parrots: tuple[Tiles, ...] = ((), ())
    strengths: tuple[int, ...] = (0, 0)
    captain: int | None = None


class State(Struct, frozen=True):
    """A round's tiles pass from the `offer` to two `groups`, and from there to the seats' `hands`."""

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
        return self.ships[BERTH_OF[colour]]


def evolve(state: State, event: Event) -> State:
    match event:
        case ParrotPlaced():
            ship = state.ship(event.ship)
            ship = replace(ship, parrots=_added(ship.parrots, event), strengths=event.strengths)
            return replace(state, hands=_removed(state.hands, event), ships=_fleet(state, ship))
        case CrewJoined():
            ship = state.ship(event.ship)
            ship = replace(ship, crews=_added(ship.crews, event), strengths=event.strengths)
            return replace(state, hands=_removed(state.hands, event), ships=_fleet(state, ship))
        case CaptainChanged():
            return replace(state, ships=_fleet(state, replace(state.ship(event.ship), captain=event.after)))
        case Dealt():
            return replace(
                state,
                pile=without(state.pile, event.tiles),
                round=event.round,
                phase="splitting",
                splitter=event.splitter,
                offer=event.tiles,
            )
        case TilesSplit():
            return replace(state, phase="picking", offer=(), groups=(event.first, event.second))
        case GroupPicked():
            hands = (event.taken, event.left) if event.seat == 0 else (event.left, event.taken)
            return replace(state, phase="playing", groups=(), hands=hands)
        case RoundEnded():
            return replace(state, phase="over" if event.round == ROUNDS else "dealing")
        case TileBoarded():
            return replace(state, hands=_removed(state.hands, event), treasures=_added(state.treasures, event))
        case _:
            return state


_Played = CrewJoined | ParrotPlaced | TileBoarded


def _added(per_seat: tuple[Tiles, ...], played: _Played) -> tuple[Tiles, ...]:
    return replaced(per_seat, played.seat, (*per_seat[played.seat], played.tile))


def _removed(per_seat: tuple[Tiles, ...], played: _Played) -> tuple[Tiles, ...]:
    return replaced(per_seat, played.seat, without(per_seat[played.seat], (played.tile,)))


def _fleet(state: State, changed: Ship) -> tuple[Ship, ...]:
    return replaced(state.ships, BERTH_OF[changed.colour], changed)
