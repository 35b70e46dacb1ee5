"""Checks a tournament's log against the logs of its games, and of the tournaments that it cites."""

from typing import Any, Protocol

from ..log.canonical import digest
from ..log.chain import AuditFailure
from ..log.notes import Verifier
from ..log.statements import Seal
from ..log.step import Step
from ..table.events import Resigned
from ..table.evolve import decoder_for
from ..table.game_log import GameLog
from ..table.history import History
from ..table.terms import Committed
from . import automatic_steps, matches, stages
from . import events as ev
from .disputes import validate_disputed_step
from .names import Names
from .plan import played_game
from .reports import validate_sheet
from .state import Tournament
from .table_steps import TableSteps


class Sources(Protocol):
    """Loads the other logs that an audit needs, given an id and the key that must have sealed it.

    In place of a log, each method can say what is wrong with it, as in "is missing".
    """

    def game(self, log: str, key: Verifier | None) -> GameLog | str: ...
    def tournament(self, log: str, key: Verifier | None) -> tuple[Tournament, Names] | str: ...


def cited(sources: Sources, seal: Seal, key: Verifier | None, step: int, what: str) -> tuple[Tournament, Names]:
    """Loads the tournament that a step cites. `what` names it in a failure, as in "The evening"."""
    found = sources.tournament(seal.id, key)
    if isinstance(found, str):
        raise AuditFailure(step, f"{what}, {seal.id}, {found}")
    if not found[0].closed or found[0].seal != seal:
        raise AuditFailure(step, f"{what}, {seal.id}, does not have the seal that is cited.")
    return found


class Crosscheck:
    """Follows a tournament's steps, and checks each game as it ends. Only one game is in memory at a time."""

    def __init__(self, sources: Sources, key: Verifier | None) -> None:
        self._sources = sources
        self._key = key
        self._set_at: dict[str, Tournament] = {}
        self._names: set[tuple[str, str, str]] = set()
        self.caveats: list[str] = []
        self.tables = TableSteps()

    def step(self, before: Tournament, after: Tournament, step: Step[Any]) -> None:
        for event in step.events:
            self.tables.note(before, event)
            if isinstance(event, ev.GameSet):
                self._set_at[event.game] = after
            elif isinstance(event, ev.GameEnded):
                self._check_ending(before, event, step.n)
            elif isinstance(event, ev.Reported) and event.sheet:
                self._check_sheet(before, event, event.sheet, step.n)
            elif isinstance(event, ev.Disputed):
                self._check_dispute(before, event, step.n)
            elif isinstance(event, ev.Qualified):
                self._check_qualification(before, event.qualification, step.n)
            elif isinstance(event, ev.Amended):
                cited(self._sources, event.amends, self._key, step.n, "The log that is amended")

    def finish(self, t: Tournament, names: Names) -> None:
        for game in t.running:
            if self._checked_game_log(game, None).table.closed:
                raise AuditFailure(None, f"Game {game} has ended, and the tournament's log does not say so.")
        for game, player, name in sorted(self._names):
            if names.players.get(player, "") != name:
                raise AuditFailure(None, f"Game {game} has another name for player {player} than the tournament has.")

    def _check_dispute(self, t: Tournament, event: ev.Disputed, n: int) -> None:
        key = self._key if event.game in t.games else None
        game = self._game_log(event.game, event.fixture, key, n).table if event.game else None
        if reason := validate_disputed_step(event, game):
            raise AuditFailure(n, f"Dispute {event.dispute} is not allowed. {reason}")

    def _check_qualification(self, t: Tournament, given: ev.Qualification, n: int) -> None:
        earlier, names = cited(self._sources, given.earlier, self._key, n, "The earlier stage")
        if reason := stages.check_qualification(t, given, earlier, names):
            raise AuditFailure(n, f"The qualifiers are not those that the earlier stage gives. {reason}")
        self.caveats = stages.tell_choices(given, earlier, names)

    def _game_log(self, game: str, place: object, key: Verifier | None, n: int | None) -> GameLog:
        game_log = self._sources.game(game, key)
        if isinstance(game_log, str):
            raise AuditFailure(n, f"Game {game}, of {place}, {game_log}")
        return game_log

    def _checked_game_log(self, game: str, n: int | None) -> GameLog:
        """Loads a game, and checks that it has the rules, players and randomness that the tournament set."""
        t = self._set_at.pop(game)
        set_game = t.games[game]
        game_log = self._game_log(game, set_game.fixture, self._key, n)
        setup, source = game_log.table.setup, matches.source_of(t, set_game.fixture)
        rules = played_game(t.game, t.plan), matches.options_of(t, set_game.fixture)
        fair = isinstance(setup.source, Committed) if source is None or set_game.fork else setup.source == source
        forked = (setup.parent, setup.step - 1) if setup.parent else None
        as_set = (setup.game, setup.options) == rules and setup.terms == matches.terms_of(t, set_game.players)
        if not (as_set and fair and forked == set_game.fork) or setup.study:
            raise AuditFailure(
                n, f"Game {game}, of {set_game.fixture}, has other rules, players or chance than were set."
            )
        self.tables.check(game_log, set_game.fixture, n)
        if set_game.fork:
            self._check_fork(game_log, *set_game.fork, n)
        seats = game_log.lineups[-1].seats if game_log.lineups else ()
        self._names.update((game, who, name) for who, name in zip(game_log.table.players, seats, strict=False) if who)
        return game_log

    def _check_fork(self, game_log: GameLog, parent_id: str, at: int, n: int | None) -> None:
        parent = self._game_log(parent_id, "a replay", self._key, n)
        if at >= len(parent.lines) or digest(parent.lines[at]) != digest(game_log.lines[at]):
            raise AuditFailure(n, f"The replay {game_log.table.id} does not start with the steps of game {parent_id}.")
        if reason := matches.validate_replay(History(parent.lines).tables, at):
            raise AuditFailure(n, f"The replay {game_log.table.id} is not allowed. {reason}")

    def _check_ending(self, t: Tournament, event: ev.GameEnded, n: int) -> None:
        game_log, set_game = self._checked_game_log(event.game, n), t.games[event.game]
        table, about = game_log.table, f"The result of {set_game.fixture} (game {event.game})"
        if not table.closed or automatic_steps.ending_of(t, table) != event or table.started != t.running[event.game]:
            raise AuditFailure(n, f"{about} is not what that game's log gives.")
        if event.result is None and event.game not in automatic_steps.games_to_abort(t):
            raise AuditFailure(n, f"{about} is missing: the game was aborted while it still counted.")
        last = decoder_for(table.game).decode(game_log.lines[-2]).events[0]
        if isinstance(last, Resigned) and last.director:
            side = next(side for side, seats in enumerate(table.game.sides) if last.seat in seats)
            if not t.has_withdrawn(set_game.sides[side]):
                raise AuditFailure(n, f"{about} comes from resigning for an entrant that had not withdrawn.")

    def _check_sheet(self, t: Tournament, event: ev.Reported, sheet: str, n: int) -> None:
        """Checks a result against its scoresheet. The id is a hash of the play, so any key may have sealed it."""
        table = self._game_log(sheet, event.fixture, None, n).table
        if reason := validate_sheet(t, event.fixture, table):
            raise AuditFailure(n, f"The scoresheet of {event.fixture} is not allowed. {reason}")
        if automatic_steps.ending_of(t, table).result != event.result:
            raise AuditFailure(n, f"The result of {event.fixture} is not what its scoresheet gives.")
