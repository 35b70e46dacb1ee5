"""Prints a dispute's case: the complaint, the evidence and the rulings."""

from collections.abc import Sequence

from ...domain.study.case import Case, Complaint, Moment, Refused, SeatMoment
from ...services.rendering.text.registry import draw_view
from . import output
from .menus import show_some_moves
from .narration import numbered

_MOST_MOVES = 40


def print_case(case: Case) -> None:
    if case.dispute:
        _complaint(case.dispute)
    if case.secret:
        output.say("This shows cards that are still in play. Keep it from the players.")
    if case.stops_short:
        output.say(case.stops_short)
    if moment := case.moment:
        _steps(moment)
        for seat in moment.seats:
            _seat(moment, seat)
        if case.refused or case.dispute:
            _refused(case.refused, moment)
    else:
        output.say("The table was played with real cards, and has no scoresheet.")
    if case.verdict:
        _section("Audit")
        output.say("The game's log passes its audit." if case.verdict.ok else f"FAILED. {case.verdict.problem}")
        for caveat in case.verdict.caveats:
            output.say(caveat, "caveat: ")
    if case.dispute:
        _section("Rulings")
        for ruling in case.rulings or ["None yet."]:
            output.say(ruling)


def _complaint(dispute: Complaint) -> None:
    output.heading(f"{dispute.tournament}: dispute {dispute.number}, {'open' if dispute.open else 'settled'}")
    output.say(f"{dispute.place.capitalize()}: {' against '.join(dispute.sides)}, {dispute.result or 'no result yet'}.")
    output.say(f"{dispute.player} says: {dispute.reason}")


def _steps(moment: Moment) -> None:
    _section(
        f"Step {moment.at} of {f'game {output.short(moment.id)}' if moment.hash else moment.title}, {moment.chapter}"
    )
    for step in moment.steps:
        output.lines(numbered(step.n, step.told + (" ← disputed" if step.n == moment.at else "")))
    if move := moment.move:
        judgement = "legal" if move.legal else "not legal"
        output.say(f"{moment.seats[move.seat].name}'s move, {move.move}, was {judgement}. {move.reason}")
    if time := next(step.time for step in moment.steps if step.n == moment.at):
        since = "" if moment.took is None else f", {moment.took / 1000:.3f} s after the step before"
        output.say(f"The host logged step {moment.at} at {output.instant(time)}{since}.")


def _seat(moment: Moment, seat: SeatMoment) -> None:
    _section(f"As {seat.name} saw it, before step {moment.at}")
    output.drawing(draw_view(moment.game, seat.view, [each.name for each in moment.seats]))
    if seat.clock_before is not None and seat.clock_after is not None:
        output.say(f"Clock: {output.clock(seat.clock_before)} before the step, {output.clock(seat.clock_after)} after.")
    turn = "" if seat.awaited else ", out of turn"
    output.say(f"{seat.name} could play{turn}:" if seat.legal else f"{seat.name} had no move.")
    show_some_moves(moment.some_legal(seat, _MOST_MOVES), len(seat.legal))


def _refused(attempts: Sequence[Refused], moment: Moment) -> None:
    _section("Refused moves")
    for each in attempts:
        output.say(f"{moment.seats[each.seat].name}, after step {each.after}", f"{output.instant(each.time)}  ")
        output.say(f"{each.move}: {each.reason}", "    ")
    if not attempts:
        output.say("None.")


def _section(title: str) -> None:
    output.line()
    output.heading(title)
