"""Finds the interventions in a game's steps."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..log.interventions import Intervention
from ..log.step import Step
from ..rules.words import worded
from . import events as ev

_KINDS: dict[type, str] = {
    ev.Looked: "look",
    ev.Paused: "pause",
    ev.Resumed: "resume",
    ev.TimeGiven: "time",
    ev.Outage: "outage",
    ev.TimedOut: "timeout",
    ev.TokenReplaced: "token",
    ev.KeyChanged: "key",
    ev.Resigned: "resignation",
    ev.Aborted: "abort",
    ev.Abandoned: "abort",
    ev.Cancelled: "abort",
    ev.Expired: "abort",
    ev.Forked: "fork",
}


def interventions_in(steps: Iterable[Step[Any]], names: Sequence[str]) -> Iterator[Intervention]:
    """Yields them in order, with these names for the seats. None tells a move, which could be a hidden one."""
    for step in steps:
        first = step.events[0]
        if (kind := _KINDS.get(type(first))) is None or _is_a_players_own(first):
            continue
        told = first.tell()
        if kind == "timeout" and step.move is not None:
            kind, told = "default-move", f"{told} The host makes the default move."
        yield Intervention(step.n, kind, worded(told, names))


def _is_a_players_own(event: object) -> bool:
    match event:
        case ev.Resigned():
            return event.director is None
        case ev.KeyChanged():
            return bool(event.signature)
        case _:
            return False
