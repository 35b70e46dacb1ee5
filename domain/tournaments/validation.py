"""Checks whether an event is allowed now. A host checks before it writes the event, and an audit checks again."""

from msgspec.structs import replace

from ..rules.options import Options
from . import amendments, pads, pairing, stages
from . import events as ev
from .disputes import NO_REPLAY, validate_dispute, validate_ruling
from .entrants import (
    OPEN_FIELD,
    OWN_GAME,
    validate_check_in,
    validate_entrant,
    validate_entry,
    validate_leave,
    validate_return,
)
from .formats import format_of
from .matches import validate_fixture
from .plan import Plan
from .reports import validate_pad, validate_report, validate_retraction
from .results import Fixture
from .standings import final_places
from .state import Tournament

CLOSED = "The tournament is closed. To correct a result, a director amends it."
_FIXED = "Seeds and options were fixed when round 1 was paired."


def validate(t: Tournament, event: ev.TournamentEvent) -> str | None:
    """Says why the event is not allowed, or returns None if it is."""
    if isinstance(event, ev.Amended):
        return amendments.validate_start(t, event)
    if t.closed:
        return CLOSED
    if t.amendments and (reason := amendments.validate_correction(t, event)):
        return reason
    if reason := stages.validate(t, event):
        return reason
    match event:
        case ev.Qualified():
            return None
        case ev.Replanned():
            return _FIXED if t.seeds else validate_plan(t, event.options, event.plan) or _validate_teams(t, event.plan)
        case ev.Entered():
            return validate_entry(t, event)
        case ev.ClubChanged():
            return validate_entrant(t, event.entrant)
        case ev.CheckedIn():
            return validate_check_in(t, event)
        case ev.Withdrawn(entrant=number):
            return validate_entrant(t, number) or ("It has withdrawn already." if t.entrant(number).withdrawn else None)
        case ev.Returned(entrant=number):
            return validate_entrant(t, number) or validate_return(t, event)
        case ev.LeaveGranted(entrant=number):
            return validate_entrant(t, number) or validate_leave(t, number)
        case ev.Seeded():
            return _FIXED if t.seeds else pairing.validate_seeds(t, event)
        case ev.Paired():
            return pairing.not_ready(t) or pairing.validate(t, event)
        case ev.Unpaired():
            return _validate_unpairing(t, event.round)
        case ev.MarkedReal(round=None, table=None):
            return _validate_marking_real(t, event)
        case ev.MarkedReal():
            return validate_fixture(t, Fixture(event.round or 0, event.table or 0)) or _validate_marking_real(t, event)
        case ev.RoundPaused(paused=paused):
            return f"Play is {'paused already' if paused else 'not paused'}." if paused == t.paused else None
        case ev.Reported():
            return validate_fixture(t, event.fixture) or validate_report(t, event)
        case ev.Retracted():
            return validate_fixture(t, event.fixture) or validate_retraction(t, event.fixture)
        case ev.PadEvent():
            return validate_fixture(t, event.fixture) or validate_pad(t, event)
        case ev.DealsPrinted():
            if not t.plan.traits.uses_boards or not 0 < event.round <= len(t.rounds):
                return "Only a duplicate round that is paired has deals to print."
            return _validate_look(t, event.director)
        case ev.Looked():
            return _validate_look(t, event.director)
        case ev.TokenReplaced():
            return None if t.entrant_of(event.player) else "That is no entrant's player."
        case ev.Disputed():
            return validate_fixture(t, event.fixture) or validate_dispute(t, event)
        case ev.Ruled():
            return validate_ruling(t, event)
        case ev.Closed():
            return _validate_close(t, event)
        case ev.GameBegun(game=game):
            return None if t.running.get(game) is False else "No such game is waiting to begin."
        case ev.GameEnded(game=game):
            return None if game in t.running else "No such game is running."
        case _:
            return f"{type(event).__name__} is not due here."


def validate_since_format_2(t: Tournament, event: ev.TournamentEvent) -> str | None:
    """Makes the checks that the first release did not make. For a log of format 1, an audit gives them as caveats."""
    if isinstance(event, ev.Reported) and not (event.anyway or event.sheet):
        return pads.validate_totals(t, event.fixture, event.result)
    return pairing.nobody_to_pair(t) if isinstance(event, ev.Paired) else None


def validate_plan(t: Tournament, options: Options, plan: Plan) -> str | None:
    return t.game.validate_options(options) or plan.validate(t.game, options)


def _validate_teams(t: Tournament, plan: Plan) -> str | None:
    changed = t.entrants and plan.traits.individual != t.plan.traits.individual
    return "Entrants cannot change between single players and teams. Create a new tournament." if changed else None


def _validate_unpairing(t: Tournament, number: int) -> str | None:
    if not format_of(t).has_open_field(t) or not t.rounds or number != len(t.rounds):
        return f"Only the last round of {OPEN_FIELD} can be unpaired."
    if any(dispute.open and dispute.filed.fixture.round == number for dispute in t.disputes):
        return "A dispute of that round is open."
    begun = [match for match in t.rounds[-1].matches if match.begun]
    if begun and all(match.real and not match.restarted for match in begun):
        return "One of its games has begun. Take back what was entered for it first."
    return "One of its games has begun." if begun else None


def _validate_marking_real(t: Tournament, event: ev.MarkedReal) -> str | None:
    """Checks a change to real cards. It restarts a game that has begun, so the rules for a replay apply."""
    for set_game in (t.games[game] for game, begun in t.running.items() if begun and event.real):
        if event.table is None or (event.round, event.table) == (set_game.fixture.round, set_game.fixture.table):
            if t.plan.traits.uses_boards:
                return f"The game at {set_game.fixture} has begun. {NO_REPLAY}"
            if event.director in set_game.players:
                return OWN_GAME
    return None


def _validate_look(t: Tournament, director: str) -> str | None:
    return "A director who plays cannot look at hidden boards: ask a deputy." if t.entrant_of(director) else None


def _validate_close(t: Tournament, event: ev.Closed) -> str | None:
    if waiting := pairing.unfinished(t):
        return waiting
    if disputes := [str(dispute.filed.dispute) for dispute in t.disputes if dispute.open]:
        return f"Dispute {', '.join(disputes)} is open."
    # The two differ only for a knockout without a winner, as the first release closed it.
    right = event.standings == final_places(t) or event.standings == final_places(replace(t, closed=True))
    return None if right else "These are not the standings that the results give."
