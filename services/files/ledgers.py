"""Verifies a ledger without trusting it, for the host's own audit and for `ledger watch`."""

from collections.abc import Iterable

from ...domain.log import merkle
from ...domain.log.notes import BadNote, Verifier
from ...domain.log.statements import Restored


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


def read_notice(note: str, key: Verifier) -> Restored | None:
    """Parses a notice of a restore. Returns None if the note is something else, or this key did not sign it."""
    try:
        return Restored.parse(key.open(note))
    except BadNote:
        return None


def tell_restores(notes: Iterable[str], key: Verifier) -> list[str]:
    return [notice.tell() for note in notes if (notice := read_notice(note, key))]
