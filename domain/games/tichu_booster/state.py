"""A game of Tichu, and where every booster lies."""

from msgspec import Struct
from msgspec.structs import replace

from ...rules.event import Event
from ..tichu import events as base
from ..tichu import state as tichu
from ..tichu.evolve import evolve as evolve_tichu
from ..tichu.ruleset import Ruleset
from ..tuples import replaced, without
from .boosters import BOOSTERS
from .events import BoosterDrafted, BoosterPlayed, DisplayLaid, DraftOpened

Names = tuple[str, ...]


class State(Struct, frozen=True):
    """Heaps of boosters are kept sorted: the deck has no order until it is drawn from.

    `boosts` were played in this hand, and `spent` in earlier ones. `displays` counts those laid so far.
    `first_grand` and `first_tichu` are this hand's first callers.
    """

    tichu: tichu.State
    deck: Names
    display: Names = ()
    held: tuple[Names, ...] = ((), (), (), ())
    boosts: tuple[BoosterPlayed, ...] = ()
    spent: Names = ()
    drafters: tuple[int, ...] = ()
    display_due: bool = True
    displays: int = 0
    first_grand: int | None = None
    first_tichu: int | None = None

    @property
    def in_force(self) -> Names:
        return tuple(boost.booster for boost in self.boosts)


def heap(*names: str) -> Names:
    return tuple(sorted(names))


def evolve(state: State, event: Event) -> State:
    match event:
        case DisplayLaid(boosters=laid, reshuffled=reshuffled):
            deck, spent = (heap(*state.deck, *state.spent), ()) if reshuffled else (state.deck, state.spent)
            displays = state.displays + 1
            return replace(
                state, deck=without(deck, laid), spent=spent, display=laid, display_due=False, displays=displays
            )
        case DraftOpened(drafters=drafters):
            return replace(state, drafters=drafters, display_due=True)
        case BoosterDrafted(seat=seat, booster=name):
            held = replaced(state.held, seat, heap(*state.held[seat], name))
            return replace(state, held=held, display=without(state.display, [name]), drafters=state.drafters[1:])
        case BoosterPlayed(seat=seat, booster=name):
            held = replaced(state.held, seat, without(state.held[seat], [name]))
            amended = replace(state.tichu, rules=BOOSTERS[name].amend(state.tichu.rules, seat))
            return replace(state, tichu=amended, held=held, boosts=(*state.boosts, event))
        case _:
            return _noted(replace(state, tichu=evolve_tichu(state.tichu, event)), event)


def _noted(state: State, event: Event) -> State:
    """What an event of the base game means for boosters."""
    match event:
        case base.HandStarted():
            return replace(state, first_grand=None, first_tichu=None)
        case base.HandScored():
            ended = replace(state.tichu, rules=Ruleset())
            return replace(state, tichu=ended, boosts=(), spent=heap(*state.spent, *state.in_force))
        case base.GrandCalled(seat=seat) if state.first_grand is None:
            return replace(state, first_grand=seat)
        case base.TichuCalled(seat=seat) if state.first_tichu is None:
            return replace(state, first_tichu=seat)
        case _:
            return state
