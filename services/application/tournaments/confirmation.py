"""Holds back a command that would destroy a game or a result, until its caller has heard of that."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ....domain.tournaments.consequences import consequences
from ...problems import Problem
from ..streams import StoredTournament
from ..unit_of_work import UnitOfWork
from .labels import names

T = TypeVar("T")


class Unconfirmed(Problem):
    """A command was not stored, because of its `consequences`. The detail has one on each line."""

    def __init__(self, consequences: Sequence[str]) -> None:
        super().__init__("unconfirmed", "\n".join(consequences))
        self.consequences = consequences


def if_harmless(uow: UnitOfWork, command: Callable[[UnitOfWork], T]) -> T:
    """Runs any command, and discards it if a tournament would lose something by it."""
    answer = command(uow)
    lost = [
        told
        for append in list(uow.changes.appends.values())
        if isinstance(append.after, StoredTournament) and append.before
        for told in consequences(append.before.state, append.after.state, names(uow, append.after.state))
    ]
    if lost:
        raise Unconfirmed(lost)
    return answer
