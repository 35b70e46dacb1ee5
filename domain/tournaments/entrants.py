"""Checks who may enter, check in, take leave and return."""

from ..rules.words import counted
from . import events as ev
from .formats import format_of
from .plan import MOST_ENTRANTS
from .scorecards import is_out
from .state import Tournament

OWN_GAME = "Nobody rules on their own game: ask a deputy."
OPEN_FIELD = "a Swiss, or an individual event with drawn or ranked partners,"


def validate_entrant(t: Tournament, number: int) -> str | None:
    return None if 0 < number <= len(t.entrants) else f"There is no entrant {number}."


def validate_entry(t: Tournament, event: ev.Entered) -> str | None:
    size = t.team_size
    if t.seeds and not format_of(t).has_open_field(t):
        return f"Only {OPEN_FIELD} takes late entrants."
    if event.entrant != len(t.entrants) + 1 or event.entrant > MOST_ENTRANTS:
        return f"A tournament has at most {MOST_ENTRANTS} entrants, numbered in order."
    if len(event.players) != size or len(set(event.players)) != size:
        where = "an individual event" if t.plan.traits.individual else t.game.title
        return f"An entrant in {where} is {counted(size, 'player')}."
    return "Nobody is in two entrants." if any(played_for(t, player) for player in event.players) else None


def validate_check_in(t: Tournament, event: ev.CheckedIn) -> str | None:
    if t.entrant_of(event.player) is None:
        return "Only an entrant's player checks in."
    if event.entropy is not None and event.director is not None:
        return "Only the player itself brings entropy."
    if t.seeds:
        return "Check-in ended when round 1 was paired."
    again_for_new_boards = event.entropy is not None and not t.fresh_entropy
    return "The player has checked in already." if event.player in t.checked_in and not again_for_new_boards else None


def validate_return(t: Tournament, event: ev.Returned) -> str | None:
    number = event.entrant
    if t.entrant(number).disqualified and event.director in t.entrant(number).players:
        return OWN_GAME
    if t.seeds and not t.amendments and not format_of(t).has_open_field(t):
        return f"Only {OPEN_FIELD} takes an entrant back."
    return None if is_out(t, number) or number in t.leave else "It is neither withdrawn nor on leave."


def validate_leave(t: Tournament, number: int) -> str | None:
    if not format_of(t).has_open_field(t):
        return f"Only {OPEN_FIELD} has leave."
    return "It has withdrawn." if is_out(t, number) else None


def played_for(t: Tournament, player: str) -> set[int]:
    """Returns the entrants that the player belongs to, or belonged to before a substitution."""
    substitutions = (ruled.ruling for ruled in t.rulings if isinstance(ruled.ruling, ev.Substitute))
    left = {each.entrant for each in substitutions if each.leaving == player}
    return left | {own.number} if (own := t.entrant_of(player)) else left
