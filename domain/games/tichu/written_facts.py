"""The fact table of Tichu hands that were written down at a real table."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple

from ...rules.facts import TableSeat
from ...rules.hands import Hand
from ...rules.options import Options
from .facts import Number
from .seats import side
from .written_hands import house_rules, written


class WrittenHandFact(TableSeat, frozen=True):
    """Tichu: one seat in one hand that was written down at a real table. No hand is both here and in `hands`."""

    table = "written_hands"
    chapter: Number
    call: Annotated[str | None, Meta(description="`grand`, `tichu` or null.")]
    won: Annotated[bool | None, Meta(description="Whether the call was won. Null with no call.")]
    grand_allowed: Annotated[bool, Meta(description="False with `grand=no`.")]
    points: Annotated[int, Meta(description="What the hand gave its side, calls included.")]
    opposing_points: Annotated[int, Meta(description="What the hand gave the other side.")]
    double_win: Annotated[bool, Meta(description="Whether its side went out first and second.")]


def written_rows(at: TableSeat, options: Options, hands: Sequence[Hand]) -> Iterator[WrittenHandFact]:
    own, (grand_allowed, _) = side(at.seat), house_rules(options)
    for number, hand in enumerate(hands, 1):
        call = next((each for each in written(hand).calls if each.seat == at.seat), None)
        yield WrittenHandFact(
            *astuple(at),
            chapter=number,
            call=call.bid if call else None,
            won=call.made if call else None,
            grand_allowed=grand_allowed,
            points=hand.scores[own],
            opposing_points=hand.scores[1 - own],
            double_win=hand.double_win == own,
        )
