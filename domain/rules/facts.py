"""The types in which a game describes its analytics: fact tables, and built-in statistics over them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from .hands import Hand
from .options import Options


class Fact(Struct, frozen=True, gc=False):
    """The base class of a row in the analytics table named `table`.

    A subclass's docstring and each `Meta(description=…)` are shown to users, as the descriptions of the table and its
    columns. Fields are int, float, bool, str, tuples of one of those, or None.
    """

    table: ClassVar[str]
    game: Annotated[str, Meta(description="The game's id.")]
    step: Annotated[int, Meta(description="The step of the game's log that the row is about.")]


class TournamentFact(Struct, frozen=True, gc=False):
    """The base class of a row that comes from a tournament's log. It is described as a `Fact` is."""

    table: ClassVar[str]
    tournament: Annotated[str, Meta(description="The tournament's id. An amendment does not change it.")]


class TableSeat(TournamentFact, frozen=True):
    """The columns that identify a seat in one game of a tournament, and its player."""

    round: Annotated[int, Meta(description="The tournament's round, from 1.")]
    table_number: Annotated[int, Meta(description="The table, from 1.")]
    leg: Annotated[int, Meta(description="The game of the match, or the duplicate board, from 1.")]
    seat: Annotated[int, Meta(description="The seat, from 0.")]
    player: Annotated[str, Meta(description="Who sat there. See `players`.")]


class Transition(Struct, frozen=True, gc=False):
    """One move or draw of a game, with the game's own events, and its state before and after."""

    step: int
    by: int | None
    move: str | None
    events: Sequence[Any]
    before: Any
    after: Any


class Statistic(Struct, frozen=True):
    """A built-in statistic, defined by an SQL query over the fact tables.

    `sql` gives one row for each observation: one or more labels, in the order to show them, and last a column `value`.
    A `rate`'s values are true or false, and a `mean`'s are numbers. The caller groups by the labels, and adds each
    sample size and interval.

    To apply the user's filters, the query joins one of two views: `chosen_games(game, kind)`, or `chosen_seats(game,
    kind, seat, chapter)`, in which a filter by player keeps only that player's seat. For what was
    written down at real tables, it joins `chosen_written(game, kind, tournament, round, table_number, leg, seat)`.
    """

    name: str
    title: str
    measure: Literal["rate", "mean"]
    sql: str


class Analysis(Struct, frozen=True):
    """A game's own fact tables and statistics. Its package may export one as `analysis.ANALYSIS`.

    `rows` makes the `facts`, given a game's id and its transitions. `written_rows` makes the `written_facts`, given a
    seat at a real table, the game's options and the hands that were written down there.
    """

    facts: tuple[type[Fact], ...] = ()
    rows: Callable[[str, Sequence[Transition]], Iterable[Fact]] = lambda game, transitions: ()
    statistics: tuple[Statistic, ...] = ()
    written_facts: tuple[type[TableSeat], ...] = ()
    written_rows: Callable[[TableSeat, Options, Sequence[Hand]], Iterable[TableSeat]] = lambda seat, options, hands: ()
