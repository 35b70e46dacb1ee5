"""Forking a game: its steps up to some point, then a table of its own."""

from collections.abc import Sequence

from ...domain.log.step import by_host
from ...domain.rules.transcript import Lineup
from ...domain.table.history import History
from ...domain.table.logbook import Logbook
from ...domain.table.scribe import Scribe
from ...domain.table.table import Table
from ...domain.table.terms import Terms
from ..offline.lookups import check_step
from ..problems import Problem
from .hosted import Hosted
from .names import sittings
from .play import NO_TERMS, new_id, new_secret
from .work import Work, salt


def fork(
    work: Work,
    parent: Logbook,
    at: int,
    *,
    keep: bool,
    study: bool = True,
    terms: Terms = NO_TERMS,
    fork_id: str | None = None,
) -> Table:
    """The parent need not be in the store, and is left untouched."""
    check_step(parent.table, at)
    history, secret = History(parent.lines, parent.secret), new_secret()
    if history.tables[at].setup.commitment and history.secret_at(at) is None:
        raise Problem("conflict", "The record never reveals its secret, so a fork of it could not be audited.")
    scribe = Scribe(history.tables[at], secret, work.now, salt)
    scribe.enter(by_host(history.fork(at, fork_id or new_id(), secret, terms, keep=keep, study=study)))
    lines = [*parent.lines[: at + 1], *(link.line for link in scribe.links)]
    inherited = [lineup for lineup in _lineups(work, parent) if lineup.step <= at]
    work.open(Hosted(scribe.table, secret, imported=False), lines, inherited)
    return scribe.table


def _lineups(work: Work, parent: Logbook) -> Sequence[Lineup]:
    """By player where the parent is ours, so that erasing a name reaches its forks too."""
    table = parent.table
    hosted = work.find(table.id)
    if hosted and hosted.table.head == table.head:
        return sittings(work, table.id, table.setup.step, table.players)
    return parent.lineups
