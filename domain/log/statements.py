"""The statements that are signed. Each is text: its kind on one line, then a line `name value` for each field."""

from typing import ClassVar, Literal, Protocol, Self

from msgspec import Struct, ValidationError, convert, structs

from .canonical import Hash, Natural
from .notes import BadNote
from .step import Id, Tip


class Statement(Struct, frozen=True, forbid_unknown_fields=True):
    kind: ClassVar[str]

    @property
    def text(self) -> str:
        fields = structs.asdict(self).items()
        return self.kind + "\n" + "".join([f"{name} {value}\n" for name, value in fields if value is not None])

    @classmethod
    def parse(cls, text: str) -> Self:
        fields = {name: value for name, _, value in (line.partition(" ") for line in text.split("\n")[1:-1])}
        try:
            statement = convert(fields, cls, strict=False)
        except ValidationError:
            statement = None
        if statement is None or statement.text != text:
            raise BadNote(f"it is not a '{cls.kind}'")
        return statement


class Seal(Statement, frozen=True):
    """States how many steps a log has, and the hash of its last step."""

    kind = "decklog seal v1"
    id: Id
    steps: Natural
    hash: Hash


class Names(Statement, frozen=True):
    """States that `names` is the hash of the players' names for the log that ends in `hash`."""

    kind = "decklog names v1"
    id: Id
    hash: Hash
    names: Hash


class Receipt(Statement, frozen=True):
    """States that step `n` of a log has this hash.

    A player cannot recompute the hash, because it is salted. So the receipt also repeats what that player put into the
    step. `entropy` and `name` are JSON, since they may hold any character.
    """

    kind = "decklog receipt v1"
    id: Id
    n: Natural
    hash: Hash
    seat: int | None = None
    move: str | None = None
    commitment: Hash | None = None
    entropy: str | None = None
    name: str | None = None
    key: str | None = None


class SignedMove(Statement, frozen=True):
    """What a player signs to make a move. `seen` is the number and the hash of the last step that they had seen."""

    kind = "decklog move v1"
    id: Id
    seat: int
    seen: str
    move: str


class SignedKey(Statement, frozen=True):
    """What a seat's old key signs to hand the seat over to a new one."""

    kind = "decklog key v1"
    id: Id
    seat: int
    seen: str
    key: str


class Restored(Statement, frozen=True):
    """States that on `date` the host restored a backup, and so lost everything that it had signed since.

    `steps`, `size` and `root` describe the backup and its ledger. The last two fields are set if the replaced store
    could still be read.
    """

    kind = "decklog restore v1"
    date: str
    steps: Natural
    size: Natural
    root: str
    lost_steps: Natural | None = None
    lost_entries: Natural | None = None

    def tell(self) -> str:
        lost = "" if self.lost_steps is None else f" {self.lost_steps} steps and {self.lost_entries} seals were lost."
        return f"On {self.date} the host restored a backup whose ledger had {self.size} entries.{lost}"


class Rotated(Statement, frozen=True):
    """States that on `date` the host replaced its key `old` with `new`, when its ledger had `size` entries."""

    kind = "decklog rotation v1"
    date: str
    old: str
    new: str
    reason: Literal["planned", "leaked", "restored"]
    size: Natural

    def tell(self) -> str:
        why = {"planned": "as planned", "leaked": "which had leaked", "restored": "after a restore"}[self.reason]
        old, new = (key.partition("+")[0] for key in (self.old, self.new))
        return f"A notice says that on {self.date} the host replaced its key {old}, {why}, with {new}."


class LogTip(Tip, Protocol):
    @property
    def id(self) -> str: ...


def last_receipt(log: LogTip) -> Receipt:
    """Returns the receipt for a log's last step. Its hash covers all the steps before it."""
    return Receipt(log.id, log.version, log.head)


def seal_of(log: LogTip) -> Seal:
    return Seal(log.id, log.version + 1, log.head)
