"""What analytics need of a game: its log as flat rows, and the questions that are built in."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct


class Fact(Struct, frozen=True, gc=False):
    """A row of `table`. The class's docstring says what a row is, and `Meta(description=…)` what a column holds.

    Fields are int, float, bool, str, tuples of one of those, or None. `game` is the game's id.
    """

    table: ClassVar[str]
    game: Annotated[str, Meta(description="The game's id.")]
    step: Annotated[int, Meta(description="The step of the game's log that the row is about.")]


class Moment(Struct, frozen=True, gc=False):
    """One move or draw of a game, with the game's own events, and its state before and after."""

    step: int
    by: int | None
    move: str | None
    events: Sequence[Any]
    before: Any
    after: Any


class Statistic(Struct, frozen=True):
    """`sql` gives one row for each observation: its labels, in the order to show them, and last a column `value`.

    A `rate`'s values are true or false, and a `mean`'s are numbers; the runner groups by the labels, and adds each
    sample size and interval. It reads the fact tables, joined to one of two views that hold the user's filters:
    `chosen_games(game, kind)`, or `chosen_seats(game, kind, seat, chapter)` where a filter by player counts that
    player alone. It has at least one label.
    """

    name: str
    title: str
    measure: Literal["rate", "mean"]
    sql: str


class Analysis(Struct, frozen=True):
    """A game's package may have one as `analysis.ANALYSIS`. `rows` takes a game's id and its moments."""

    facts: tuple[type[Fact], ...] = ()
    rows: Callable[[str, Sequence[Moment]], Iterable[Fact]] = lambda game, moments: ()
    statistics: tuple[Statistic, ...] = ()
