"""Checkpoints of a ledger, and proofs that an entry is in one (C2SP tlog-checkpoint and tlog-proof)."""

import re
from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from .merkle import EMPTY_ROOT, is_included, leaf_hash
from .notes import BadNote, Verifier, from_base64, to_base64

_DECIMAL = "0|[1-9][0-9]{0,19}"
_PROOF_HEADER = "c2sp.org/tlog-proof@v1"
_CHECKPOINT = re.compile(rf"([^\n]+)\n({_DECIMAL})\n([^\n]+)\n(?:[^\n]+\n)*")
_PROOF = re.compile(rf"{re.escape(_PROOF_HEADER)}\n(?:extra ([^\n]*)\n)?index ({_DECIMAL})\n((?:[^\n]+\n){{0,64}})\n")


class Checkpoint(Struct, frozen=True):
    """The size and the Merkle root of a ledger at one moment. The ledger is a host's append-only list of seals."""

    origin: str
    size: int
    root: bytes

    @property
    def text(self) -> str:
        return f"{self.origin}\n{self.size}\n{to_base64(self.root)}\n"

    @classmethod
    def open(cls, note: str, key: Verifier, origin: str | None = None) -> Self:
        """Verifies a signed checkpoint and parses it. `origin` defaults to the key's name, as in our ledgers."""
        found = _CHECKPOINT.fullmatch(key.open(note))
        if not found:
            raise BadNote("it is not a checkpoint")
        if found[1] != (origin or key.name):
            raise BadNote("it is a checkpoint of another ledger")
        return cls(found[1], int(found[2]), read_hash(found[3]))


def read_hash(text: str) -> bytes:
    if len(data := from_base64(text)) != len(EMPTY_ROOT):
        raise BadNote("a hash has the wrong length")
    return data


def write_proof(index: int, hashes: Sequence[bytes], checkpoint: str, extra: bytes = b"") -> str:
    start = [_PROOF_HEADER, f"extra {to_base64(extra)}"] if extra else [_PROOF_HEADER]
    return "\n".join([*start, f"index {index}", *map(to_base64, hashes), "", checkpoint])


def extra_of(proof: str) -> bytes:
    """Returns the data that travels with a proof. The proof does not vouch for it."""
    found = _PROOF.match(proof)
    return from_base64(found[1] or "") if found else b""


def open_proof(proof: str, entry: bytes, key: Verifier, origin: str | None = None) -> tuple[int, Checkpoint]:
    """Verifies that the entry is in a ledger. Returns its index, and the checkpoint that includes it."""
    found = _PROOF.match(proof)
    if not found:
        raise BadNote("it is not a tlog-proof")
    from_base64(found[1] or "")
    index, hashes = int(found[2]), [read_hash(line) for line in found[3].split("\n")[:-1]]
    checkpoint = Checkpoint.open(proof[found.end() :], key, origin)
    if not is_included(index, checkpoint.size, leaf_hash(entry), hashes, checkpoint.root):
        raise BadNote("the entry is not in the tree")
    return index, checkpoint
