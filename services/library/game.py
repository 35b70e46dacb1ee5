"""A game as an immutable value."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from ...domain.rules.refusal import Refusal
from ...domain.rules.transcript import Lineup
from ...domain.rules.words import worded
from ...domain.study.why import Judgement, why
from ...domain.table import referee
from ...domain.table.evolve import decoder_for, evolve, fold
from ...domain.table.game_log import names_at
from ...domain.table.history import game_entry
from ...domain.table.step_writer import StepWriter
from ...domain.table.table import Table
from ...domain.table.terms import Kept
from ...domain.table.views import plain_view
from ..files.lookups import check_step
from .errors import IllegalMove, builtin_errors


class Decision(NamedTuple):
    """A move that a seat made, with what it knew and what it could have done.

    `result` is the final score of the seat's side minus that of the other side, or None if the game is unfinished.
    """

    view: dict[str, Any]
    legal: list[str]
    move: str
    result: int | None


class Origin(NamedTuple):
    """What all positions of one game share: the table after step 0, the source of later draws, and the names."""

    table: Table
    chance: Kept
    lineups: Sequence[Lineup] = ()


class Game:
    """A game after some step. It never changes: `play` and `at` return another.

    Get one from `new_game`, `read` or `determinize`. Seats are numbered from 0, and a move is text in the game's
    notation.
    """

    __slots__ = ("_lines", "_origin", "_table")

    def __init__(self, origin: Origin, lines: tuple[bytes, ...], table: Table) -> None:
        self._origin, self._lines, self._table = origin, lines, table

    @property
    def kind(self) -> str:
        """Which game this is, as `new_game` names it."""
        return self._table.game.id

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each seat's player, or else of the seat."""
        return tuple(names_at(self._table.game, self._origin.lineups, self._table.version))

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that the game waits for. Another seat may have a move too, such as a bomb."""
        return self._table.awaited

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score so far. Partners have the same."""
        return self._table.scores

    @property
    def finished(self) -> bool:
        return self._table.outcome is not None

    @property
    def steps(self) -> list[dict[str, Any]]:
        """The log so far, as plain data with every card face up. A step's index is its number."""
        return [json.decode(line) for line in self._lines]

    def view(self, seat: int | None) -> dict[str, Any]:
        """Returns all that the seat knows, as the API serves it. None is a spectator."""
        if seat is not None:
            self._check(seat)
        return plain_view(self._table.game.view(self._table.state, seat))

    def legal(self, seat: int, *, complete: bool = False) -> list[str]:
        """Returns the seat's moves. Where very many are alike it gives only a few of them, unless `complete` is set."""
        self._check(seat)
        return self._table.legal(seat, complete=complete)

    def why(self, seat: int, move: str) -> Judgement:
        """Says whether the move would be `legal` now, the `reason`, and which `moves` the seat has."""
        self._check(seat)
        return why(self._table, seat, move, self.names)

    def play(self, seat: int, move: str) -> "Game":
        """Returns the game after the move, and after the draws that follow it. Raises `IllegalMove`."""
        self._check(seat)
        table = self._table
        entry = referee.move(table, seat, move)
        if isinstance(entry, Refusal):
            raise IllegalMove(worded(entry.reason, self.names))
        if table.setup.kept is not self._origin.chance:
            table = replace(table, setup=replace(table.setup, kept=self._origin.chance))
        writer = StepWriter(table, None, table.time, lambda: None)
        writer.enter(entry)
        return Game(self._origin, self._lines + tuple(link.line for link in writer.links), writer.table)

    def at(self, step: int) -> "Game":
        """Returns the game as it was after this step. Steps are numbered as in `decklog replay`."""
        with builtin_errors():
            check_step(self._table, step)
        return Game(self._origin, self._lines[: step + 1], fold(self._lines[1 : step + 1], self._origin.table))

    def decisions(self, seat: int | None = None, *, complete: bool = False) -> Iterator[Decision]:
        """Yields each move of this seat, or of all, as (view, legal, move, result). `legal` always has the move.

        A move that a clock made for a player is left out, and so is resigning.
        """
        if seat is not None:
            self._check(seat)
        table, rules = self._origin.table, self._table.game
        for step in map(decoder_for(rules).decode, self._lines[1:]):
            by_choice = game_entry(step).events == list(step.events)
            if by_choice and step.move and step.by is not None and seat in (None, step.by):
                legal = table.legal(step.by, complete=complete)
                view = plain_view(rules.view(table.state, step.by))
                yield Decision(view, list(dict.fromkeys([*legal, step.move])), step.move, self._result(step.by))
            table = evolve(table, step, "")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self._table.head, self._origin) == (other._table.head, other._origin)

    def __hash__(self) -> int:
        return hash(self._table.head)

    def __repr__(self) -> str:
        status = "finished" if self.finished else f"awaited {self.awaited}"
        return f"<Game {self.kind} at step {self._table.version}, scores {self.scores}, {status}>"

    def __str__(self) -> str:
        from ..rendering.text.registry import draw_table

        return "\n".join(line.plain for line in draw_table(self._table, "all", self.names))

    def _repr_html_(self) -> str:
        """Draws the table in a notebook, with every card face up."""
        from ..rendering.text.html import as_html
        from ..rendering.text.registry import draw_table

        return as_html(draw_table(self._table, "all", self.names))

    def _result(self, seat: int) -> int | None:
        if not self.finished:
            return None
        rival = next(side[0] for side in self._table.game.sides if seat not in side)
        return self.scores[seat] - self.scores[rival]

    def _check(self, seat: int) -> None:
        if refusal := referee.no_such_seat(self._table.game, seat):
            raise ValueError(refusal.reason)
