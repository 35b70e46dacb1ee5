"""The published vectors of RFC 6962, RFC 8785 and C2SP.

All apply but two of RFC 8785, `structures` and `values`. They spell fractions, and a log holds none:
test_canonical.py shows that a step with one is refused.
"""

import json

import pytest

from decklog.domain.log import merkle
from decklog.domain.log.canonical import canonical
from decklog.domain.log.checkpoints import Checkpoint, open_proof, write_proof
from decklog.domain.log.notes import BadNote, Verifier, note_text
from support.data import data
from support.trees import Tree

WHOLE_NUMBERS = ["arrays", "french", "unicode", "weird"]
FRACTIONS = ["structures", "values"]


def vectors(name):
    return json.loads((data("vectors") / name).read_bytes())


def unhex(hashes):
    return [bytes.fromhex(each) for each in hashes]


@pytest.mark.parametrize("name", WHOLE_NUMBERS)
def test_canonical_json(name):
    expected = (data("vectors") / "rfc8785" / "output" / f"{name}.json").read_bytes()
    assert canonical(vectors(f"rfc8785/input/{name}.json")) == expected


def test_only_the_json_vectors_with_fractions_are_left_out():
    fractions = {}
    for path in (data("vectors") / "rfc8785" / "input").iterdir():
        json.loads(path.read_bytes(), parse_float=fractions.setdefault(path.stem, []).append)
    assert sorted(name for name, found in fractions.items() if found) == FRACTIONS
    assert sorted(name for name, found in fractions.items() if not found) == WHOLE_NUMBERS


def test_leaf_hashes_and_roots():
    given = vectors("rfc6962.json")
    leaves = unhex(given["leaves"])
    assert list(map(merkle.leaf_hash, leaves)) == unhex(given["leaf_hashes"])
    assert [merkle.root(Tree(leaves), size) for size in range(9)] == unhex(given["roots"])


def test_inclusion_proofs_verify_if_and_only_if_valid():
    cases = vectors("rfc6962.json")["inclusion"]
    assert len(cases) == 98
    for case in cases:
        leaf, root = unhex([case["leaf_hash"], case["root"]])
        found = merkle.is_included(case["index"], case["size"], leaf, unhex(case["proof"]), root)
        assert found == case["valid"], case["name"]


def test_consistency_proofs_verify_if_and_only_if_valid():
    cases = vectors("rfc6962.json")["consistency"]
    assert len(cases) == 98
    for case in cases:
        roots = unhex([case["root1"], case["root2"]])
        found = merkle.is_consistent(case["size1"], case["size2"], *roots, unhex(case["proof"]))
        assert found == case["valid"], case["name"]


@pytest.mark.parametrize(
    ("kind", "prove", "fields"),
    [
        ("inclusion", merkle.prove_inclusion, ("index", "size")),
        ("consistency", merkle.prove_consistency, ("size1", "size2")),
    ],
)
def test_our_proofs_are_the_published_ones(kind, prove, fields):
    given = vectors("rfc6962.json")
    tree, cases = Tree(unhex(given["leaves"])), [case for case in given[kind] if case["name"].endswith("/happy-path")]
    assert len(cases) == 5
    for case in cases:
        assert prove(tree, *map(case.get, fields)) == unhex(case["proof"]), case["name"]


def test_a_signed_note_and_its_key():
    given = vectors("signed-note.json")
    key = Verifier(given["key_name"], bytes.fromhex(given["public_key"]))
    assert (str(key), key.id.hex()) == (given["verifier_key"], given["key_id"])
    assert Verifier.parse(given["verifier_key"]).open(given["note"]) == given["text"]
    with pytest.raises(BadNote, match="signature is wrong"):
        key.open("x" + given["note"])


def test_another_logs_checkpoints():
    given = vectors("checkpoints.json")
    key, tree = Verifier.parse(given["verifier_key"]), Tree(entry.encode() for entry in given["entries"])
    assert len(given["checkpoints"]) == 16
    for case in given["checkpoints"]:
        found = Checkpoint.open(case["note"], key, given["origin"])
        assert found == Checkpoint(given["origin"], case["size"], bytes.fromhex(case["root"]))
        assert (found.root, found.text) == (merkle.root(tree, found.size), note_text(case["note"]))


def test_offline_proofs_are_read_and_written():
    given = vectors("checkpoints.json")
    key, tree = Verifier.parse(given["verifier_key"]), Tree(entry.encode() for entry in given["entries"])
    assert len(given["derived_proofs"]) == 6
    for case in given["derived_proofs"]:
        index, checkpoint = open_proof(case["proof"], case["entry"].encode(), key, given["origin"])
        assert (index, checkpoint.size) == (case["index"], case["size"])
        hashes, note = merkle.prove_inclusion(tree, index, case["size"]), given["checkpoints"][case["size"]]["note"]
        without_extra = "\n".join(line for line in case["proof"].split("\n") if not line.startswith("extra "))
        assert write_proof(index, hashes, note) == without_extra
        with pytest.raises(BadNote, match="not in the tree"):
            open_proof(case["proof"], b"another entry", key, given["origin"])
