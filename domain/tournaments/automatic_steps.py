"""What a host must write by itself before anybody's next step. An audit asks for the same."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from ..table.table import Table
from . import events as ev
from .matches import board_index, held_up, open_legs, sides_of
from .results import Cause, Fixture, won_by
from .schedules import scheduled
from .state import Tournament

_CAUSES: dict[str, Cause] = {"no-show": "forfeit", "time": "time", "resigned": "resigned", "round-time": "round-time"}


class HostInputs(Protocol):
    """What only the host can provide. Boards are counted through all rounds, from 0."""

    def game_id(self) -> str: ...
    def commitment(self, board: int) -> str: ...
    def secret(self, board: int) -> str: ...


def due(tournament: Tournament, inputs: HostInputs) -> Sequence[ev.TournamentEvent]:
    """The events of the next step, if one is due."""
    return (
        _commitments(tournament, inputs)
        or list(_reseatings(tournament))[:1]
        or list(_defaults(tournament))
        or list(_openings(tournament, inputs))
        or [
            ev.GameSet(fixture, inputs.game_id())
            for fixture in _to_play(tournament)
            if not tournament.leg(fixture).game
        ]
    )


def unwanted_games(tournament: Tournament) -> list[str]:
    """Those held up, or whose place a ruling, a real table or a new pairing has taken. The host aborts them."""
    wanted = {
        match.leg(leg).game
        for number, table, match in tournament.pending()
        if not held_up(tournament, number, table)
        for leg in open_legs(tournament, match)
    }
    return [game for game in tournament.running if game not in wanted]


def ending_of(table: Table) -> ev.GameEnded:
    outcome, (first, second) = table.outcome, (side[0] for side in table.game.sides)
    assert outcome is not None
    scores = outcome.scores[first], outcome.scores[second]
    winner = 0 if first in outcome.winners else 1 if second in outcome.winners else None
    result = None if outcome.cause == "aborted" else won_by(winner, _CAUSES.get(outcome.cause, "played"), scores)
    return ev.GameEnded(table.id, table.head, result, scores)


def _commitments(tournament: Tournament, inputs: HostInputs) -> list[ev.TournamentEvent]:
    """As the field grows, so that every board is committed to before the entropy that is mixed into it."""
    plan, made = tournament.plan, len(tournament.commitments)
    if plan.system != "duplicate" or tournament.seeds or not tournament.entrants:
        return []
    needed = plan.length(max(len(tournament.entrants), plan.fewest_entrants)) * plan.boards
    return [ev.BoardsCommitted(tuple(map(inputs.commitment, range(made, needed))))] if needed > made else []


def _reseatings(tournament: Tournament) -> Iterator[ev.Reseated]:
    if tournament.plan.system != "knockout":
        return
    for number, each in enumerate(tournament.rounds[1:], 2):
        feeders = tournament.rounds[number - 2].pending
        for table, (match, sides) in enumerate(zip(each.matches, scheduled(tournament, number)[0], strict=True), 1):
            changed = sides != match.sides and feeders.isdisjoint((2 * table - 1, 2 * table))
            if changed and not _played_on(tournament, number, table):
                yield ev.Reseated(number, table, sides)


def _played_on(tournament: Tournament, number: int, table: int) -> bool:
    """Whether a knockout match has begun or, after a bye or a forfeit, one that it leads to."""
    return any(each.matches[(table - 1) >> ahead].begun for ahead, each in enumerate(tournament.rounds[number - 1 :]))


def _defaults(tournament: Tournament) -> Iterator[ev.Defaulted]:
    for number, table, match in tournament.pending():
        if not any(tournament.entrant(side).withdrawn for side in match.sides if side):
            continue
        fixture = Fixture(number, table, open_legs(tournament, match)[0])
        if not tournament.leg(fixture).begun:
            staying = [
                side for side, e in enumerate(sides_of(tournament, fixture)) if not tournament.entrant(e).withdrawn
            ]
            yield ev.Defaulted(fixture, won_by(staying[0] if staying else None, "forfeit"))


def _openings(tournament: Tournament, inputs: HostInputs) -> Iterator[ev.BoardOpened]:
    """A board is opened only once no game on it runs, not even one that is about to be aborted."""
    if tournament.plan.system != "duplicate" or not tournament.rounds:
        return
    number, last, boards = len(tournament.rounds), tournament.rounds[-1], tournament.plan.boards
    running = {tournament.games[game].fixture.leg for game in tournament.running}
    for board in range(1, boards + 1):
        if (
            board not in last.secrets
            and board not in running
            and all(match.leg(board).result for match in last.matches)
        ):
            yield ev.BoardOpened(number, board, inputs.secret(board_index(tournament, number, board)))


def _to_play(tournament: Tournament) -> Iterator[Fixture]:
    """Each online table's next game. Nobody has two at once, so a replay waits for the game that is on."""
    busy = {side for game in tournament.running for side in tournament.games[game].sides}
    for number, table, match in tournament.pending():
        if not match.real and busy.isdisjoint(match.sides) and not held_up(tournament, number, table):
            busy.update(filter(None, match.sides))
            yield Fixture(number, table, open_legs(tournament, match)[0])
