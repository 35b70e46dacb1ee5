"""A host replaces its key, and keeps its history."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from decklog.domain.log.canonical import canonical
from decklog.domain.log.checkpoints import Checkpoint
from decklog.domain.log.notes import Signer, Verifier
from decklog.domain.log.record import Record, close
from decklog.domain.log.rotations import read_rotation
from decklog.domain.log.statements import Rotated, Seal
from decklog.domain.table.audit import audit
from decklog.services.application.tournaments import bundles, rounds
from decklog.services.client import BadReceipt, Client
from decklog.services.storage import keys
from support.cli import Decklog
from support.damage import spoil
from support.data import ROOT
from support.games import finished, record_of
from support.server import Server, ok, until
from support.tournaments import Event

THIEF = Signer(bytes(32))


@pytest.fixture
def club(tmp_path):
    """A SQLite store that nothing holds open."""
    return Decklog(tmp_path / "club")


def key_of(decklog, *flags):
    return decklog("key", *flags, "--json").line["key"]


def rotations(decklog):
    return list(filter(None, map(read_rotation, decklog("ledger", "checkpoint", "--json").line["notices"])))


def exported(decklog, game, file):
    decklog("export", game, "-o", file)
    return file


def is_verified(record, folder):
    """What the specification's own verifier says."""
    (folder / "verified").write_bytes(bytes(record))
    done = subprocess.run([sys.executable, ROOT / "docs" / "verify.py", folder / "verified"], capture_output=True)
    assert not done.stderr
    return done.returncode == 0


def test_the_ledger_and_its_games_outlive_two_rotations(host, decklog, tmp_path):
    game, first = finished(host), key_of(decklog)
    earlier, before = exported(decklog, game, tmp_path / "earlier"), decklog("ledger", "checkpoint").out
    second, third = key_of(decklog, "--rotate"), key_of(decklog, "--rotate", "--leaked")
    assert key_of(decklog) == third
    told = [(each.old, each.new, each.reason, each.size) for each in rotations(decklog)]
    assert told == [(first, second, "planned", 1), (second, third, "leaked", 1)]
    old = Checkpoint.open(before, Verifier.parse(first))
    new = Checkpoint.open(decklog("ledger", "checkpoint").out, Verifier.parse(third))
    assert (new.size, new.root) == (old.size, old.root)
    assert new.origin != old.origin

    later = exported(decklog, game, tmp_path / "later")
    assert decklog("audit", later, "--key", third, "--json").line["caveats"] == []
    assert third in decklog("audit", later, "--key", first, "--json", code=1).line["problem"]
    decklog("audit", earlier, "--key", first)
    decklog("audit", earlier, "--key", third, code=1)
    assert is_verified(later.read_bytes(), tmp_path)
    closings = [json.loads(Record.split(file.read_bytes()).closing) for file in (earlier, later)]
    assert closings[1]["seal"].startswith(closings[0]["seal"])
    assert closings[1].keys() == closings[0].keys(), "the first release refuses any other field"

    assert "extra" not in json.loads(record_of(host, finished(host)).closing)["proof"]
    assert str(host.signer.verifier) == third
    assert decklog("import", earlier, "--json").line["id"] == game
    assert len(decklog("audit", "--all", "--key", third, "--json").lines) == 2
    assert [(file.name, file.stat().st_mode & 0o777) for file in decklog.home.glob("signing*")] == [
        ("signing.key", 0o600)
    ]


def test_a_tournament_that_spans_a_rotation_has_bundles_under_the_new_key(host, decklog, tmp_path):
    event, file = Event(host, "swiss", 2, rounds=1), tmp_path / "bundle.zip"
    event.pair()
    event.finish()
    key = key_of(decklog, "--rotate")
    for closing in (False, True):
        if closing:
            event.do(rounds.close)
        file.write_bytes(host.read(lambda session: bundles.export_bundle(session, event.id)))
        decklog("audit", file, "--key", key)


def test_running_nodes_follow_and_a_running_game_keeps_its_receipts(decklog, tmp_path):
    receipts, record, old = tmp_path / "receipts", tmp_path / "record", key_of(decklog)
    with (
        Server(decklog.home, DECKLOG_DATABASE_URL=decklog.database_url) as server,
        Client(server.url, receipts=receipts) as ann,
        Client(server.url, key=old) as bob,
    ):
        ann.sign_up("Ann"), bob.sign_up("Bob")
        game = ann.create("shanghaien")
        ann.join(game), bob.join(game)
        decklog("ledger", "watch", server.url)
        new = key_of(decklog, "--rotate")
        decklog("audit", game, "--receipt", receipts)
        ann.move(game, "resign")
        assert Verifier.parse(new).open(ann.receipts[-1])
        assert ok(server.http.get("/v1/keys"))["keys"] == [new, old]
        with pytest.raises(BadReceipt) as refusal:
            list(bob.follow(game))
        assert new in str(refusal.value)
        record.write_bytes(ann.record(game))

        for flags in ((), ("--key", old), ("--accept",)):
            failure = decklog("ledger", "watch", server.url, *flags, "--json", code=1).line
            assert new in failure["problem"]
            assert "as planned" in failure["notices"][0]
        followed = decklog("ledger", "watch", server.url, "--key", new, "--json").line
        assert (followed["before"], followed["size"]) == (0, 1)
        decklog("ledger", "watch", server.url)
    decklog("audit", record, "--key", new, "--receipt", receipts)


def test_a_node_without_the_new_key_stores_nothing_until_it_has_it(postgres, tmp_path):
    with postgres.database() as url:
        decklog = Decklog(tmp_path / "first", url)
        key_of(decklog)
        home = shutil.copytree(decklog.home, tmp_path / "second")
        with Server(home, DECKLOG_DATABASE_URL=url) as node:
            new = key_of(decklog, "--rotate", "--leaked")
            assert not node.healthy()
            assert new in node.http.post("/v1/players", json={"name": "Ann"}).json()["detail"]
            assert "Ann" not in decklog("player", "list").out
            shutil.copy(decklog.home / "signing.key", home)
            until(node.healthy)
            assert ok(node.http.get("/v1/keys"))["keys"][0] == new


@pytest.mark.parametrize("committed", [False, True])
def test_a_crash_leaves_one_key_or_the_other(host, decklog, monkeypatch, committed):
    finished(host)
    old, replace = key_of(decklog), Path.replace

    def crash(*_):
        raise SystemExit(9)

    with monkeypatch.context() as patch:
        if committed:
            patch.setattr(Path, "replace", lambda file, to: (crash if file.suffix == ".new" else replace)(file, to))
        else:
            patch.setattr(keys, "update", crash)
        decklog("key", "--rotate", code=9)
    assert len(list(decklog.home.glob("signing.key*"))) == 2
    key = key_of(decklog)
    assert [(each.old, each.new) for each in rotations(decklog)] == [(old, key)] * committed
    assert (key != old) == committed
    decklog("audit", "--all", "--key", key_of(decklog, "--rotate"))
    assert len(list(decklog.home.glob("signing.key*"))) == 1


@pytest.mark.parametrize("signers", [[], ["host"], ["thief"], ["host", "thief"]])
def test_a_record_names_an_earlier_key_only_with_both_signatures(host, signers, tmp_path):
    record = record_of(host, finished(host))
    closing = json.loads(record.closing)
    seal = Seal.parse(host.signer.verifier.open(closing["seal"]))
    note = Signer(b"1" * 32).sign(Rotated("today", closing["key"], str(THIEF.verifier), "planned", 1).text)
    for name in signers:
        note = {"host": host.signer, "thief": THIEF}[name].cosign(note)
    forged = Record(record.lines, close(seal, closing["names"], THIEF, None, None, (), (note,)))
    assert audit(forged).verdict.ok == (len(signers) == 2)
    assert is_verified(forged, tmp_path) == (len(signers) == 2)
    assert not audit(forged, host.signer.verifier).verdict.ok
    assert not audit(Record(record.lines, canonical(closing | {"rotations": [note]}))).verdict.ok


def test_a_damaged_notice_fails_the_audit_of_the_store(host, decklog):
    key_of(decklog, "--rotate", "--leaked")
    spoil(host, "INSERT INTO notices SELECT 1, position, replace(note, 'leaked', 'planned') FROM notices")
    assert "notice" in decklog("audit", "--all", "--json", code=1).line["problem"]


def test_a_restore_does_not_bring_back_a_leaked_key(club, tmp_path):
    backup, kept = tmp_path / "backup.zip", club.simulated("shanghaien")
    club("db", "backup", backup)
    new = key_of(club, "--rotate", "--leaked")
    lost = exported(club, club.simulated("shanghaien", seed="lost"), tmp_path / "lost")
    restored = club("db", "restore", backup, "--replace", "--json").line
    assert (restored["key"], restored["lost_seals"], key_of(club)) == (new, 1, new)
    club("audit", exported(club, kept, tmp_path / "kept"), "--key", new)

    newest, game = key_of(club, "--rotate"), club("import", lost, "--json").line["id"]
    assert [each.reason for each in rotations(club)] == ["leaked", "restored"]
    assert exported(club, game, tmp_path / "again").read_bytes() == lost.read_bytes(), "an import is not signed anew"
    club("db", "backup", backup, "--replace")
    elsewhere = Decklog(tmp_path / "elsewhere")
    assert elsewhere("db", "restore", backup, "--json").line["key"] == newest
    elsewhere("audit", "--all")


def test_only_a_restore_that_may_have_lost_seals_offers_a_new_key(club, tmp_path):
    club.simulated("shanghaien")
    club("db", "backup", backup := tmp_path / "backup.zip")
    assert "--rotate" not in club("db", "restore", backup, "--replace").out
    assert "decklog key --rotate" in Decklog(tmp_path / "fresh")("db", "restore", backup).out
    club.simulated("shanghaien", seed="lost")
    offer = club("db", "restore", backup, "--replace").prose
    assert "lost 1 seal" in offer
    assert "decklog key --rotate" in offer


def test_leaked_alone_changes_nothing(club):
    key = key_of(club)
    assert "--rotate" in club.refuses("key", "--leaked", code=2)
    assert key_of(club) == key
