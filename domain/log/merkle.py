"""The Merkle tree of RFC 6962, section 2.1: roots and proofs from stored subtrees, and the checks of those proofs."""

from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256

Subtrees = Callable[[int, int], bytes]
"""Looks up a stored hash by level and index. It covers leaves `index << level` up to `(index + 1) << level`."""

EMPTY_ROOT = sha256().digest()


def leaf_hash(entry: bytes) -> bytes:
    return sha256(b"\x00" + entry).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()


def completed_by(subtrees: Subtrees, index: int, entry: bytes) -> Iterator[tuple[int, int, bytes]]:
    """Yields the (level, index, hash) of each subtree that a new leaf completes. There are two on average."""
    level, node = 0, leaf_hash(entry)
    yield level, index, node
    while index & 1:
        node = node_hash(subtrees(level, index - 1), node)
        level, index = level + 1, index >> 1
        yield level, index, node


def root(subtrees: Subtrees, size: int) -> bytes:
    return _range_hash(subtrees, 0, size) if size else EMPTY_ROOT


def prove_inclusion(subtrees: Subtrees, index: int, size: int) -> list[bytes]:
    proof, low, high = [], 0, size
    while high - low > 1:
        middle = _split(low, high)
        proof.append(_range_hash(subtrees, middle, high) if index < middle else _range_hash(subtrees, low, middle))
        low, high = (low, middle) if index < middle else (middle, high)
    return proof[::-1]


def prove_consistency(subtrees: Subtrees, old: int, new: int) -> list[bytes]:
    """Returns the proof that the tree of size `new` extends that of size `old`, for 0 < old <= new."""
    proof, low, high = [], 0, new
    while high != old:
        middle = _split(low, high)
        proof.append(_range_hash(subtrees, middle, high) if old <= middle else _range_hash(subtrees, low, middle))
        low, high = (low, middle) if old <= middle else (middle, high)
    if low:
        proof.append(_range_hash(subtrees, low, high))
    return proof[::-1]


def is_included(index: int, size: int, leaf: bytes, proof: Sequence[bytes], tree: bytes) -> bool:
    if not 0 <= index < size or len(leaf) != len(EMPTY_ROOT):
        return False
    sides = list(_sibling_sides(index, size - 1))
    for on_left, sibling in zip(sides, proof, strict=False):
        leaf = node_hash(sibling, leaf) if on_left else node_hash(leaf, sibling)
    return len(sides) == len(proof) and leaf == tree


def is_consistent(old: int, new: int, old_tree: bytes, new_tree: bytes, proof: Sequence[bytes]) -> bool:
    if not 0 < old <= new:
        return False
    if old == new or not proof:
        return old == new and not proof and old_tree == new_tree
    first, *rest = [old_tree, *proof] if old.bit_count() == 1 else proof
    position, last = old - 1, new - 1
    while position & 1:
        position, last = position >> 1, last >> 1
    sides, before, after = list(_sibling_sides(position, last)), first, first
    for on_left, sibling in zip(sides, rest, strict=False):
        before = node_hash(sibling, before) if on_left else before
        after = node_hash(sibling, after) if on_left else node_hash(after, sibling)
    return len(sides) == len(rest) and (before, after) == (old_tree, new_tree)


def _sibling_sides(position: int, last: int) -> Iterator[bool]:
    """Yields whether each sibling on the path to the root is on the left. A node without a sibling is skipped."""
    while last:
        if position & 1 or position < last:
            yield bool(position & 1)
        position, last = position >> 1, last >> 1


def _split(low: int, high: int) -> int:
    return low + (1 << (high - low - 1).bit_length() - 1)


def _range_hash(subtrees: Subtrees, low: int, high: int) -> bytes:
    if (high - low).bit_count() == 1:
        level = (high - low).bit_length() - 1
        return subtrees(level, low >> level)
    middle = _split(low, high)
    return node_hash(_range_hash(subtrees, low, middle), _range_hash(subtrees, middle, high))
