"""Folds a game's steps into a `Table`. It checks no rules, and never fails on a log that passes its audit."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from msgspec import json
from msgspec.structs import replace

from ..games.registry import find_game
from ..log.canonical import digest
from ..log.chain import AuditFailure, read_header, readable_format
from ..log.formats import Upgraded
from ..log.step import Step, step_decoder
from ..rules.event import Event
from ..rules.game import AnyGame, Outcome
from ..rules.refusal import Refusal
from ..tuples import replaced
from .events import (
    TABLE_EVENTS,
    Abandoned,
    Aborted,
    Cancelled,
    Created,
    Ended,
    Expired,
    Forked,
    Joined,
    KeyChanged,
    Left,
    Outage,
    Paused,
    Resigned,
    Resumed,
    TimedOut,
    TimeGiven,
)
from .table import SeatKey, Setup, Table
from .terms import Committed, Scripted

# In milliseconds. A clock left at zero after a default move would time out again at once, until the game ended.
_LEAST_AFTER_TIMEOUT = 1000
# A set lookup is used because a failing `isinstance` on a struct costs about as much as applying an event.
_TABLE_EVENT_TYPES = frozenset(TABLE_EVENTS)


def game_of(first_line: bytes) -> AnyGame:
    header = read_header(first_line)
    game = find_game(header.game, header.rules)
    if isinstance(game, Refusal):
        raise AuditFailure(0, game.reason)
    return game


def decoder_for(game: AnyGame) -> json.Decoder[Step[Any]]:
    return step_decoder(TABLE_EVENTS + game.event_types)


def fold(lines: Sequence[bytes], table: Table | None = None) -> Table:
    """Returns the table after these trusted lines, which follow `table` or start a log."""
    decode = decoder_for(table.game if table else game_of(lines[0])).decode
    for in_play, steps in groupby(map(decode, lines), _is_play):
        # Without clocks and keys, consecutive moves and draws can be applied as one step, which is faster.
        plain = table is not None and table.clocks is None and table.setup.terms.round_time is None and not table.keys
        for step in [_merged(list(steps))] if in_play and plain else steps:
            table = evolve(table, step, "")
    assert table is not None
    return replace(table, head=digest(lines[-1])) if lines else table


def evolve(table: Table | None, step: Step[Any], head: str) -> Table:
    """Returns the table after one more step, whose hash is `head`."""
    if table is None:
        return _created(step.events[0], step, head)
    clocks = table.clocks and _clocks_after(table, table.clocks, step)
    game, state, round_time = table.setup.game, table.state, table.setup.terms.round_time
    if round_time is not None and not table.paused:
        table = replace(table, elapsed=table.elapsed + _elapsed(table, step))
    if table.absences or type(step.events[0]) is TimedOut:
        table = replace(table, absences=_absences_after(table, step))
    if table.keys and step.by is not None and (own := table.keys[step.by]):
        table = replace(table, keys=replaced(table.keys, step.by, replace(own, last_step=step.n)))
    for event in step.events:
        if type(event) in _TABLE_EVENT_TYPES:
            table = _apply_table_event(replace(table, clocks=clocks), event, step)
            clocks = table.clocks
        else:
            state = game.evolve(state, event)
    outcome = table.outcome or game.outcome(state)
    if round_time is not None and outcome is None and table.elapsed >= round_time and step.move is not None:
        outcome = _outcome_by_score(game, state) if game.between_chapters(state) else None
    return replace(table, state=state, version=step.n, head=head, time=step.time, clocks=clocks, outcome=outcome)


def _is_play(step: Step[Any]) -> bool:
    return type(step.events[0]) not in _TABLE_EVENT_TYPES


def _merged(steps: Sequence[Step[Any]]) -> Step[Any]:
    return replace(steps[-1], events=[event for step in steps for event in step.events])


def _created(created: Created, step: Step[Any], head: str) -> Table:
    game = find_game(created.game, created.rules)
    assert not isinstance(game, Refusal)
    setup = Setup(created.id, step.n, step.time, game, created.options, created.chance or Scripted(), created.terms)
    return _with_empty_seats(setup, game.start(created.options), step, head, created.format)


def _with_empty_seats(setup: Setup, state: Any, step: Step[Any], head: str, log_format: int) -> Table:
    nobody = (None,) * setup.game.seats
    clocks = (setup.terms.grace,) * len(nobody) if setup.terms.grace else None
    table = Table(setup, state, step.n, head, step.time, nobody, nobody, setup.scripted, clocks, log_format)
    return replace(table, joined_at=(0,) * len(nobody), keys=nobody if setup.terms.signed else ())


def _apply_table_event(table: Table, event: Event, step: Step[Any]) -> Table:
    match event:
        case Joined(seat=seat, player=player, entropy=entropy):
            seated, clock = _with_seat(table, seat, player, entropy), table.setup.terms.clock
            seated = replace(seated, joined_at=replaced(table.joined_at, seat, step.n))
            if table.keys:
                seated = _with_key(seated, seat, SeatKey(event.key, step.n) if event.key else None)
            if None in seated.players:
                return seated
            return replace(seated, started=True, clocks=(clock.time,) * len(seated.players) if clock else None)
        case Left(seat=seat):
            left = replace(_with_seat(table, seat, None, None), last_left=step.n)
            return _with_key(left, seat, None) if table.keys else left
        case KeyChanged(seat=seat):
            old = table.keys[seat]
            return _with_key(table, seat, SeatKey(event.key, step.n, old.changes + 1 if old else 1))
        case Forked():
            source, old = Committed(event.commitment), table.setup
            setup = replace(old, id=event.id, step=step.n, time=step.time, source=source, terms=event.terms)
            setup = replace(setup, parent=old.id, kept=event.kept, study=event.study)
            return _with_empty_seats(setup, table.state, step, table.head, table.format)
        case Paused() | Resumed():
            return replace(table, paused=isinstance(event, Paused))
        case TimeGiven(seat=seat, time=time) if table.clocks:
            return replace(table, clocks=replaced(table.clocks, seat, table.clocks[seat] + time))
        case Resigned(seat=seat):
            return _lost_by(table, (seat,), "resigned")
        case TimedOut(seats=seats) if step.by is None:
            return _lost_by(table, seats, "time" if table.started else "no-show")
        case Aborted() | Abandoned():
            return _lost_by(table, range(table.game.seats), "aborted")
        case Cancelled() | Expired():
            return _lost_by(table, range(table.game.seats), "cancelled" if type(event) is Cancelled else "expired")
        case Upgraded():
            return replace(table, format=readable_format(event.format, step.n))
        case Ended():
            return replace(table, closed=True, paused=False)
        case _:
            return table


def _with_seat(table: Table, seat: int, player: str | None, entropy: str | None) -> Table:
    return replace(table, players=replaced(table.players, seat, player), entropy=replaced(table.entropy, seat, entropy))


def _with_key(table: Table, seat: int, key: SeatKey | None) -> Table:
    return replace(table, keys=replaced(table.keys, seat, key))


def _lost_by(table: Table, losers: Iterable[int], cause: str) -> Table:
    winners = [seat for side in table.game.sides if set(side).isdisjoint(losers) for seat in side]
    return replace(table, outcome=Outcome(table.scores, tuple(winners), cause))


def _outcome_by_score(game: AnyGame, state: Any) -> Outcome:
    scores = game.scores(state)
    leaders = tuple(seat for seat, score in enumerate(scores) if score > min(scores))
    return Outcome(scores, leaders, "round-time")


def _elapsed(table: Table, step: Step[Any]) -> int:
    first = step.events[0]
    return (step.time or 0) - (table.time or 0) - (first.time if isinstance(first, Outage) else 0)


def _absences_after(table: Table, step: Step[Any]) -> tuple[int | None, ...]:
    passed = 0 if table.paused else _elapsed(table, step)
    absences = [None if each is None else each + passed for each in table.absences or (None,) * table.game.seats]
    if step.by is not None:
        absences[step.by] = (absences[step.by] or 0) if type(step.events[0]) is TimedOut else None
    return tuple(absences) if any(each is not None for each in absences) else ()


def _clocks_after(table: Table, clocks: tuple[int, ...], step: Step[Any]) -> tuple[int, ...]:
    """Returns the clocks after this step: the elapsed time is subtracted, and the mover gets its increment."""
    clock, first = table.setup.terms.clock, step.events[0]
    elapsed, left = _elapsed(table, step), list(clocks)
    for seat in table.on_the_clock:
        left[seat] = max(0, left[seat] - elapsed)
        if seat == step.by and clock and table.started:
            left[seat] = clock.time if clock.per_move else left[seat] + clock.increment
            if isinstance(first, TimedOut):
                left[seat] = max(left[seat], _LEAST_AFTER_TIMEOUT)
    return tuple(left)
