"""The score pad of a table with real cards, and the checks of what is written down there or reported from there."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..rules.hands import Hand, totals_of
from ..rules.refusal import Refusal, malformed
from ..rules.words import counted, quoted
from . import events as ev
from .matches import options_of, teams_of
from .results import Fixture, Result, by_hands
from .state import Pad, Tournament


def after(pad: Pad, event: ev.PadEvent, version: int) -> Pad:
    match event:
        case ev.HandEntered(number=number, hand=hand):
            hands = (*pad.hands[: number - 1], *([hand] if hand else []), *pad.hands[number:])
            return Pad(by_hands(hands) if hands else None, event.player, version)
        case ev.TotalsEntered():
            return Pad(event.result, event.player, version)
        case _:
            return replace(pad, disagreeing=(*pad.disagreeing, event.player))


def confirmers(t: Tournament, fixture: Fixture) -> tuple[str, ...]:
    """Returns the players who may confirm the pad: those of the side that did not make its last entry."""
    pad = t.leg(fixture).pad
    teams = [team for team in teams_of(t, fixture) if pad.author not in team]
    return teams[0] if pad.result and len(teams) == 1 else ()


def is_complete(t: Tournament, fixture: Fixture, result: Result) -> bool:
    """Returns whether the game came to its end. If not, time was called. Totals alone tell only of a target."""
    notation, options = t.game.hand_notation, options_of(t, fixture)
    if not (notation and result.scores) or (not result.hands and options.get("hands")):
        return True
    return notation.is_over(options, len(result.hands or ()), result.scores)


def validate(t: Tournament, event: ev.PadEvent) -> str | None:
    """Says why the event is not allowed at a real table that has no result yet, if it is not."""
    fixture, pad = event.fixture, t.leg(event.fixture).pad
    if not any(event.player in team for team in teams_of(t, fixture)):
        return "Only the players at a table use its score pad."
    match event:
        case ev.HandEntered(hand=None):
            return None if 0 < event.number == len(pad.hands) else "Only the last hand can be removed."
        case ev.HandEntered() if not 0 < event.number <= len(pad.hands) + 1:
            return f"Hand {len(pad.hands) + 1} is the next one to enter."
        case ev.HandEntered():
            return validate_hands(t, fixture, after(pad, event, 0).hands)
        case ev.TotalsEntered() if t.game.hand_notation:
            return f"In {t.game.title}, enter each hand."
        case ev.TotalsEntered():
            return None if event.result.cause == "played" else "Only a director reports a forfeit."
        case _ if pad.result is None:
            return "Nothing has been entered on this pad."
        case ev.Confirmed() if event.player not in confirmers(t, fixture):
            return "Your side made the last entry, so the other side confirms."
        case ev.Confirmed():
            return None if event.result == pad.result else "That is not the result on the pad."
        case _:
            return "You have said already that you disagree." if event.player in pad.disagreeing else None


def validate_hands(t: Tournament, fixture: Fixture, hands: Sequence[Hand]) -> str | None:
    if not (notation := t.game.hand_notation):
        return f"{t.game.title} has no hands. Enter the totals."
    options = options_of(t, fixture)
    for played, hand in enumerate(hands):
        if notation.is_over(options, played, totals_of(hands[:played])):
            return f"The game at this table ends after {counted(played, 'hand')}."
        if (read := notation.read(hand.written, options, lambda name: _seat(t, name))) != hand:
            return read.reason if isinstance(read, Refusal) else f"Hand {played + 1} does not give those scores."
    return None


def validate_written_result(t: Tournament, fixture: Fixture, result: Result) -> str | None:
    """Checks a result that a director wrote down, against its hands and against the scoring."""
    if result.hands:
        if result.cause != "played" or result.scores != totals_of(result.hands):
            return "The scores are not the sum of the hands."
        return validate_hands(t, fixture, result.hands)
    if result.played_out and t.plan.scoring == "victory-points":
        return "Victory points are given for each hand, so totals alone are not enough. Enter each hand."
    return None


def validate_totals(t: Tournament, fixture: Fixture, result: Result) -> str | None:
    """Says why no hands can give a result's totals, if none can."""
    notation = t.game.hand_notation
    if notation and result.scores and not result.hands:
        return notation.validate_totals(options_of(t, fixture), result.scores)
    return None


def _seat(t: Tournament, name: str) -> int | Refusal:
    names = t.game.seat_names
    return names.index(name) if name in names else malformed(f"There is no seat {quoted(name)}.")
