"""The case of a dispute: all that a referee needs to judge one step."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from ..log.chain import Verdict
from ..log.record import Record
from ..table.audit import audit
from ..table.history import History
from ..table.logbook import Logbook
from ..table.sight import told, view_of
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
    """Step `at` of a game, whose hash is `hash`. The views are from just before it. A draw, for one, has no `move`."""

    id: str
    game: str
    title: str
    chapter: str
    at: int
    last: int
    hash: str
    steps: list[ToldStep]
    move: MoveMade | None
    face_up: Any
    seats: list[SeatMoment]


class Case(Struct, frozen=True):
    """A real table without a scoresheet has no `moment`. A case is `secret` while its cards are still to be played."""

    moment: Moment | None
    verdict: Verdict | None = None
    dispute: Complaint | None = None
    refused: Sequence[Refused] = ()
    rulings: Sequence[str] = ()
    secret: bool = False


def case_of(
    book: Logbook,
    at: int,
    *,
    verdict: Verdict | None = None,
    dispute: Complaint | None = None,
    refused: Sequence[Refused] = (),
    rulings: Sequence[str] = (),
    secret: bool = False,
) -> Case:
    """`at` is one of the book's steps. Without a `verdict`, a book that came as a record is audited here."""
    verdict = verdict or book.flaw
    if verdict is None and book.closing:
        verdict = audit(Record(book.lines, book.closing)).verdict
    return Case(_moment(book, at), verdict, dispute, refused, rulings, secret)


def _moment(book: Logbook, at: int) -> Moment:
    history = History(book.lines[: at + STEPS_AFTER + 1])
    game, names, step = history.game, book.names(at), history.steps[at]
    before, after = history.tables[max(0, at - 1)], history.tables[at]
    around = history.steps[max(0, at - STEPS_BEFORE) :]
    steps = [ToldStep(each.n, each.time, told(each, book.names(each.n))) for each in around]
    seats = [
        SeatMoment(
            name,
            view_of(before, seat),
            seat in before.awaited,
            before.legal(seat),
            before.clocks[seat] if before.clocks else None,
            after.clocks[seat] if after.clocks else None,
        )
        for seat, name in enumerate(names)
    ]
    move = None
    if step.by is not None and step.move is not None:
        judgement = why(before, step.by, step.move, names)
        move = MoveMade(step.by, step.move, judgement.legal, judgement.reason)
    number = game.chapter(after.state)
    chapter = f"{game.chapter_name} {number}" if number else f"before the first {game.chapter_name}"
    about = book.table.id, game.id, game.title, chapter, at, book.table.version, after.head
    return Moment(*about, steps, move, view_of(before, "all"), seats)
