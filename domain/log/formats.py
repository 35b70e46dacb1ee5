"""The versions of the log's format. A log is written in the oldest one that can hold it."""

from collections.abc import Iterable

from ..rules.event import Event

NEWEST_FORMAT = 2
"""This decklog reads every format up to this one."""


class SinceFormat2(Event, frozen=True):
    """The base class of the events that format 1 does not have."""

    def format_needed(self) -> int:
        return 2


class Upgraded(Event, frozen=True):
    """Raises a log's format, in a step of its own, just before the first event that needs the new one."""

    public = ("format",)
    format: int

    def format_needed(self) -> int:
        return self.format

    def tell(self) -> str:
        return f"The log goes on in format {self.format}."


def format_for(events: Iterable[Event]) -> int:
    """Returns the oldest format that can hold these events."""
    needed = 1
    for event in events:
        needed = max(needed, event.format_needed())
    return needed


def validate_format(number: int) -> str | None:
    """Says why this decklog cannot read a format, if it cannot."""
    if 1 <= number <= NEWEST_FORMAT:
        return None
    return f"The log has format {number}, and this version reads up to format {NEWEST_FORMAT}: upgrade decklog."
