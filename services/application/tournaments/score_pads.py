"""The score pad of a table with real cards. Every command here is safe to send again after a lost answer."""

from functools import partial

from ....domain.log.statements import Receipt, last_receipt
from ....domain.rules.hands import Hand
from ....domain.rules.refusal import Refusal
from ....domain.tournaments import events as ev
from ....domain.tournaments.matches import options_of, seats_of, validate_fixture
from ....domain.tournaments.pad_views import PadSight, pad_sight
from ....domain.tournaments.results import Fixture, by_scores
from ....domain.tournaments.state import Pad, Tournament
from ...files.tournament_lookups import find_seat
from ...problems import Problem
from ..model import Player
from ..session import ReadSession
from ..unit_of_work import UnitOfWork
from . import labels
from .process_manager import submit


def sight(session: ReadSession, caller: Player | None, tournament_id: str, fixture: Fixture) -> PadSight:
    """On a hidden board, a pad is shown only to its table, and to a director who does not play."""
    current = _with_table(session.tournament(tournament_id), fixture)
    if current.is_hidden(fixture):
        impartial = caller and caller.directs and not current.entrant_of(caller.id)
        if not (impartial and current.match(fixture).real) and not (caller and caller.id in seats_of(current, fixture)):
            raise Problem("secret", "That board is hidden until every table has played it.")
    return pad_sight(current, labels.names(session, current), fixture)


def read_hand(
    session: ReadSession, current: Tournament, fixture: Fixture, number: int, text: str, first_side: int = 0
) -> Hand:
    """Reads a hand in which players are given by name or by seat."""
    if not (notation := _with_table(current, fixture).game.hand_notation):
        raise Problem("malformed", f"{current.game.title} has no hands. Enter the totals.")
    seat_of = partial(find_seat, current, labels.names(session, current), fixture)
    if isinstance(hand := notation.read(text, options_of(current, fixture), seat_of, first_side), Refusal):
        raise Problem(hand.code, f"Hand {number}: {hand.reason}")
    return hand


def enter_hand(
    uow: UnitOfWork, player: Player, tournament_id: str, fixture: Fixture, number: int, text: str, seen: int | None
) -> Receipt:
    """Writes down the next hand. To correct one, give the pad's version that the player has `seen`."""
    current, pad = _own_pad(uow, player, tournament_id, fixture)
    hand = read_hand(uow, current, fixture, number, text)
    if pad.hands[number - 1 : number] == (hand,):
        return last_receipt(current)
    if seen is None and number <= len(pad.hands):
        raise Problem("stale", f"Hand {number} has been entered already, with another result. Look at the pad.")
    _check_seen(pad, seen)
    return submit(uow, tournament_id, ev.HandEntered(fixture, player.id, number, hand))


def remove_hand(
    uow: UnitOfWork, player: Player, tournament_id: str, fixture: Fixture, number: int, seen: int
) -> Receipt:
    current, pad = _own_pad(uow, player, tournament_id, fixture)
    if number > len(pad.hands):
        return last_receipt(current)
    _check_seen(pad, seen)
    return submit(uow, tournament_id, ev.HandEntered(fixture, player.id, number, None))


def enter_totals(
    uow: UnitOfWork,
    player: Player,
    tournament_id: str,
    fixture: Fixture,
    scores: tuple[int, int],
    winner: int | None,
    seen: int | None,
) -> Receipt:
    """Writes down the totals of a game without hands. To correct them, give the version that the player has `seen`."""
    current, pad = _own_pad(uow, player, tournament_id, fixture)
    if (result := by_scores(scores, winner)) == pad.result:
        return last_receipt(current)
    if seen is None and pad.result:
        raise Problem("stale", "Other totals have been entered already. Look at the pad.")
    _check_seen(pad, seen)
    return submit(uow, tournament_id, ev.TotalsEntered(fixture, player.id, result))


def answer(uow: UnitOfWork, player: Player, tournament_id: str, fixture: Fixture, agrees: bool, seen: int) -> Receipt:
    """Confirms the pad as the player has `seen` it, so that it counts, or tells the director that it is wrong."""
    current, pad = _own_pad(uow, player, tournament_id, fixture)
    _check_seen(pad, seen)
    if current.leg(fixture).source == "pad" if agrees else player.id in pad.disagreeing:
        return last_receipt(current)
    if pad.result is None:
        raise Problem("conflict", "Nothing has been entered on this pad.")
    event = ev.Confirmed(fixture, player.id, pad.result) if agrees else ev.Disagreed(fixture, player.id)
    return submit(uow, tournament_id, event)


def _with_table(current: Tournament, fixture: Fixture) -> Tournament:
    if reason := validate_fixture(current, fixture):
        raise Problem("not-found", reason)
    return current


def _own_pad(uow: UnitOfWork, player: Player, tournament_id: str, fixture: Fixture) -> tuple[Tournament, Pad]:
    current = _with_table(uow.tournament(tournament_id), fixture)
    if player.id not in seats_of(current, fixture):
        raise Problem("forbidden", "Only the players at a table use its score pad. A director reports a result.")
    return current, current.leg(fixture).pad


def _check_seen(pad: Pad, seen: int | None) -> None:
    if seen not in (None, pad.version):
        raise Problem("stale", "Somebody has changed the pad meanwhile. Look at it again.")
