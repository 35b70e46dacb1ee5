"""Writes a season's steps, and folds them into its state."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ..log.canonical import digest
from ..log.step import Step, by_host, link, step_decoder
from . import events as ev
from .state import Season

DECODER = step_decoder(ev.SEASON_EVENTS)


def write_step(season: Season | None, event: ev.SeasonEvent, now: int, salt: str) -> tuple[Season, bytes]:
    """Returns the season after this event, and the new line of its log. The caller has validated the event."""
    written = link(season, by_host(event), max(now, season.time or 0) if season else now, salt)
    return evolve(season, written.step, written.hash), written.line


def fold(lines: Sequence[bytes], season: Season | None = None) -> Season:
    for line in lines:
        season = evolve(season, DECODER.decode(line), digest(line))
    assert season is not None
    return season


def evolve(season: Season | None, step: Step[Any], head: str) -> Season:
    event = step.events[0]
    if season is None:
        season = Season(event.id, event.game, event.counting, step.time, step.n, head, step.time)
    people = season.people.union(_named_in(event))
    return replace(after(season, event), version=step.n, head=head, time=step.time, people=people)


def after(season: Season, event: ev.SeasonEvent) -> Season:
    match event:
        case ev.CountingChanged():
            return replace(season, counting=event.counting)
        case ev.Citation():
            counted = {**season.tournaments, event.tournament: event}
            return replace(season, tournaments=counted, cited=(*season.cited, event))
        case ev.TournamentRemoved():
            left = {log: each for log, each in season.tournaments.items() if log != event.tournament}
            return replace(season, tournaments=left)
        case ev.PlayersMerged():
            earlier = {old: event.kept if new == event.other else new for old, new in season.merged.items()}
            return replace(season, merged={**earlier, event.other: event.kept})
        case _:
            return season


def _named_in(event: ev.SeasonEvent) -> list[str]:
    finishes = event.finishes if isinstance(event, ev.Citation) else ()
    single = [getattr(event, field) for field in ("director", "kept", "other") if hasattr(event, field)]
    return [*single, *(player for finish in finishes for player in finish.players)]
