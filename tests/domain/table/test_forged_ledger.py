"""The forgeries that no record shows: a game dropped from the ledger, and two histories for one game."""

import json
import shutil

import pytest

from decklog.domain.log import merkle
from decklog.domain.log.canonical import canonical
from decklog.domain.log.checkpoints import Checkpoint, read_hash
from decklog.domain.log.notes import BadNote, Signer, note_text
from decklog.domain.log.receipts import read_receipts
from decklog.domain.log.record import Record
from decklog.domain.table.audit import audit
from decklog.domain.table.evolve import fold
from decklog.services.application import proofs
from decklog.services.application.model import LogMetadata
from decklog.services.application.streams import StoredGame
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.forgeries import move_and_play
from support.games import finished, record_of
from support.honest import KINDS, ONE_LOOK, SECRET, Honest, people

pytestmark = pytest.mark.parametrize("kind", KINDS)


@pytest.fixture
def hosts(tmp_path):
    """A host with one game in its ledger, and a copy of it, key and all, that can take another way."""
    with open_host(Settings(tmp_path / "home")) as host:
        host.write(people)
        another_game(host)
    shutil.copytree(tmp_path / "home", tmp_path / "copy")
    with open_host(Settings(tmp_path / "home")) as host, open_host(Settings(tmp_path / "copy")) as twin:
        yield host, twin


def another_game(host):
    return finished(host, "jolly-roger", seed="1")


def checkpoint(host):
    return Checkpoint.open(host.read(proofs.head).checkpoint, host.signer.verifier)


def extends(host, old):
    new, proof = checkpoint(host), host.read(lambda session: proofs.consistency(session, old.size)).proof
    return merkle.is_consistent(old.size, new.size, old.root, new.root, list(map(read_hash, proof)))


def is_clean(host, record):
    found = audit(record, host.signer.verifier).verdict
    return found.ok and set(found.caveats) <= {ONE_LOOK}


def test_a_game_that_the_host_dropped_needs_a_checkpoint_from_after_its_end(hosts, kind):
    host, twin = hosts
    before, honest, after = checkpoint(host), Honest(host, kind), checkpoint(host)
    another_game(host)
    assert extends(host, after)
    for _ in range(2):
        later = another_game(twin)
        assert audit(record_of(twin, later), host.signer.verifier).verdict.ok
        assert is_clean(host, honest.record)
        assert extends(twin, before)
        assert not extends(twin, after)


def test_two_histories_need_a_receipt_or_an_old_checkpoint(hosts, kind):
    host, twin = hosts
    before, honest, after = checkpoint(host), Honest(host, kind), checkpoint(host)
    lines = move_and_play(honest)
    twin.write(lambda uow: uow.append(StoredGame(fold(lines), LogMetadata("game", SECRET)), lines))
    another_game(twin)
    other = record_of(twin, honest.id)
    assert is_clean(host, honest.record)
    assert is_clean(host, other)
    assert extends(twin, before)
    assert not extends(twin, after)
    receipts = read_receipts("".join(host.signer.sign(receipt.text) for receipt in honest.receipts))
    assert audit(other, host.signer.verifier, receipts=receipts).verdict.step == honest.turn


def test_without_the_key_no_ledger_can_be_shown_that_lacks_the_game(hosts, kind):
    host, _ = hosts
    shorter, honest, note = checkpoint(host).text, Honest(host, kind), host.read(proofs.head).checkpoint
    key = host.signer.verifier
    for forged in (note.replace(note_text(note), shorter), Signer(bytes(32), key.name).sign(shorter)):
        with pytest.raises(BadNote, match="sign"):
            Checkpoint.open(forged, key)
    closing = json.loads(honest.record.closing)
    del closing["proof"]
    caveat, _look = audit(Record(honest.lines, canonical(closing)), key).verdict.caveats
    assert "does not name its place in its host's ledger" in caveat
