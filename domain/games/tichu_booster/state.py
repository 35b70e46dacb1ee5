"""The state of a game of Tichu Booster, and how each event changes it."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...rules.event import Event
from ...tuples import replaced, without
from ..tichu import events as base
from ..tichu import state as tichu
from ..tichu.evolve import evolve as evolve_tichu
from ..tichu.ruleset import Ruleset
from .boosters import BOOSTERS
from .events import BOOSTER_EVENTS, BoosterDrafted, BoosterPlayed, DisplayLaid, DraftOpened

Names = tuple[str, ...]


class State(Struct, frozen=True):
    """A state of Tichu, and the place of every booster. Piles are kept sorted: the deck has no order until a draw.

    `boosts` were played in this hand, and `spent` in earlier ones. `displays` counts the displays so far. `first_grand`
    and `first_tichu` are this hand's first callers.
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
    kind = type(event)
    if kind not in BOOSTER_EVENTS:
        state = replace(state, tichu=evolve_tichu(state.tichu, event))
    return _EFFECTS[kind](state, event) if kind in _EFFECTS else state


def _display_laid(state: State, event: DisplayLaid) -> State:
    deck, spent = (heap(*state.deck, *state.spent), ()) if event.reshuffled else (state.deck, state.spent)
    laid, displays = event.boosters, state.displays + 1
    return replace(state, deck=without(deck, laid), spent=spent, display=laid, display_due=False, displays=displays)


def _draft_opened(state: State, event: DraftOpened) -> State:
    return replace(state, drafters=event.drafters, display_due=True)


def _booster_drafted(state: State, event: BoosterDrafted) -> State:
    held = replaced(state.held, event.seat, heap(*state.held[event.seat], event.booster))
    return replace(state, held=held, display=without(state.display, [event.booster]), drafters=state.drafters[1:])


def _booster_played(state: State, event: BoosterPlayed) -> State:
    held = replaced(state.held, event.seat, without(state.held[event.seat], [event.booster]))
    amended = replace(state.tichu, rules=BOOSTERS[event.booster].amend(state.tichu.rules, event.seat))
    return replace(state, tichu=amended, held=held, boosts=(*state.boosts, event))


def _hand_started(state: State, _: base.HandStarted) -> State:
    return replace(state, first_grand=None, first_tichu=None)


def _hand_scored(state: State, _: base.HandScored) -> State:
    ended = replace(state.tichu, rules=Ruleset())
    return replace(state, tichu=ended, boosts=(), spent=heap(*state.spent, *state.in_force))


def _grand_called(state: State, event: base.GrandCalled) -> State:
    return replace(state, first_grand=event.seat) if state.first_grand is None else state


def _tichu_called(state: State, event: base.TichuCalled) -> State:
    return replace(state, first_tichu=event.seat) if state.first_tichu is None else state


# How events change the boosters. Most events of the base game do not.
_EFFECTS: dict[type[Event], Callable[[State, Any], State]] = {
    DisplayLaid: _display_laid,
    DraftOpened: _draft_opened,
    BoosterDrafted: _booster_drafted,
    BoosterPlayed: _booster_played,
    base.HandStarted: _hand_started,
    base.HandScored: _hand_scored,
    base.GrandCalled: _grand_called,
    base.TichuCalled: _tichu_called,
}
