"""Verifies a ledger without trusting it, for the host's own audit and for `ledger watch`."""

from collections.abc import Iterable, Sequence

from ...domain.log import merkle
from ...domain.log.checkpoints import Checkpoint
from ...domain.log.notes import BadNote
from ...domain.log.rotations import KeyHistory, read_rotation
from ...domain.log.statements import Restored, Seal
from ...domain.rules.words import quoted


class MerkleTree:
    """Computes a Merkle root as leaves are added. It keeps only the latest subtree of each level."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self.size = 0
        self._latest: dict[int, bytes] = {}
        for entry in entries:
            self.add(entry)

    @property
    def root(self) -> bytes:
        return merkle.root(self._subtree, self.size)

    def add(self, entry: str) -> list[tuple[int, int, bytes]]:
        """Adds a leaf, and returns the (level, index, hash) of each subtree that it completes."""
        completed = list(merkle.completed_by(self._subtree, self.size, entry.encode()))
        self._latest |= {level: value for level, _, value in completed}
        self.size += 1
        return completed

    def _subtree(self, level: int, index: int) -> bytes:
        return self._latest[level]


def matches_root(entries: Sequence[str], checkpoint: Checkpoint) -> bool:
    return len(entries) == checkpoint.size and MerkleTree(entries).root == checkpoint.root


def log_of(entry: str) -> str:
    """Returns the id in a leaf, or the leaf itself in quotes if it is no seal."""
    try:
        return Seal.parse(entry).id
    except BadNote:
        return quoted(entry)


def read_notice(note: str, keys: KeyHistory) -> Restored | None:
    """Parses a notice of a restore. Returns None if the note is something else, or none of these keys signed it."""
    try:
        return Restored.parse(keys.open(note))
    except BadNote:
        return None


def tell_notices(notes: Iterable[str], keys: KeyHistory) -> list[str]:
    """Tells of the restores that these keys signed, and of every new key that is claimed."""
    return [notice.tell() for note in notes if (notice := read_notice(note, keys) or read_rotation(note))]
