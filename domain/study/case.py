"""Collects everything that a referee needs to judge one step of a game."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..log.chain import Verdict
from ..log.record import Record
from ..rules.transcript import PartialGameError
from ..table.audit import audit
from ..table.game_log import GameLog
from ..table.history import History
from ..table.table import Table
from ..table.views import told, view_of
from .why import legal_moves, shortened, why

STEPS_BEFORE, STEPS_AFTER = 6, 3


class Complaint(Struct, frozen=True):
    """A dispute, with names in place of ids. `place` is its round and table, and `result` that table's result now."""

    tournament: str
    number: int
    place: str
    sides: tuple[str, str]
    player: str
    time: int | None
    reason: str
    open: bool
    result: str | None


class Refused(Struct, frozen=True):
    """A move that was tried at `time` and refused. `after` was the game's last step then."""

    seat: int
    time: int
    after: int
    move: str
    reason: str


class ToldStep(Struct, frozen=True):
    n: int
    time: int | None
    told: str


class SeatMoment(Struct, frozen=True):
    """What a seat saw and could do before the step, and the milliseconds on its clock before and after it."""

    name: str
    view: Any
    awaited: bool
    legal: list[str]
    clock_before: int | None
    clock_after: int | None


class MoveMade(Struct, frozen=True):
    seat: int
    move: str
    legal: bool
    reason: str


class Moment(Struct, frozen=True):
    """Step `at` of a game, with the steps around it and the views from just before it.

    `move` is None if the step is not a move. `hash` is None for the line at which a written game breaks the rules,
    because that line never became a step.
    """

    id: str
    game: str
    title: str
    chapter: str
    at: int
    last: int
    hash: str | None
    steps: list[ToldStep]
    move: MoveMade | None
    face_up: Any
    seats: list[SeatMoment]

    @property
    def took(self) -> int | None:
        """Returns the milliseconds since the previous step, if the log has times."""
        times = {step.n: step.time for step in self.steps}
        earlier, later = times.get(self.at - 1), times[self.at]
        return later - earlier if earlier and later else None

    def some_legal(self, seat: SeatMoment, most: int) -> list[str]:
        """Shortens a seat's legal moves for a reader. The move that it made stays in."""
        made = self.move.move if self.move and self.seats[self.move.seat] is seat else None
        return shortened(seat.legal, most, made)


class Case(Struct, frozen=True):
    """The evidence about one step or one dispute.

    A table with real cards and no scoresheet has no `moment`. A case is `secret` while its cards are still to be
    played.
    """

    moment: Moment | None
    verdict: Verdict | None = None
    dispute: Complaint | None = None
    refused: Sequence[Refused] = ()
    rulings: Sequence[str] = ()
    secret: bool = False

    @property
    def stops_short(self) -> str | None:
        """Says why the step that is shown is not the one at which the record fails its audit."""
        failed = self.verdict and self.verdict.step
        if not (self.moment and failed and failed > self.moment.last):
            return None
        return f"The record fails its audit at step {failed}, so it is shown only up to step {self.moment.last}."


def case_of(
    game_log: GameLog, at: int, *, verdict: Verdict | None = None, refused: Sequence[Refused] = (), secret: bool = False
) -> Case:
    """Makes the case of step `at`, which may be the illegal line of a written game.

    Without a `verdict`, a game that came from a record is audited here.
    """
    return Case(moment_of(game_log, at), verdict or _verdict(game_log), refused=refused, secret=secret)


def step_at_fault(game_log: GameLog) -> int | None:
    """Returns the step to show for a file with an error, or None if it has none.

    A record's failing step cannot be trusted, so the step before it is shown.
    """
    return game_log.table.version + 1 if game_log.partial else game_log.table.version if game_log.failure else None


def moment_of(game_log: GameLog, at: int) -> Moment:
    return (
        _moment_of_bad_line(game_log, game_log.partial)
        if game_log.partial and at > game_log.table.version
        else _moment_of_step(game_log, at)
    )


def _verdict(game_log: GameLog) -> Verdict | None:
    if game_log.partial:
        return Verdict(None, False, game_log.table.version + 1, str(game_log.partial))
    return game_log.failure or (audit(Record(game_log.lines, game_log.closing)).verdict if game_log.closing else None)


def _moment_of_step(game_log: GameLog, at: int) -> Moment:
    history = History(game_log.lines[: at + STEPS_AFTER + 1])
    step, before = history.steps[at], history.tables[max(0, at - 1)]
    move = None
    if step.by is not None and step.move is not None:
        judgement = why(before, step.by, step.move, game_log.names(at))
        move = MoveMade(step.by, step.move, judgement.legal, judgement.reason)
    return _moment(game_log, at, before, history.tables[at], _told_around(game_log, history, at), move)


def _moment_of_bad_line(game_log: GameLog, partial: PartialGameError) -> Moment:
    at, attempt = game_log.table.version + 1, partial.attempt
    written = (
        f"has {game_log.names(at)[attempt.seat]}'s move {attempt.move}." if attempt else f"is wrong. {partial.reason}"
    )
    steps = [*_told_around(game_log, History(game_log.lines), at), ToldStep(at, None, f"Line {partial.line} {written}")]
    move = attempt and MoveMade(attempt.seat, attempt.move, False, partial.reason)
    return replace(_moment(game_log, at, game_log.table, game_log.table, steps, move), last=at, hash=None)


def _told_around(game_log: GameLog, history: History, at: int) -> list[ToldStep]:
    around = history.steps[max(0, at - STEPS_BEFORE) :]
    return [ToldStep(each.n, each.time, told(each, game_log.names(each.n))) for each in around]


def _moment(
    game_log: GameLog, at: int, before: Table, after: Table, steps: list[ToldStep], move: MoveMade | None
) -> Moment:
    game = after.game
    seats = [
        SeatMoment(
            name,
            view_of(before, seat),
            seat in before.awaited,
            legal_moves(before, seat, move.move if move and move.seat == seat else None),
            before.clocks[seat] if before.clocks else None,
            after.clocks[seat] if after.clocks else None,
        )
        for seat, name in enumerate(game_log.names(at))
    ]
    number = game.chapter(after.state)
    chapter = f"{game.chapter_name} {number}" if number else f"before the first {game.chapter_name}"
    about = game_log.table.id, game.id, game.title, chapter, at, game_log.table.version, after.head
    return Moment(*about, steps, move, view_of(before, "all"), seats)
