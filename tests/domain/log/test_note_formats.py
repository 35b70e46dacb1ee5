"""Keys, notes, checkpoints and proofs, against texts that are put together here from Ed25519 and SHA-256 alone."""

from base64 import b64encode
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from decklog.domain.log import merkle
from decklog.domain.log.checkpoints import Checkpoint, extra_of, open_proof, write_proof
from decklog.domain.log.notes import BadNote, Signer, Verifier
from support.trees import Tree


def base64(data):
    return b64encode(data).decode()


NAME, SECRET = "club.example/ledger", bytes(range(32))
PRIVATE = Ed25519PrivateKey.from_private_bytes(SECRET)
PUBLIC = b"\1" + PRIVATE.public_key().public_bytes_raw()
KEY_ID = sha256(b"club.example/ledger\n" + PUBLIC).digest()[:4]
KEY = f"{NAME}+{KEY_ID.hex()}+{base64(PUBLIC)}"


def signed(text):
    return f"{text}\n\N{EM DASH} {NAME} {base64(KEY_ID + PRIVATE.sign(text.encode()))}\n"


ENTRIES = b"ann", b"bob", b"cyd"
ANN, BOB, CYD = (sha256(b"\0" + entry).digest() for entry in ENTRIES)
ROOT = sha256(b"\1" + sha256(b"\1" + ANN + BOB).digest() + CYD).digest()
CHECKPOINT = f"{NAME}\n3\n{base64(ROOT)}\n"
PROOF_OF_BOB = f"c2sp.org/tlog-proof@v1\nindex 1\n{base64(ANN)}\n{base64(CYD)}\n\n{signed(CHECKPOINT)}"


def test_a_key_is_its_name_its_id_and_its_bytes():
    assert str(Signer(SECRET, NAME).verifier) == str(Verifier.parse(KEY)) == KEY


def test_a_note_is_its_text_a_blank_line_and_a_signature():
    text = "Zo\u00eb won.\n\nThe score was 31 to 28.\n"
    assert Signer(SECRET, NAME).sign(text) == signed(text)
    assert Verifier.parse(KEY).open(signed(text)) == text
    with pytest.raises(BadNote, match="signature is wrong"):
        Verifier.parse(KEY).open(signed(text).replace("won", "lost", 1))


def test_another_keys_signature_is_passed_over_and_is_not_enough():
    other = f"\N{EM DASH} witness {base64(bytes(68))}\n"
    assert Verifier.parse(KEY).open(signed("Hello\n") + other) == "Hello\n"
    with pytest.raises(BadNote, match="not signed by"):
        Verifier.parse(KEY).open(f"Hello\n\n{other}")


def test_a_checkpoint_is_its_origin_its_size_and_its_root_and_may_have_more_lines():
    ours = Checkpoint(NAME, 3, merkle.root(Tree(ENTRIES), 3))
    assert ours.text == CHECKPOINT
    for text in (CHECKPOINT, f"{CHECKPOINT}an extension\n"):
        assert Checkpoint.open(signed(text), Verifier.parse(KEY)) == ours


def test_a_proof_is_an_index_the_hashes_from_the_leaf_up_and_a_checkpoint():
    hashes, key = merkle.prove_inclusion(Tree(ENTRIES), 1, 3), Verifier.parse(KEY)
    with_extra = PROOF_OF_BOB.replace("index 1", "extra aGk=\nindex 1")
    for proof, extra in ((PROOF_OF_BOB, b""), (with_extra, b"hi")):
        assert write_proof(1, hashes, signed(CHECKPOINT), extra) == proof
        assert (open_proof(proof, b"bob", key), extra_of(proof)) == ((1, Checkpoint(NAME, 3, ROOT)), extra)
        with pytest.raises(BadNote, match="not in the tree"):
            open_proof(proof, b"ann", key)
