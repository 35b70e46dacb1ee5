"""Checks a result that people give: by a report, a scoresheet, a score pad or an award."""

from msgspec import UNSET

from ..rules.options import format_options
from ..table.table import Table
from . import events as ev
from . import pads
from .matches import held_up, options_of
from .plan import played_game
from .results import WIN, Fixture, Result
from .state import Tournament

LARGEST = 10**9
"""The largest score or penalty. Any sum of such numbers still fits in canonical JSON."""

_HELD_UP = "That match waits for an earlier one, which is disputed or replayed."


def validate_report(t: Tournament, event: ev.Reported) -> str | None:
    if not t.match(event.fixture).real:
        return "That table is played online. Mark it as real first, or award a result by a ruling."
    leg, result = t.leg(event.fixture), event.result
    if leg.source == "ruling":
        return "A ruling has decided that game, and yields only to another ruling."
    if leg.source == "game" and leg.begun:
        return "That game was played online, and its result yields only to a ruling."
    if held_up(t, event.fixture.round, event.fixture.table):
        return _HELD_UP
    if not result.forfeit and (result.cause != "played" or result.scores is None):
        return "A real table reports both scores, or a forfeit."
    return validate_result(t, event.fixture, result)


def validate_sheet(t: Tournament, fixture: Fixture, sheet: Table) -> str | None:
    """Says why an imported game cannot be a table's scoresheet, if it cannot."""
    if sheet.game is not (game := played_game(t.game, t.plan)) or not sheet.setup.scripted:
        return f"Attach a scoresheet of {game.title}."
    if sheet.setup.options != (options := options_of(t, fixture)):
        return f"That table's scoresheet needs the line `options: {format_options(options)}`."
    return None if sheet.outcome else "The scoresheet stops before the game's end. Enter the scores instead."


def validate_retraction(t: Tournament, fixture: Fixture) -> str | None:
    leg, match = t.leg(fixture), t.match(fixture)
    if not match.real or (leg.result and not leg.reported):
        return "Only a result from a table with real cards can be taken back. Any other yields only to a ruling."
    if t.plan.traits.uses_boards and not t.is_hidden(fixture):
        return "That board has been opened. Enter the right result instead."
    if any(later.result or later.game for later in match.legs[fixture.leg :]) and not t.plan.traits.uses_boards:
        return "A later game of that match has been played. Take that back first."
    return None if leg.result or leg.pad.result or match.restarted else "That table has no result to take back."


def validate_pad(t: Tournament, event: ev.PadEvent) -> str | None:
    fixture = event.fixture
    if not t.match(fixture).real:
        return "That table is played online, and has no score pad."
    if t.leg(fixture).result:
        return "That table has its result. Only a director can change it now."
    if held_up(t, fixture.round, fixture.table):
        return _HELD_UP
    totals = event.result if isinstance(event, ev.TotalsEntered) else None
    return pads.validate(t, event) or (totals and validate_result(t, fixture, totals))


def validate_result(t: Tournament, fixture: Fixture, result: Result) -> str | None:
    if sum(result.halves) not in (0, WIN) or (result.forfeit and WIN not in result.halves and any(result.halves)):
        return "A game gives 1–0, 0–1, ½–½ or 0–0, and a forfeit is never drawn."
    if result.averages and (not t.plan.traits.uses_boards or result.cause != "award"):
        return "Averages are awarded in duplicate only."
    if any(abs(score) > LARGEST for score in result.scores or ()):
        return "No game has such a score."
    if result.played_out:
        if result.scores is None or not any(result.halves):
            return "A game that was played out has scores, and gives a point."
        if (lead := result.scores[0] - result.scores[1]) and result.winner != (lead < 0):
            return "The side with the higher score wins."
    if result.absent is not UNSET and not _is_blamed_rightly(t, result):
        return "Absent players are named only for a forfeit in an individual event, and their side loses."
    return pads.validate_written_result(t, fixture, result)


def _is_blamed_rightly(t: Tournament, result: Result) -> bool:
    seats = set(result.absent or ())
    losers = [not seats.isdisjoint(side) for side in t.game.sides]
    fits = losers == [not halves for halves in result.halves] and seats <= set(range(t.game.seats))
    return t.plan.traits.individual and result.forfeit and fits
