"""What the facts of a game are made from. It comes from the game's log or, for a written game, from its transcript."""

from collections.abc import Sequence
from typing import Any, Self

from msgspec import Struct

from ..rules.facts import Transition
from ..rules.game import AnyGame, Outcome
from ..rules.options import Options
from ..rules.transcript import Transcript
from ..table.history import History
from ..table.step_writer import scripted_id


class Replay(Struct, frozen=True):
    """A game's moves and draws, with the states between them. `times` has an item for each step of its log."""

    id: str
    game: AnyGame
    options: Options
    start: Any
    transitions: Sequence[Transition]
    outcome: Outcome | None
    times: Sequence[int | None]
    began: int | None = None
    tournament: str | None = None

    @classmethod
    def of_history(cls, history: History) -> Self:
        table, tables = history.table, history.tables
        transitions = [
            Transition(n, entry.by, entry.move, entry.events, tables[n - 1].state, tables[n].state)
            for n, entry in history.played()
        ]
        return cls(
            table.id,
            history.game,
            table.setup.options,
            tables[0].state,
            transitions,
            table.outcome,
            times=[step.time for step in history.steps],
            began=next((each.time for each in tables if each.started), None),
            tournament=table.setup.terms.tournament,
        )

    @classmethod
    def of_transcript(cls, transcript: Transcript) -> Self:
        """Gives the same as the history of the log that `transcribe` writes, without the cost of that log."""
        game, entries, states = transcript.game, transcript.entries, transcript.states
        options = dict(sorted(transcript.options.items()))  # As in a log.
        transitions = [
            Transition(n, entry.by, entry.move, entry.events, states[n - 1], states[n])
            for n, entry in enumerate(entries, 1)
        ]
        outcome = game.outcome(transcript.state)
        steps = len(states) + (outcome is not None)  # A decided game has one more step, which closes its log.
        return cls(scripted_id(game, options, entries), game, options, states[0], transitions, outcome, [None] * steps)
