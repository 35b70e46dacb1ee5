"""The case of a dispute: all that a referee needs to judge one step."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..log.chain import Verdict
from ..log.record import Record
from ..rules.transcript import Breach
from ..table.audit import audit
from ..table.history import History
from ..table.logbook import Logbook
from ..table.sight import told, view_of
from ..table.table import Table
from .why import why

STEPS_BEFORE, STEPS_AFTER = 6, 3


class Complaint(Struct, frozen=True):
    """A dispute in words. `place` is its round and table, and `result` that table's as it stands."""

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
    """A move that was tried at `time`, when the game's last step was `after`."""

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
    """Step `at` of a game, whose hash is `hash`. The views are from just before it. A draw, for one, has no `move`.

    The line at which a written game breaks the rules never became a step, and has no hash.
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
        """The milliseconds since the step before, where the log has times."""
        times = {step.n: step.time for step in self.steps}
        earlier, later = times.get(self.at - 1), times[self.at]
        return later - earlier if earlier and later else None


class Case(Struct, frozen=True):
    """A real table without a scoresheet has no `moment`. A case is `secret` while its cards are still to be played."""

    moment: Moment | None
    verdict: Verdict | None = None
    dispute: Complaint | None = None
    refused: Sequence[Refused] = ()
    rulings: Sequence[str] = ()
    secret: bool = False


def case_of(
    book: Logbook, at: int, *, verdict: Verdict | None = None, refused: Sequence[Refused] = (), secret: bool = False
) -> Case:
    """`at` is one of the book's steps, or that of its breach. Without a `verdict`, a record is audited here."""
    return Case(moment_of(book, at), verdict or _verdict(book), refused=refused, secret=secret)


def step_at_fault(book: Logbook) -> int | None:
    """Where to look in a faulty file. A record's faulty step cannot be trusted, so it is the one before."""
    return book.table.version + 1 if book.breach else book.table.version if book.flaw else None


def moment_of(book: Logbook, at: int) -> Moment:
    return _breach(book, book.breach) if book.breach and at > book.table.version else _step(book, at)


def _verdict(book: Logbook) -> Verdict | None:
    if book.breach:
        return Verdict(None, False, book.table.version + 1, str(book.breach))
    return book.flaw or (audit(Record(book.lines, book.closing)).verdict if book.closing else None)


def _step(book: Logbook, at: int) -> Moment:
    history = History(book.lines[: at + STEPS_AFTER + 1])
    step, before = history.steps[at], history.tables[max(0, at - 1)]
    move = None
    if step.by is not None and step.move is not None:
        judgement = why(before, step.by, step.move, book.names(at))
        move = MoveMade(step.by, step.move, judgement.legal, judgement.reason)
    return _between(book, at, before, history.tables[at], _told_around(book, history, at), move)


def _breach(book: Logbook, breach: Breach) -> Moment:
    at, attempt = book.table.version + 1, breach.attempt
    written = f"has {book.names(at)[attempt.seat]}'s move {attempt.move}." if attempt else f"is wrong. {breach.reason}"
    steps = [*_told_around(book, History(book.lines), at), ToldStep(at, None, f"Line {breach.line} {written}")]
    move = attempt and MoveMade(attempt.seat, attempt.move, False, breach.reason)
    return replace(_between(book, at, book.table, book.table, steps, move), last=at, hash=None)


def _told_around(book: Logbook, history: History, at: int) -> list[ToldStep]:
    around = history.steps[max(0, at - STEPS_BEFORE) :]
    return [ToldStep(each.n, each.time, told(each, book.names(each.n))) for each in around]


def _between(
    book: Logbook, at: int, before: Table, after: Table, steps: list[ToldStep], move: MoveMade | None
) -> Moment:
    game = after.game
    seats = [
        SeatMoment(
            name,
            view_of(before, seat),
            seat in before.awaited,
            before.legal(seat),
            before.clocks[seat] if before.clocks else None,
            after.clocks[seat] if after.clocks else None,
        )
        for seat, name in enumerate(book.names(at))
    ]
    number = game.chapter(after.state)
    chapter = f"{game.chapter_name} {number}" if number else f"before the first {game.chapter_name}"
    about = book.table.id, game.id, game.title, chapter, at, book.table.version, after.head
    return Moment(*about, steps, move, view_of(before, "all"), seats)
