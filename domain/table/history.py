"""A game's whole log with the table after each step, for replay, fork and diff."""

from collections.abc import Sequence
from typing import Any

from ..log.canonical import digest
from ..log.chance import commit, sample
from ..log.step import Step
from ..rules.transcript import Entry
from .events import TABLE_EVENTS, Forked, Revealed
from .evolve import decoder_for, evolve, game_of
from .table import Table
from .terms import Kept, Terms


class History:
    """Decodes trusted lines, and keeps the table after each. `secret` is one that no step has revealed yet."""

    def __init__(self, lines: Sequence[bytes], secret: str | None = None) -> None:
        self.lines = lines
        self.game = game_of(lines[0])
        self.steps = list(map(decoder_for(self.game).decode, lines))
        self.tables: list[Table] = []
        table = None
        for step, line in zip(self.steps, lines, strict=True):
            table = evolve(table, step, digest(line))
            self.tables.append(table)
        self._secrets = secrets_in(self.steps, secret)

    @property
    def table(self) -> Table:
        return self.tables[-1]

    def secret_at(self, n: int) -> str | None:
        return self._secrets.get(self.tables[n].setup.commitment or "")

    def played(self) -> list[tuple[int, Entry]]:
        """Returns the game's own moves and draws with their step numbers, leaving out the table's events."""
        entries = [(step.n, game_entry(step)) for step in self.steps]
        return [(n, entry) for n, entry in entries if entry.events]

    def fork(self, at: int, fork_id: str, secret: str, terms: Terms, *, keep_draws: bool, study: bool) -> Forked:
        """Makes the event that follows step `at` in a fork. With `keep_draws`, it gets this game's later draws."""
        kept = self.chance_after(at) if keep_draws else None
        return Forked(fork_id, self.tables[at].id, commit(secret), study, terms, self.secret_at(at), kept)

    def chance_after(self, at: int) -> Kept:
        """Returns what gives the draws that this game had after step `at`."""
        last = self.table
        seed = last.seed(self.secret_at(last.version))
        script = dict(last.setup.kept.script) if last.setup.kept else {}
        for n, entry in self.played():
            if n > at and entry.by is None and (draw := self.game.due(self.tables[n - 1].state)):
                picks = self.game.picked(entry.events)
                before = self.tables[n - 1].state
                if seed is None or list(self.game.draw(before, sample(seed, draw))) != list(entry.events):
                    script[draw.purpose] = picks
        return Kept(script, seed)


def game_entry(step: Step[Any]) -> Entry:
    return Entry(step.by, step.move, [event for event in step.events if type(event) not in TABLE_EVENTS])


def secrets_in(steps: Sequence[Step[Any]], unrevealed: str | None) -> dict[str, str]:
    """Returns the secrets that the steps reveal, and the `unrevealed` one, keyed by their commitments."""
    firsts = [step.events[0] for step in steps if step.by is None and step.events]
    secrets = [unrevealed, *(event.secret for event in firsts if type(event) in (Forked, Revealed))]
    return {commit(secret): secret for secret in secrets if secret is not None}
