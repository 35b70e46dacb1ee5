"""A step as somebody may see it."""

from collections.abc import Sequence
from typing import Any, Literal

from ..log.step import Step
from ..rules.event import redact
from ..rules.words import worded
from .table import Table

Viewer = int | Literal["all"] | None
"""A seat, a spectator (None), or somebody who may see every card."""


def seen(step: Step[Any], viewer: Viewer) -> Step[Any]:
    if viewer == "all":
        return step
    move = step.move if viewer is not None and step.by == viewer else None
    return Step(step.n, step.prev, step.time, step.by, move, [redact(event, viewer) for event in step.events], None)


def told(step: Step[Any], names: Sequence[str]) -> str:
    """The step in sentences. Pass it through `seen` first."""
    return worded(" ".join(filter(None, [event.tell() for event in step.events])), names)


def view_of(table: Table, viewer: Viewer) -> Any:
    game = table.setup.game
    return game.open_view(table.state) if viewer == "all" else game.view(table.state, viewer)
