"""The view, which is the same for everybody. Only the order of the pile is unknown, and the state does not hold it."""

from itertools import chain

from msgspec import Struct

from ...tuples import without
from .material import ROUNDS, TILES, WORTH_OF, Tiles
from .scoring import scores, treasure_points
from .state import Phase, Ship, State


class JollyRogerShip(Struct, frozen=True, gc=False):
    """One ship, and the tiles at it. `crews`, `parrots` and `strengths` have one item for each seat."""

    colour: str
    worth: int
    crews: tuple[Tiles, ...]
    parrots: tuple[Tiles, ...]
    strengths: tuple[int, ...]
    captain: int | None


class JollyRogerView(Struct, frozen=True, gc=False):
    """What everybody sees of a game.

    A round's tiles move from the `offer` to two `groups`, and then to the seats' `hands`. `undrawn` counts the pile and
    the three tiles that are set aside.
    """

    holder_keeps_tied_ship: bool
    round: int
    rounds: int
    phase: Phase
    turn: int | None
    splitter: int
    offer: Tiles
    groups: tuple[Tiles, ...]
    hands: tuple[Tiles, ...]
    ships: tuple[JollyRogerShip, ...]
    treasures: tuple[Tiles, ...]
    treasure_points: tuple[int, ...]
    undrawn: int
    scores: tuple[int, ...]


def view(state: State) -> JollyRogerView:
    ships = [
        JollyRogerShip(ship.colour, WORTH_OF[ship.colour], ship.crews, ship.parrots, ship.strengths, ship.captain)
        for ship in state.ships
    ]
    return JollyRogerView(
        holder_keeps_tied_ship=state.holder_keeps_tied_ship,
        round=state.round,
        rounds=ROUNDS,
        phase=state.phase,
        turn=state.turn,
        splitter=state.splitter,
        offer=state.offer,
        groups=state.groups,
        hands=state.hands,
        ships=tuple(ships),
        treasures=state.treasures,
        treasure_points=tuple(map(treasure_points, state.treasures)),
        undrawn=len(state.pile),
        scores=scores(state),
    )


def determinize(view: JollyRogerView) -> State:
    ships = tuple(Ship(ship.colour, ship.crews, ship.parrots, ship.strengths, ship.captain) for ship in view.ships)
    aboard = [side for ship in ships for side in ship.crews + ship.parrots]
    return State(
        holder_keeps_tied_ship=view.holder_keeps_tied_ship,
        pile=without(TILES, chain(view.offer, *view.groups, *view.hands, *view.treasures, *aboard)),
        round=view.round,
        phase=view.phase,
        splitter=view.splitter,
        offer=view.offer,
        groups=view.groups,
        hands=view.hands,
        ships=ships,
        treasures=view.treasures,
    )
