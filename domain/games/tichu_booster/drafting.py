"""The rules of the display, and of the drafts that follow calls."""

from collections.abc import Sequence
from functools import reduce

from ...rules.draw import Draw, Picks
from ...rules.event import Event
from ...rules.refusal import Refusal, illegal
from ...rules.words import listed, who
from ..tichu.events import HandScored, SixPickedUp
from ..tichu.scoring import is_over
from ..tichu.seats import others
from .events import BoosterDrafted, DisplayLaid, DraftOpened
from .moves import Draft
from .state import State, evolve, heap

DISPLAY_SIZE = 4


def due(state: State) -> Draw | None:
    """Returns the draw of a new display, which is due before the first deal and after each draft."""
    if not state.display_due or state.drafters:
        return None
    pool = heap(*state.deck, *state.spent) if _runs_short(state) else state.deck
    return Draw(f"display {state.displays + 1}", pool, (("boosters", min(DISPLAY_SIZE, len(pool))),))


def lay_display(state: State, picks: Picks) -> list[Event]:
    return [DisplayLaid(heap(*picks), _runs_short(state))]


def _runs_short(state: State) -> bool:
    return len(state.deck) < DISPLAY_SIZE and bool(state.spent)


def draft(state: State, seat: int, move: Draft) -> list[Event] | Refusal:
    if not state.drafters:
        return illegal("No draft is under way: a Grand brings one before the exchange, a Tichu after the hand.")
    if seat != state.drafters[0]:
        return draft_first(state)
    if move.booster not in state.display:
        return illegal(f"The display shows {listed(state.display)}, and no {move.booster}.")
    return [BoosterDrafted(seat, move.booster)]


def draft_first(state: State) -> Refusal:
    if state.drafters:
        return illegal(f"A draft is under way, and {who(state.drafters[0])} takes a booster next.")
    return illegal("First a new display is laid out.")


def draft_after(state: State, events: Sequence[Event]) -> list[Event]:
    """Returns the event that opens a draft, if these events of the base game cause one."""
    if not isinstance(events[-1], SixPickedUp | HandScored):
        return []
    after = reduce(evolve, events, state)
    if after.first_grand is not None:
        caller, call, begins = after.first_grand, "grand", after.tichu.phase == "exchanging"
    else:
        caller, call, begins = after.first_tichu, "tichu", after.tichu.phase == "scored" and not is_over(after.tichu)
    if caller is None or not begins:
        return []
    return [DraftOpened(caller, call, (caller, *others(caller))[: len(after.display)])]
