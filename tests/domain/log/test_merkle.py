"""Every proof in every small tree, against RFC 6962's recursive definitions; and what a large tree costs."""

from functools import cache
from hashlib import sha256
from itertools import combinations, combinations_with_replacement
from random import Random

import pytest

from decklog.domain.log import merkle
from support.trees import Tree

ENTRIES = tuple(b"entry %d" % index for index in range(40))
TREE = Tree(ENTRIES)
SIZES = range(1, len(ENTRIES) + 1)


def halves(entries):
    left = max(2**power for power in range(len(entries)) if 2**power < len(entries))
    return entries[:left], entries[left:]


@cache
def naive_root(entries):
    if len(entries) < 2:
        return sha256(b"\0" + entries[0] if entries else b"").digest()
    return sha256(b"\1" + b"".join(map(naive_root, halves(entries)))).digest()


def naive_inclusion(index, entries):
    if len(entries) == 1:
        return []
    left, right = halves(entries)
    if index < len(left):
        return [*naive_inclusion(index, left), naive_root(right)]
    return [*naive_inclusion(index - len(left), right), naive_root(left)]


def naive_consistency(old, entries, known=True):
    if old == len(entries):
        return [] if known else [naive_root(entries)]
    left, right = halves(entries)
    if old <= len(left):
        return [*naive_consistency(old, left, known), naive_root(right)]
    return [*naive_consistency(old - len(left), right, False), naive_root(left)]


def spoilt(first, second, proof, rng):
    """The same with one bit flipped in each hash in turn, then with a proof that is too long or too short."""
    hashes = [first, second, *proof]
    for place, each in enumerate(hashes):
        flipped = (int.from_bytes(each) ^ 1 << rng.randrange(256)).to_bytes(32)
        one, other, *rest = [*hashes[:place], flipped, *hashes[place + 1 :]]
        yield one, other, rest
    yield first, second, [*proof, first]
    if proof:
        yield first, second, proof[:-1]


def test_the_root_at_every_size():
    assert [merkle.root(TREE, size) for size in (0, *SIZES)] == [naive_root(ENTRIES[:size]) for size in (0, *SIZES)]


def test_every_leaf_is_proved_at_every_size_and_no_spoilt_proof_holds():
    rng = Random(1)
    for index, size in combinations((0, *SIZES), 2):
        leaf, root = merkle.leaf_hash(ENTRIES[index]), naive_root(ENTRIES[:size])
        proof = merkle.prove_inclusion(TREE, index, size)
        assert proof == naive_inclusion(index, ENTRIES[:size])
        assert [at for at in range(-1, size + 1) if merkle.is_included(at, size, leaf, proof, root)] == [index]
        for bad_leaf, bad_root, bad_proof in spoilt(leaf, root, proof, rng):
            assert not merkle.is_included(index, size, bad_leaf, bad_proof, bad_root)


def test_every_pair_of_sizes_is_proved_and_no_spoilt_proof_holds():
    rng = Random(2)
    for old, new in combinations_with_replacement(SIZES, 2):
        roots = naive_root(ENTRIES[:old]), naive_root(ENTRIES[:new])
        proof = merkle.prove_consistency(TREE, old, new)
        assert proof == naive_consistency(old, ENTRIES[:new])
        assert merkle.is_consistent(old, new, *roots, proof)
        assert not any(merkle.is_consistent(old, new, *bad) for bad in spoilt(*roots, proof, rng))


@pytest.mark.parametrize("size", [2**5 - 1, 2**10 - 1, 2**15 - 1, 2**15 + 1])
def test_appending_and_proving_look_up_a_logarithmic_number_of_subtrees(size):
    tree, height = Tree(b"%d" % index for index in range(size)), size.bit_length()
    assert tree.lookups < size
    assert len(tree.subtrees) < 2 * size

    def cost(job, *arguments):
        tree.lookups = 0
        job(tree, *arguments)
        return tree.lookups

    assert 0 < cost(merkle.root, size) <= height
    for index in (0, size // 2, size - 2, *Random(3).choices(range(size - 1), k=200)):
        assert 0 < cost(merkle.prove_inclusion, index, size) <= 2 * height
        assert 0 < cost(merkle.prove_consistency, index + 1, size) <= 2 * height
    assert 0 < cost(Tree.append, b"one more") <= height
