"""Finds the interventions in a tournament's steps."""

from collections.abc import Iterator
from typing import Any

from ..log.interventions import Intervention
from ..log.step import Step
from . import events as ev
from .descriptions import tell
from .names import Names
from .scoring import tell_result
from .state import Tournament

_KINDS: dict[type, str] = {
    ev.Replanned: "plan",
    ev.Returned: "return",
    ev.LeaveGranted: "leave",
    ev.Unpaired: "unpairing",
    ev.MarkedReal: "real-cards",
    ev.Retracted: "correction",
    ev.DealsPrinted: "look",
    ev.Looked: "look",
    ev.TokenReplaced: "token",
    ev.Amended: "amendment",
    ev.Dismiss: "dismissal",
    ev.Award: "award",
    ev.Replay: "replay",
    ev.Pause: "pause",
    ev.Resume: "resume",
    ev.Time: "time",
    ev.Penalty: "penalty",
    ev.Substitute: "substitution",
    ev.Disqualify: "disqualification",
}


class Interventions:
    """Notes them as an audit passes each step. They are put into words last, since the names are checked last."""

    def __init__(self) -> None:
        self._found: list[tuple[Tournament, str, ev.TournamentEvent, str]] = []

    def step(self, before: Tournament, after: Tournament, step: Step[Any]) -> None:
        if kind := _kind_of(before, event := step.events[0]):
            self._found.append((after, kind, event, _what_it_replaced(before, event)))

    def told(self, names: Names) -> Iterator[Intervention]:
        for t, kind, event, replaced in self._found:
            yield Intervention(t.version, kind, tell(t, names, event) + replaced)


def _kind_of(t: Tournament, event: ev.TournamentEvent) -> str | None:
    """`t` is the tournament before the event."""
    match event:
        case ev.Ruled():
            return _KINDS[type(event.ruling)]
        case ev.Entered() if t.seeds:
            return "late-entry"
        case ev.ClubChanged() if t.seeds:  # A Swiss keeps the entrants of one club apart.
            return "club"
        case ev.Withdrawn() if event.author not in t.entrant(event.entrant).players:
            return "withdrawal"
        case ev.Paired(by_hand=True):
            return "pairing"
        case ev.RoundPaused():
            return "pause" if event.paused else "resume"
        case ev.Reported():
            return "correction" if _what_it_replaced(t, event) else "report"
        case ev.GameEnded(result=None) if t.running[event.game]:
            return "discarded-deal"
        case ev.Closed() if len(t.rounds) < t.length and not t.amendments:
            return "early-close"
        case _:
            return _KINDS.get(type(event))


def _what_it_replaced(t: Tournament, event: ev.TournamentEvent) -> str:
    """Tells the result that the event sets aside, or what the players had written down."""
    match event:
        case ev.Reported(fixture=fixture) | ev.Retracted(fixture=fixture):
            leg = t.leg(fixture)
        case ev.Ruled(ruling=ev.Award(fixture=fixture) | ev.Replay(fixture=fixture)):
            leg = t.leg(fixture)
        case _:
            return ""
    if leg.result:
        return f" The result had been {tell_result(t, leg.result)}."
    return f" The players' score pad had {tell_result(t, leg.pad.result)}." if leg.pad.result else ""
