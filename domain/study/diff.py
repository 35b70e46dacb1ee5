"""Finds the first difference between two games, and how each ended."""

from msgspec import Struct

from ..rules.transcript import Entry
from ..table.game_log import GameLog
from ..table.history import History
from ..table.views import told


class Branch(Struct, frozen=True):
    """One of two compared games. `step` is its first move or draw that the other lacks, if it has one."""

    id: str
    step: int | None
    told: str | None
    finished: bool
    scores: tuple[int, ...]
    winners: tuple[int, ...]


class Difference(Struct, frozen=True):
    """The comparison of two games. `shared` counts their common moves and draws; players and times are ignored."""

    same: bool
    shared: int
    same_rules: bool
    games: tuple[Branch, Branch]


def diff(first: GameLog, second: GameLog) -> Difference:
    histories = History(first.lines), History(second.lines)
    left, right = (history.played() for history in histories)
    setups = first.table.setup, second.table.setup
    same_rules = (setups[0].game, setups[0].options) == (setups[1].game, setups[1].options)
    parted = (i for i, ((_, a), (_, b)) in enumerate(zip(left, right, strict=False)) if a != b)
    shared = next(parted, min(len(left), len(right)))
    branches = _branch(first, histories[0], left[shared:]), _branch(second, histories[1], right[shared:])
    same = same_rules and shared == len(left) == len(right) and first.table.outcome == second.table.outcome
    return Difference(same, shared, same_rules, branches)


def _branch(game_log: GameLog, history: History, rest: list[tuple[int, Entry]]) -> Branch:
    n, table = rest[0][0] if rest else None, game_log.table
    sentence = None if n is None else told(history.steps[n], game_log.names(n))
    winners = table.outcome.winners if table.outcome else ()
    return Branch(table.id, n, sentence, table.outcome is not None, table.scores, winners)
