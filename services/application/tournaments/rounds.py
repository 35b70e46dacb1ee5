"""Running the rounds: pairing, real tables, pauses and the close."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from ....domain.log.statements import Receipt
from ....domain.log.step import Step
from ....domain.rules.options import format_options
from ....domain.table.events import Paused, Resumed
from ....domain.table.evolve import decoder_for
from ....domain.table.game_log import GameLog
from ....domain.tournaments import events as ev
from ....domain.tournaments import pairing, proposals
from ....domain.tournaments.automatic_steps import ending_of
from ....domain.tournaments.evolve import DECODER, after
from ....domain.tournaments.matches import options_of
from ....domain.tournaments.plan import played_game
from ....domain.tournaments.proposals import Draft, Proposal
from ....domain.tournaments.results import Fixture, Result, won_by
from ....domain.tournaments.standings import final_places
from ....domain.tournaments.state import Tournament
from ....domain.tournaments.validation import validate
from ...problems import Problem
from ...storage import event_store
from ..games import records
from ..players.access import require_director
from ..session import Player, ReadSession
from ..unit_of_work import UnitOfWork
from .process_manager import direct, enact
from .repository import tournament


class Score(Struct, frozen=True):
    """A real table's result: both `scores`, or a forfeit. `winner` is a side: it settles equal scores, or a forfeit."""

    scores: tuple[int, int] | None = None
    winner: int | None = None
    forfeit: bool = False

    def result(self) -> Result:
        if self.forfeit == (self.scores is not None):
            raise Problem("malformed", "Give both scores, or a forfeit.")
        if self.winner not in (None, 0, 1):
            raise Problem("malformed", "The winner is side 0 or side 1.")
        if self.scores is None:
            return won_by(self.winner, "forfeit")
        first, second = self.scores
        higher = None if first == second else int(second > first)
        return won_by(higher if self.winner is None else self.winner, "played", self.scores)


def draft(session: ReadSession, director: Player, tournament_id: str, seeds: Sequence[int] | None = None) -> Draft:
    """What the next round's pairing depends on. `proposals.propose` finds it: slowly, so not under the write lock.

    `seeds` are for round 1, where the plan does not take them from the roster.
    """
    require_director(director)
    current = _seeded(tournament(session, tournament_id), director, seeds)
    if reason := pairing.not_ready(current):
        raise Problem("conflict", reason)
    return proposals.draft(current)


def by_hand(made: Draft, tables: Sequence[tuple[int, int]]) -> Proposal:
    if reason := proposals.validate_by_hand(made, tables):
        raise Problem("conflict", reason)
    return proposals.propose(made, tables)


def publish(
    uow: UnitOfWork, director: Player, tournament_id: str, proposal: Proposal, *, anyway: bool = False
) -> Receipt:
    """Starts the round: its games are made, and the grace runs. A rematch or a second bye needs `anyway`."""
    made = proposal.draft
    current = tournament(uow, tournament_id)
    if made.round != len(current.rounds) + 1 or draft(uow, director, tournament_id, made.seeds) != made:
        raise Problem("stale", "The tournament has moved on since this pairing was made. Pair again.")
    if proposal.breach and not anyway:
        raise Problem("conflict", f"{proposal.breach} Take this pairing anyway, or close the tournament.")
    if not current.seeds:
        enact(uow, tournament_id, ev.Seeded(director.id, made.seeds))
    tables = tuple(table.sides for table in proposal.tables)
    return enact(uow, tournament_id, ev.Paired(director.id, made.round, tables, proposal.bye, proposal.by_hand))


def unpair(uow: UnitOfWork, director: Player, tournament_id: str) -> Receipt:
    require_director(director)
    return enact(uow, tournament_id, ev.Unpaired(director.id, len(tournament(uow, tournament_id).rounds)))


def mark_real(uow: UnitOfWork, director: Player, tournament_id: str, table: Fixture | None, real: bool) -> Receipt:
    """With no table, the whole event."""
    require_director(director)
    place = (table.round, table.table) if table else (None, None)
    return enact(uow, tournament_id, ev.MarkedReal(director.id, *place, real))


def report(uow: UnitOfWork, director: Player, tournament_id: str, fixture: Fixture, score: Score) -> Receipt:
    require_director(director)
    return enact(uow, tournament_id, ev.Reported(director.id, fixture, score.result(), None))


def attach(uow: UnitOfWork, director: Player, tournament_id: str, fixture: Fixture, sheet: GameLog) -> Receipt:
    """Reports a real table by its scoresheet, whose seats are the table's. The sheet is stored as an import."""
    require_director(director)
    current, table = tournament(uow, tournament_id), sheet.table
    game = played_game(current.game, current.plan)
    if table.game is not game or not table.setup.scripted or sheet.closing:
        raise Problem("malformed", f"Attach a scoresheet of {game.title}.")
    if table.setup.options != (options := options_of(current, fixture)):
        raise Problem("malformed", f"That table's scoresheet needs the line `options: {format_options(options)}`.")
    if table.outcome is None:
        raise Problem("malformed", "The scoresheet stops before the game's end. Enter the scores instead.")
    result = ending_of(table).result
    assert result is not None
    records.admit(uow, sheet, f"scoresheet of {fixture}")
    return enact(uow, tournament_id, ev.Reported(director.id, fixture, result, table.id))


def pause(uow: UnitOfWork, director: Player, tournament_id: str, paused: bool) -> Receipt:
    """Every table at once, those that wait for their players too. One that was paused before stays so afterwards."""
    require_director(director)
    since = 0 if paused else _last_position(uow, tournament_id, DECODER.decode, ev.RoundPaused)
    receipt = enact(uow, tournament_id, ev.RoundPaused(director.id, paused))
    for game in tournament(uow, tournament_id).running:
        if paused:
            direct(uow, game, Paused(director.id))
        elif _last_position(uow, game, decoder_for(uow.game(game).table.game).decode, Paused) > since:
            direct(uow, game, Resumed(director.id))
    return receipt


def close(uow: UnitOfWork, director: Player, tournament_id: str, *, early: bool = False) -> Receipt:
    """Signs the standings and seals the log. With rounds left to pair, it needs `early`."""
    require_director(director)
    current = tournament(uow, tournament_id)
    closed = ev.Closed(director.id, final_places(current))
    if not early and not validate(current, closed) and len(current.rounds) < max(1, current.length):
        raise Problem("conflict", "Rounds are left to be paired. To end the tournament now, close it early.")
    return enact(uow, tournament_id, closed)


def _seeded(current: Tournament, director: Player, seeds: Sequence[int] | None) -> Tournament:
    if current.seeds:
        return current
    if seeds is None and current.plan.seeding != "roster":
        raise Problem("conflict", f"The plan seeds by {current.plan.seeding}, and no order was given.")
    seeded = ev.Seeded(director.id, pairing.roster_order(current) if seeds is None else tuple(seeds))
    if reason := validate(current, seeded):
        raise Problem("conflict", reason)
    return after(current, seeded)


def _last_position(session: ReadSession, log: str, decode: Callable[[bytes], Step[Any]], kind: type) -> int:
    """Where the log's last such event stands in the order of all steps. 0 if it has none."""
    for step in map(decode, reversed(event_store.lines(session.db, log))):
        if any(isinstance(event, kind) for event in step.events):
            return event_store.position(session.db, log, step.n)
    return 0
