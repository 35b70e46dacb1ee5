"""Builds the view. Of the boosters only the deck's order is secret, and the state does not hold it."""

from random import Random

from msgspec import Struct

from ..tichu.determinization import determinize as determinize_tichu
from ..tichu.ruleset import Ruleset
from ..tichu.view import TichuView
from .boosters import BOOSTERS
from .events import BoosterPlayed
from .state import Names, State


class TichuBoosterView(Struct, frozen=True):
    """A view of Tichu, and the place of every booster.

    `deck` is sorted by name. `boosts` are in force. `drafters` have yet to take a booster.
    """

    tichu: TichuView
    deck: Names
    display: Names
    held: tuple[Names, ...]
    boosts: tuple[BoosterPlayed, ...]
    spent: Names
    drafters: tuple[int, ...]
    display_due: bool
    displays: int
    first_grand: int | None
    first_tichu: int | None


_OPEN = TichuBoosterView.__struct_fields__[1:]


def view(state: State, tichu: TichuView) -> TichuBoosterView:
    return TichuBoosterView(tichu, *[getattr(state, field) for field in _OPEN])


def determinize(view: TichuBoosterView, rng: Random) -> State:
    rules = Ruleset()
    for boost in view.boosts:
        rules = BOOSTERS[boost.booster].amend(rules, boost.seat)
    return State(determinize_tichu(view.tichu, rng, rules), **{field: getattr(view, field) for field in _OPEN})
