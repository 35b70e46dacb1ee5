"""The process manager that keeps a tournament and its games in step.

It tells a tournament of games that begin or end, and it creates and ends games as the tournament demands. It adds its
steps to the unit of work that caused them. So they are in the same commit: exactly once, wherever the process dies.
"""

import hmac
from collections.abc import Sequence

from msgspec.structs import replace

from ....domain.log.chance import commit
from ....domain.log.statements import Receipt, last_receipt
from ....domain.rules.transcript import Entry
from ....domain.table import referee
from ....domain.table.events import Aborted, Directed, Paused, Resigned
from ....domain.table.step_writer import StepWriter, created
from ....domain.table.terms import Board, Committed
from ....domain.tournaments import automatic_steps, boards, lots, matches
from ....domain.tournaments import events as ev
from ....domain.tournaments.plan import played_game
from ....domain.tournaments.state import Tournament
from ....domain.tournaments.step_writer import write_step
from ....domain.tournaments.validation import validate, validate_since_format_2
from ...problems import Problem
from ..games import forks, records, steps
from ..session import ReadSession
from ..streams import StoredGame, StoredTournament
from ..unit_of_work import UnitOfWork, new_id, new_secret, salt

HOST = "host"
"""Stands for a director where the tournament's own rules act."""


class HostInputs:
    """Supplies ids, and the secrets of boards and lots. They derive from the tournament's, which is never revealed."""

    def __init__(self, session: ReadSession, tournament_id: str) -> None:
        self._master = (session.get(StoredTournament, tournament_id).metadata.secret or "").encode()

    def game_id(self) -> str:
        return new_id()

    def secret(self, board: int) -> str:
        return hmac.digest(self._master, f"board {board}".encode(), "sha256").hex()

    def commitment(self, board: int) -> str:
        return commit(self.secret(board))

    def lots_secret(self, draw: int) -> str:
        return lots.secret_for(hmac.digest(self._master, b"lots", "sha256").hex(), draw)

    def lots_commitment(self) -> str:
        return lots.commitment_to(self.lots_secret(lots.SEEDING), lots.SEEDING)


def react_to_games(uow: UnitOfWork) -> None:
    """Runs after every command, and tells their tournaments of the games that it has begun or ended."""
    for append in list(uow.changes.appends.values()):
        before, after = append.before, append.after
        tournament = isinstance(after, StoredGame) and after.table.setup.terms.tournament
        if tournament and before and (after.state.closed or after.state.started != before.state.started):
            _advance(uow, tournament, HOST)


def submit(uow: UnitOfWork, tournament_id: str, event: ev.TournamentEvent) -> Receipt:
    """Appends somebody's step if it is allowed, and then all that follows from it."""
    current = uow.tournament(tournament_id)
    if reason := validate(current, event) or validate_since_format_2(current, event):
        raise Problem("conflict", reason)
    if isinstance(event, ev.Directed):
        _check_other_ids(uow, current, event)
    after = _append(uow, tournament_id, [event])
    _advance(uow, tournament_id, event.director if isinstance(event, ev.Directed) else HOST)
    return last_receipt(after)


def direct(uow: UnitOfWork, game_id: str, event: Directed | Resigned) -> str | None:
    """Writes a director's step at a table, or says why it cannot be."""
    writer = steps.writer_for(uow, game_id)
    entry = referee.direct(writer.table, event)
    if not isinstance(entry, Entry):
        return entry.reason
    writer.enter(entry)
    steps.save(uow, writer)
    return None


def _check_other_ids(uow: UnitOfWork, current: Tournament, event: ev.Directed) -> None:
    """After a merge, a director may be playing under another id. What that id may not do, the director may not."""
    for other in current.participants.intersection(uow.store.players.ids_of(event.director)) - {event.director}:
        if reason := validate(current, replace(event, director=other)):
            raise Problem("conflict", reason)


def _advance(uow: UnitOfWork, tournament_id: str, director: str) -> None:
    """Writes automatic steps until none is due."""
    inputs = HostInputs(uow, tournament_id)
    while True:
        current = _note_games(uow, tournament_id)
        if _end_games(uow, current, director):
            continue
        if not (events := automatic_steps.due(current, inputs)):
            return
        current = _append(uow, tournament_id, events)
        for event in events:
            if isinstance(event, ev.GameSet):
                _create_game(uow, current, event, inputs)
            elif isinstance(event, ev.BoardOpened):
                uow.changes.needs_sequencer = True


def _append(uow: UnitOfWork, tournament_id: str, events: Sequence[ev.TournamentEvent]) -> Tournament:
    stream = uow.get(StoredTournament, uow.tournament(tournament_id).id)
    after, lines = write_step(stream.state, events, uow.now, salt)
    uow.append(stream.advanced(after), lines)
    return after


def _note_games(uow: UnitOfWork, tournament_id: str) -> Tournament:
    """Only a game in this unit of work can have news, since any other change to one was committed with its own."""
    current = uow.tournament(tournament_id)
    for game_id in [game for game in current.running if game in uow.streams]:
        table = uow.game(game_id).table
        if table.started and not current.running[game_id]:
            current = _append(uow, tournament_id, [ev.GameBegun(game_id)])
        if table.closed:
            current = _append(uow, tournament_id, [automatic_steps.ending_of(current, table)])
    return current


def _end_games(uow: UnitOfWork, current: Tournament, director: str) -> bool:
    """Aborts the games that count no more, and resigns those of entrants who have withdrawn."""
    unwanted = automatic_steps.games_to_abort(current)
    endings: dict[str, Directed | Resigned] = {game: Aborted(director) for game in unwanted}
    for game, begun in current.running.items():
        sides = zip(current.game.sides, current.games[game].sides, strict=True)
        # A team resigns by its first seat, and a single player by their own.
        seated = (pair for seats, entrants in sides for pair in zip(seats, entrants, strict=False))
        leaving = [seat for seat, entrant in seated if current.entrant(entrant).withdrawn]
        if begun and leaving:
            endings.setdefault(game, Resigned(leaving[0], director))
    for game, ending in endings.items():
        direct(uow, game, ending)
    return bool(endings)


def _create_game(uow: UnitOfWork, current: Tournament, event: ev.GameSet, inputs: HostInputs) -> None:
    fixture, set_game = event.fixture, current.games[event.game]
    terms = matches.terms_of(current, set_game.players)
    if set_game.fork:
        parent, at = set_game.fork
        forks.fork(
            uow, records.public_log(uow, parent), at, keep_draws=False, study=False, terms=terms, fork_id=event.game
        )
    else:
        source, secret = matches.source_of(current, fixture), None
        if isinstance(source, Board):
            secret = inputs.secret(boards.board_index(current, fixture.round, fixture.leg))
        elif source is None:
            secret = new_secret()
            source = Committed(commit(secret))
        game, options = played_game(current.game, current.plan), matches.options_of(current, fixture)
        steps.save_new(
            uow, StepWriter.opening(created(event.game, game, options, source, terms), secret, uow.now, salt)
        )
    if current.paused:
        direct(uow, event.game, Paused(HOST))
