"""Running the rounds: real tables, pauses and the close."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ....domain.log.statements import Receipt
from ....domain.log.step import Step
from ....domain.rules.hands import Hand
from ....domain.table.events import Paused, Resumed
from ....domain.table.evolve import decoder_for
from ....domain.table.game_log import GameLog
from ....domain.tournaments import events as ev
from ....domain.tournaments.automatic_steps import ending_of
from ....domain.tournaments.evolve import DECODER
from ....domain.tournaments.pads import validate_totals
from ....domain.tournaments.pairing import all_paired
from ....domain.tournaments.reports import validate_sheet
from ....domain.tournaments.results import Fixture, Result, by_hands, by_scores, won_by
from ....domain.tournaments.standings import final_places
from ....domain.tournaments.validation import validate
from ...problems import Problem
from ..games import records
from ..model import Player
from ..players import ratings
from ..players.access import require_director
from ..session import ReadSession
from ..unit_of_work import UnitOfWork
from .process_manager import direct, submit
from .score_pads import read_hand


class Score(Struct, frozen=True):
    """A real table's result: both `scores`, its `hands` as they are written, or a forfeit.

    `winner` is a side: it settles equal scores, or a forfeit. In an individual event, a forfeit can name the `absent`
    seats instead. With `anyway`, scores that no hands can give are taken. The hands have the points of `first_side`
    first.
    """

    scores: tuple[int, int] | None = None
    winner: int | None = None
    forfeit: bool = False
    hands: Sequence[str] = ()
    absent: Sequence[int] = ()
    anyway: bool = False
    first_side: int = 0

    def result(self, hands: Sequence[Hand] = ()) -> Result:
        """`hands` are its own, once they have been read."""
        if [self.scores is not None, self.forfeit, bool(self.hands)].count(True) != 1:
            raise Problem("malformed", "Give the hands, or both scores, or a forfeit.")
        if self.winner not in (None, 0, 1):
            raise Problem("malformed", "The winner is side 0 or side 1.")
        if self.absent:
            if self.winner is not None or not self.forfeit:
                raise Problem("malformed", "Absent players are named for a forfeit, in place of its winner.")
            present = {0, 1} - {seat % 2 for seat in self.absent}
            return replace(won_by(min(present, default=None), "forfeit"), absent=tuple(sorted(set(self.absent))))
        if hands:
            return by_hands(hands, self.winner)
        return by_scores(self.scores, self.winner) if self.scores else won_by(self.winner, "forfeit")


class ImpossibleTotals(Problem):
    """No hands can give the reported totals, and they were not reported `anyway`."""


def mark_real(uow: UnitOfWork, director: Player, tournament_id: str, table: Fixture | None, real: bool) -> Receipt:
    """Says whether a table is played with real cards. With no table, it is said of the whole event."""
    require_director(director)
    place = (table.round, table.table) if table else (None, None)
    return submit(uow, tournament_id, ev.MarkedReal(director.id, *place, real))


def report(uow: UnitOfWork, director: Player, tournament_id: str, fixture: Fixture, score: Score) -> Receipt:
    """Enters or corrects a real table's result. It overrules the table's score pad."""
    require_director(director)
    current = uow.tournament(tournament_id)
    hands = [
        read_hand(uow, current, fixture, number, text, score.first_side) for number, text in enumerate(score.hands, 1)
    ]
    reported = ev.Reported(director.id, fixture, score.result(hands), None)
    if not validate(current, reported) and (reason := validate_totals(current, fixture, reported.result)):
        if not score.anyway:
            raise ImpossibleTotals("conflict", f"{reason} Check the sheet, or enter these totals anyway.")
        reported = replace(reported, anyway=True)
    return submit(uow, tournament_id, reported)


def retract(uow: UnitOfWork, director: Player, tournament_id: str, fixture: Fixture) -> Receipt:
    """Takes back a real table's result or, if it has none, clears its score pad."""
    require_director(director)
    return submit(uow, tournament_id, ev.Retracted(director.id, fixture))


def attach(uow: UnitOfWork, director: Player, tournament_id: str, fixture: Fixture, sheet: GameLog) -> Receipt:
    """Reports a real table by its scoresheet, whose seats are the table's. The sheet is stored as an import."""
    require_director(director)
    current, table = uow.tournament(tournament_id), sheet.table
    if reason := validate_sheet(current, fixture, table):
        raise Problem("malformed", reason)
    if sheet.closing:
        raise Problem("malformed", f"Attach a scoresheet of {table.game.title}, not a record.")
    result = ending_of(current, table).result
    assert result is not None
    records.admit(uow, sheet, f"scoresheet of {fixture}")
    return submit(uow, tournament_id, ev.Reported(director.id, fixture, result, table.id))


def pause(uow: UnitOfWork, director: Player, tournament_id: str, paused: bool) -> Receipt:
    """Pauses or resumes every table at once. A table that was paused before the round was stays paused."""
    require_director(director)
    since = 0 if paused else _last_position(uow, tournament_id, DECODER.decode, ev.RoundPaused)
    receipt = submit(uow, tournament_id, ev.RoundPaused(director.id, paused))
    for game in uow.tournament(tournament_id).running:
        if paused:
            direct(uow, game, Paused(director.id))
        elif (table := uow.game(game).table).paused and _last_position(
            uow, game, decoder_for(table.game).decode, Paused
        ) > since:
            direct(uow, game, Resumed(director.id))
    return receipt


def close(uow: UnitOfWork, director: Player, tournament_id: str, *, early: bool = False) -> Receipt:
    """Signs the standings and seals the log. With rounds left to pair, it needs `early`."""
    require_director(director)
    current = uow.tournament(tournament_id)
    closed = ev.Closed(director.id, final_places(current))
    if current.amendments:
        ratings.restart(uow)
    elif not early and not validate(current, closed) and not all_paired(current):
        raise Problem("conflict", "Rounds are left to be paired, so the tournament can only be closed early.")
    return submit(uow, tournament_id, closed)


def _last_position(session: ReadSession, log: str, decode: Callable[[bytes], Step[Any]], kind: type) -> int:
    """Returns the position of the log's last event of this kind, or 0 if it has none."""
    for step in map(decode, reversed(session.store.events.lines(log))):
        if any(isinstance(event, kind) for event in step.events):
            return session.store.events.position(log, step.n)
    return 0
