"""A spoilt key, note, receipt, checkpoint or proof is refused, or still says just what was signed."""

import json

import pytest

from decklog.domain.log import merkle
from decklog.domain.log.checkpoints import Checkpoint, open_proof, write_proof
from decklog.domain.log.notes import BadNote, Signer, Verifier
from decklog.domain.log.receipts import read_receipts
from decklog.domain.log.statements import Names, Receipt, Restored, Seal
from decklog.domain.rules.refusal import InputError
from support.fuzzing import fuzz, is_clear, spoilt_text
from support.trees import Tree

SIGNER = Signer(bytes(32))
KEY = SIGNER.verifier
ID, HASH = "1" * 32, "2" * 64
RECEIPTS = [Receipt(ID, 7, HASH, 0, "throw"), Receipt(ID, 1, HASH, commitment=HASH, entropy='"é"', name='"Ann"')]
STATEMENTS = [*RECEIPTS, Seal(ID, 8, HASH), Names(ID, HASH, HASH), Restored("2026-01-01", 9, 2, "AAAA", 3, 1)]
TREE = Tree([b"a", b"b", b"c"])
CHECKPOINT = Checkpoint(KEY.name, 3, merkle.root(TREE, 3))
NOTES = [SIGNER.sign(receipt.text) for receipt in RECEIPTS]
RECEIPT_FILES = [
    "".join(NOTES),
    json.dumps({"steps": NOTES}, indent=1),
    "\n".join(json.dumps({"receipt": note}) for note in NOTES),
]


def proof_in(checkpoint):
    return write_proof(1, merkle.prove_inclusion(TREE, 1, 3), checkpoint)


READERS = {
    "key": (str(KEY), lambda text: str(Verifier.parse(text))),
    "private key": (SIGNER.export(), lambda text: Signer.parse(text).export()),
    "note": (NOTES[0], KEY.open),
    "checkpoint": (SIGNER.sign(CHECKPOINT.text), lambda text: Checkpoint.open(text, KEY)),
    "proof": (proof_in(SIGNER.sign(CHECKPOINT.text)), lambda text: open_proof(text, b"b", KEY)),
}


def or_refused(read, *arguments):
    try:
        return read(*arguments)
    except BadNote as error:
        assert is_clear(f"{error}.")
        return None


@pytest.mark.parametrize("kind", READERS)
@fuzz(80)
def test_it_is_refused_or_says_the_same(kind, rng):
    sound, read = READERS[kind]
    assert or_refused(read, spoilt_text(rng, sound, "extra")) in (None, read(sound))


@fuzz(200)
def test_a_statement_has_only_one_spelling(rng):
    statement = rng.choice(STATEMENTS)
    text = spoilt_text(rng, statement.text, "null true seat lost_steps")
    found = or_refused(type(statement).parse, text)
    assert found is None or found.text == text


@fuzz(80)
def test_a_checkpoint_that_was_signed_spoilt_proves_nothing_in_another_tree(rng):
    found = or_refused(open_proof, proof_in(SIGNER.sign(spoilt_text(rng, CHECKPOINT.text))), b"b", KEY)
    assert found is None or found[1].root == CHECKPOINT.root


@fuzz(200)
def test_a_file_of_receipts_is_refused_or_gives_what_its_notes_say(rng):
    try:
        found = read_receipts(spoilt_text(rng, rng.choice(RECEIPT_FILES), "ud800"))
    except InputError as fault:
        assert is_clear(fault.reason)
    else:
        assert found
        assert all(note.startswith(receipt.text) for receipt, note in found)


@pytest.mark.parametrize("escape", [r"\ud800", r"\udc00", r"\u0000"])
def test_a_receipt_in_json_with_no_such_letter_is_refused(escape):
    with pytest.raises(InputError):
        read_receipts(json.dumps(NOTES).replace("throw", escape))
