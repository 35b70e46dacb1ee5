"""Steps, which are the units of a log, and the hash chain that joins them."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Generic, Protocol, TypeVar, Union

from msgspec import UNSET, Meta, Struct, UnsetType, json

from ..rules.event import Event
from ..rules.transcript import Entry
from .canonical import Natural, canonical, digest

ID_LENGTH = 32
SALT_LENGTH = 32

Id = Annotated[str, Meta(pattern=rf"^[0-9a-f]{{{ID_LENGTH}}}$", max_length=ID_LENGTH)]
E = TypeVar("E", covariant=True)


class Signed(Struct, frozen=True, forbid_unknown_fields=True):
    """A player's signature on a move: on its `text` as it was sent, and on the last step that they had `seen`."""

    seen: Natural
    text: str
    signature: str


class Step(Struct, Generic[E], frozen=True, gc=False, forbid_unknown_fields=True):
    """One line of a log: an accepted move, a draw or an action of the host, with the events that it caused.

    `prev` is the hash of the step before, and `by` the seat that acted. `salt` keeps a viewer from finding secret
    events by hashing guesses.
    """

    n: Natural
    prev: str | None
    time: Natural | None
    by: int | None
    move: str | None
    events: Sequence[E]
    salt: str | None
    signed: Signed | UnsetType = UNSET


class Link(Struct, frozen=True):
    """A step together with its bytes and their hash. The bytes are stored once and never rewritten."""

    step: Step[Any]
    line: bytes
    hash: str


class Tip(Protocol):
    """The end of a chain: the number and the hash of its last step."""

    @property
    def version(self) -> int: ...
    @property
    def head(self) -> str: ...


def link(tip: Tip | None, entry: Entry, time: int | None, salt: str | None, signed: Signed | None = None) -> Link:
    """Makes the step that follows `tip`, or step 0 if there is no tip."""
    n, prev = (0, None) if tip is None else (tip.version + 1, tip.head)
    step = Step(n, prev, time, entry.by, entry.move, entry.events, salt, signed or UNSET)
    line = canonical(step)
    return Link(step, line, digest(line))


def by_host(*events: Event) -> Entry:
    """Makes an entry for events that no seat caused."""
    return Entry(None, None, events)


@cache
def step_decoder(event_types: tuple[type[Event], ...]) -> json.Decoder[Step[Any]]:
    return json.Decoder(Step[Union[event_types]])  # type: ignore  # noqa: UP007
