"""The base class of events, and the removal of the fields that a viewer may not see."""

from typing import ClassVar, TypeVar

from msgspec import Struct


class Event(Struct, frozen=True, gc=False, tag=True, tag_field="type", forbid_unknown_fields=True):
    """The base class of everything that a log records. Class names and fields are stored, so they never change.

    Each subclass lists its `public` fields, and the `private` ones that only its `seat` sees. Any other field is shown
    to nobody while the game runs. A field that can be withheld has an empty default.
    """

    public: ClassVar[tuple[str, ...]]
    private: ClassVar[tuple[str, ...]] = ()

    def format_needed(self) -> int:
        """Returns the oldest log format that can hold this event, with the fields that it has set."""
        return 1

    def tell(self) -> str:
        """Describes the event in one sentence, with `who` for players. It must read well with fields withheld too."""
        raise NotImplementedError


E = TypeVar("E", bound=Event)


def redact(event: E, seat: int | None) -> E:
    """Returns the event with only the fields that `seat` may see. No seat means a spectator."""
    shown = event.public
    if event.private and seat is not None and getattr(event, "seat") == seat:  # noqa: B009
        shown += event.private
    if len(shown) == len(event.__struct_fields__):
        return event
    return type(event)(**{field: getattr(event, field) for field in shown})
