"""Renders a dispute's case as one page: the complaint and the rulings, then the evidence."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

from ....domain.log.chain import Verdict
from ....domain.rules.words import counted, listed
from ....domain.study.case import Case, Complaint, Moment, Refused, SeatMoment
from ..text.registry import draw_view
from .markup import Content, Html, drawing, page, row, table, tag

_MOST_MOVES = 60
_EPOCH = datetime.fromtimestamp(0, UTC)
_SECRET = "This may show cards that are still to be played. Keep it from the players until the game or board has ended."
_NO_LOG = "The table played with real cards and had handed in no scoresheet, so there are no steps to show."


def render(case: Case) -> str:
    moment, dispute = case.moment, case.dispute
    title = f"Dispute {dispute.number}" if dispute else f"Step {moment.at} of {moment.title}" if moment else "Dispute"
    return page(
        f"{title}: {dispute.tournament}" if dispute else title,
        tag("header", tag("h1", title), (tag("p", line, kind="faint") for line in _about(dispute, moment))),
        tag("p", tag("strong", "Confidential. "), _SECRET, kind="warning") if case.secret else None,
        _section("The complaint", _complaint(dispute)) if dispute else None,
        _section("Rulings", _rulings(case.rulings, dispute)) if dispute or case.rulings else None,
        _evidence(case, moment) if moment else _section("The evidence", tag("p", _NO_LOG)),
    )


def _evidence(case: Case, moment: Moment) -> Iterator[Html]:
    yield _section("What happened", _steps(moment), _judgement(moment))
    yield _section(f"The table before step {moment.at}", _tables(moment))
    yield _section("What was legal", _legal(moment.seats))
    yield _section("The clocks", _clocks(moment))
    if case.refused:
        yield _section("Moves that were refused", _refused(case.refused, moment))
    yield _section("The audit", _audit(case.verdict), _identity(moment))


def _section(title: str, *content: Content) -> Html:
    return tag("section", tag("h2", title), content)


def _about(dispute: Complaint | None, moment: Moment | None) -> Iterator[str]:
    if dispute:
        yield f"{dispute.tournament} · {dispute.place} · {' against '.join(dispute.sides)}"
    elif moment:
        yield listed(seat.name for seat in moment.seats)
    if moment:
        yield f"{moment.title} · {moment.chapter} · step {moment.at} of {moment.last}"


def _complaint(dispute: Complaint) -> Content:
    filed = f" on {_datetime_of(dispute.time):%Y-%m-%d at %H:%M:%S} UTC" if dispute.time else ""
    return tag("p", "Filed by ", tag("strong", dispute.player), f"{filed}:"), tag("blockquote", dispute.reason)


def _rulings(rulings: Sequence[str], dispute: Complaint | None) -> Iterator[Html]:
    if rulings:
        yield tag("ol", (tag("li", ruling) for ruling in rulings))
    if dispute:
        result = f" The result stands at {dispute.result}." if dispute.result else None
        yield tag("p", tag("strong", f"The dispute is {'open' if dispute.open else 'settled'}."), result)


def _steps(moment: Moment) -> Html:
    timed = any(step.time for step in moment.steps)
    rows = (
        row(
            tag("time", str(step.n)),
            *([_time(step.time)] if timed else []),
            step.told,
            kind="marked" if step.n == moment.at else "",
        )
        for step in moment.steps
    )
    return table(["Step", *(["Time (UTC)"] if timed else []), "With every card shown"], rows)


def _judgement(moment: Moment) -> Html:
    if (move := moment.move) is None:
        return tag("p", f"Step {moment.at} is not a player's move.")
    outcome = _highlighted(move.legal, "was legal." if move.legal else "was not legal.")
    return tag("p", f"{moment.seats[move.seat].name}'s move ", tag("code", move.move), " ", outcome, " ", move.reason)


def _tables(moment: Moment) -> Iterator[Html]:
    names = [seat.name for seat in moment.seats]
    views = [("Face up", moment.face_up), *((f"As {seat.name} saw it", seat.view) for seat in moment.seats)]
    drawn = [(caption, drawing(draw_view(moment.game, view, names))) for caption, view in views]
    if all(each == drawn[0][1] for _, each in drawn):
        drawn = [("As every seat saw it: nothing on the table was hidden", drawn[0][1])]
    return (tag("figure", tag("figcaption", caption), each) for caption, each in drawn)


def _legal(seats: Sequence[SeatMoment]) -> Iterator[Html]:
    for seat in seats:
        who = tag("strong", seat.name), " was awaited, and" if seat.awaited else None
        moves = [(" ", tag("code", move)) for move in seat.legal[:_MOST_MOVES]]
        more = f" and {len(seat.legal) - _MOST_MOVES} more" if len(seat.legal) > _MOST_MOVES else None
        yield tag("p", who, " could play:" if moves else " had no move.", moves, more)
    yield tag("p", "Moves that differ only in suits or in the cards given may be listed once.", kind="faint")


def _clocks(moment: Moment) -> Iterator[Html]:
    if any(seat.clock_before is not None or seat.clock_after is not None for seat in moment.seats):
        rows = (row(seat.name, _clock(seat.clock_before), _clock(seat.clock_after)) for seat in moment.seats)
        yield table(["Player", f"Left after step {max(0, moment.at - 1)}", f"Left after step {moment.at}"], rows)
    else:
        yield tag("p", "No clock was running.")
    if moment.took is not None:
        yield tag("p", f"Step {moment.at} came {moment.took / 1000:.3f} s after the step before.")


def _refused(attempts: Sequence[Refused], moment: Moment) -> Content:
    rows = (
        row(
            _time(each.time),
            str(each.after),
            moment.seats[each.seat].name,
            (tag("code", each.move), " ", each.reason),
            kind="marked" if moment.at - 1 <= each.after <= moment.at else "",
        )
        for each in attempts
    )
    note = "The host keeps each seat's latest refused moves beside the log. They are not signed."
    return table(["Time (UTC)", "After step", "Player", "Move, and why not"], rows), tag("p", note, kind="faint")


def _audit(verdict: Verdict | None) -> Iterator[Html]:
    if verdict is None:
        yield tag("p", "No signed record came with this game, so only its moves were checked against the rules.")
        return
    if verdict.ok:
        caveats = f" With {counted(len(verdict.caveats), 'caveat')}:" if verdict.caveats else None
        yield tag("p", _highlighted(True, "The log passes its audit."), caveats)
    else:
        where = "" if verdict.step is None else f" at step {verdict.step}"
        yield tag("p", _highlighted(False, f"The log fails its audit{where}."), " ", verdict.problem)
    yield tag("ul", (tag("li", caveat) for caveat in verdict.caveats))


def _identity(moment: Moment) -> Content:
    if moment.hash is None:
        return None
    advice = "This page proves nothing by itself. To check it, run decklog audit on the game's record."
    return (
        tag("p", "Game ", tag("code", moment.id)),
        tag("p", f"Hash of step {moment.at} ", tag("code", moment.hash)),
        tag("p", advice, kind="faint"),
    )


def _highlighted(good: bool, text: str) -> Html:
    return tag("strong", text, kind="green" if good else "red")


def _datetime_of(milliseconds: int) -> datetime:
    """Converts a step's time. A record may hold any number, even one that is not a valid date."""
    try:
        return _EPOCH + timedelta(milliseconds=milliseconds)
    except OverflowError:
        return datetime.max


def _time(milliseconds: int | None) -> Html | None:
    return tag("time", _datetime_of(milliseconds).time().isoformat("milliseconds")) if milliseconds else None


def _clock(milliseconds: int | None) -> str:
    if milliseconds is None:
        return "–"
    minutes, rest = divmod(milliseconds, 60_000)
    return f"{minutes}:{rest / 1000:06.3f}"
