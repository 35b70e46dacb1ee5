"""A Merkle tree in memory, grown the way that a store grows its ledger."""

from decklog.domain.log import merkle


class Tree:
    """Call it as `merkle.Subtrees`. It counts its `lookups`."""

    def __init__(self, entries=()):
        self.size = self.lookups = 0
        self.subtrees = {}
        for entry in entries:
            self.append(entry)

    def __call__(self, level, index):
        self.lookups += 1
        return self.subtrees[level, index]

    def append(self, entry):
        completed = list(merkle.completed_by(self, self.size, entry))
        self.subtrees |= {(level, index): node for level, index, node in completed}
        self.size += 1
