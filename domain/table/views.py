"""Shows steps and tables to a viewer, without what that viewer may not see."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import UNSET, json

from ..log.step import Step
from ..rules.event import redact
from ..rules.words import worded
from .table import Table

Viewer = int | Literal["all"] | None
"""A seat, a spectator (None), or somebody who may see every card."""


def seen(step: Step[Any], viewer: Viewer) -> Step[Any]:
    """Returns the step without the move, its signature, the salt and the fields that the viewer may not see."""
    if viewer == "all":
        return step
    # Another seat could try every possible move against a signature.
    move, signed = (step.move, step.signed) if viewer is not None and step.by == viewer else (None, UNSET)
    events = [redact(event, viewer) for event in step.events]
    return Step(step.n, step.prev, step.time, step.by, move, events, None, signed)


def knows_more(step: Step[Any], viewer: Viewer) -> bool:
    """Returns whether the viewer may see more of this step than a spectator."""
    own = (event.private and getattr(event, "seat") == viewer for event in step.events)  # noqa: B009
    return viewer is not None and (viewer in ("all", step.by) or any(own))


def told(step: Step[Any], names: Sequence[str]) -> str:
    """Describes the step in sentences. It hides nothing, so pass the step through `seen` first."""
    return worded(" ".join(filter(None, [event.tell() for event in step.events])), names)


def view_of(table: Table, viewer: Viewer) -> Any:
    game = table.setup.game
    return game.open_view(table.state) if viewer == "all" else game.view(table.state, viewer)


def plain_view(view: object) -> dict[str, Any]:
    """Returns a view as the API serves it, in dictionaries and lists."""
    return json.decode(json.encode(view))
