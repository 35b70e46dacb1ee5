"""The fact tables and statistics of Tichu Booster: those of Tichu, and those about boosters."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ...rules.facts import Fact, Statistic, Transition
from ..tichu.analysis import ANALYSIS as TICHU
from .events import BoosterDrafted, BoosterPlayed


class BoosterUse(Fact, frozen=True):
    """Tichu Booster: a booster that a seat was offered, drafted or played.

    Each pick of a draft has an `offered` row for every different booster on display, and one `drafted` row.
    """

    table = "boosters"
    chapter: Annotated[int, Meta(description="The hand, from 1. A draft after a hand belongs to that hand.")]
    seat: Annotated[int, Meta(description="The seat that drafted or played.")]
    booster: Annotated[str, Meta(description="Its name, as in `rainbow`.")]
    action: Annotated[str, Meta(description="`offered`, `drafted` or `played`.")]


def _rows(game: str, transitions: Sequence[Transition]) -> Iterator[Fact]:
    yield from TICHU.rows(game, transitions)
    for transition in transitions:
        for event in transition.events:
            if isinstance(event, BoosterDrafted | BoosterPlayed):
                at = game, transition.step, transition.before.tichu.number, event.seat
                if isinstance(event, BoosterPlayed):
                    yield BoosterUse(*at, event.booster, "played")
                else:
                    yield from (BoosterUse(*at, name, "offered") for name in sorted(set(transition.before.display)))
                    yield BoosterUse(*at, event.booster, "drafted")


_STATISTICS = (
    Statistic(
        "booster-drafts",
        "How often a booster is drafted when there is another to choose",
        "rate",
        """SELECT booster, bool_or(action = 'drafted') AS value
        FROM boosters SEMI JOIN chosen_seats USING (game, seat, chapter)
        WHERE action <> 'played' GROUP BY game, step, booster
        QUALIFY count(*) OVER (PARTITION BY game, step) > 1""",
    ),
    Statistic(
        "booster-worth",
        "A side's margin in the hands in which it plays a booster",
        "mean",
        """SELECT booster, any_value(points - opposing_points) AS value
        FROM boosters JOIN hands USING (game, seat, chapter) SEMI JOIN chosen_seats USING (game, seat, chapter)
        WHERE action = 'played' GROUP BY game, chapter, seat % 2, booster""",
    ),
)

ANALYSIS = replace(TICHU, facts=(*TICHU.facts, BoosterUse), rows=_rows, statistics=(*TICHU.statistics, *_STATISTICS))
