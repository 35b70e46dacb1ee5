"""The forgeries by a host with its key that only a watched ledger, or a receipt, can show."""

import json
import shutil

import pytest

from decklog.domain.log.canonical import digest
from decklog.domain.log.checkpoints import Checkpoint, write_proof
from decklog.domain.log.merkle import leaf_hash
from decklog.domain.log.notes import Signer
from decklog.domain.log.record import Record, close
from decklog.domain.log.statements import Seal
from decklog.domain.seasons.events import Counting
from decklog.domain.tournaments import events as ev
from decklog.services.application import proofs
from decklog.services.application.players import access
from decklog.services.application.seasons import setup, views
from decklog.services.application.tournaments import amending, bundles, rounds
from decklog.services.bootstrap import open_host
from decklog.services.client import Client
from decklog.services.files.disk import zipped
from decklog.services.files.ledgers import MerkleTree
from decklog.services.settings import Settings
from support.bundles import LOG, files_of
from support.cli import Decklog
from support.games import finished, record_of
from support.server import Server
from support.tournaments import FIRST, Event


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("watched") / "home") as running:
        yield running


@pytest.fixture
def host(server):
    with open_host(Settings(server.home)) as opened:
        yield opened


@pytest.fixture
def reader(tmp_path):
    return Decklog(tmp_path / "reader")


@pytest.fixture
def audit(reader, tmp_path):
    def run(data, *options, code=0):
        (tmp_path / "file").write_bytes(zipped(data.items()) if isinstance(data, dict) else bytes(data))
        return reader("audit", tmp_path / "file", *options, "--json", code=code).lines[-1]

    return run


def state_file(folder, signer, entries):
    """A state as the first release wrote it."""
    note = signer.sign(Checkpoint(signer.verifier.name, len(entries), MerkleTree(entries).root).text)
    state = {"key": str(signer.verifier), "checkpoint": note, "entries": entries}
    (folder / "state.json").write_text(json.dumps({"http://club.example": state}))
    return folder / "state.json"


def leaves(host):
    return [entry.text for entry in host.read(lambda session: proofs.entries(session, 0, 999))]


def played(host, title):
    event = Event(host, "swiss", 2, rounds=1, title=title)
    event.pair()
    event.finish()
    return event


def test_a_penalty_that_is_cut_out_fails_whatever_proof_is_attached(host, server, reader, audit, tmp_path):
    event, signer = played(host, "Cut"), host.signer
    twin_home = tmp_path / "twin"
    Decklog(server.home)("db", "backup", tmp_path / "backup")
    Decklog(twin_home)("db", "restore", tmp_path / "backup")
    event.rule(ev.Penalty(event.t.seeds[0], 4))
    event.close()
    honest = files_of(event)
    with open_host(Settings(twin_home)) as event.host:
        event.close()
        files = files_of(event)
    record = Record.split(files[LOG])
    seal = Seal(event.id, len(record.lines), digest(record.lines[-1]))
    made_up = write_proof(0, [], signer.sign(Checkpoint(signer.verifier.name, 1, leaf_hash(seal.text.encode())).text))
    files[LOG] = bytes(Record(record.lines, close(seal, json.loads(record.closing)["names"], signer, None, made_up)))

    assert "ledger" not in " ".join(audit(files, "--key", signer.verifier)["proved"])
    assert "Not checked: that the host shows the same history" in reader("audit", tmp_path / "file").prose
    reader("ledger", "watch", server.url, "--state", state := tmp_path / "state")
    for ledger in (server.url, state):
        assert "another seal" in audit(files, "--ledger", ledger, code=1)["problem"]
        assert "Its seal is in the ledger" in " ".join(audit(honest, "--ledger", ledger)["proved"])
    assert "Not checked" not in reader("audit", tmp_path / "file", "--ledger", state).prose


def test_two_seals_for_one_game_fail_the_watch_and_the_audit(reader, audit, tmp_path):
    with Server(tmp_path / "home") as server, open_host(Settings(server.home)) as host:
        game = finished(host)
        reader("ledger", "watch", server.url)
        second = host.signer.sign(Seal(game, 9, digest(b"the other winner")).text)
        with host.store.writing() as transaction:
            transaction.ledger.append([("under another id", second)])
        for flags in ((), ("--accept",)):
            assert reader("ledger", "watch", server.url, *flags, "--json", code=1).line["rewritten"] == [game]
        for ledger in (server.url, state_file(tmp_path, host.signer, leaves(host))):
            assert "more than one seal" in audit(record_of(host, game), "--ledger", ledger, code=1)["problem"]


def test_a_dropped_unfinished_game_is_shown_by_a_receipt_and_not_by_the_ledger(reader, tmp_path):
    club, receipts = Decklog(tmp_path / "home"), tmp_path / "receipts"
    club.simulated("shanghaien")
    shutil.copytree(club.home, tmp_path / "copy")
    with Server(club.home) as server:
        with Client(server.url, receipts=receipts) as ann, Client(server.url) as bob:
            ann.sign_up("Ann"), bob.sign_up("Bob")
            game = ann.create("shanghaien")
            ann.join(game), bob.join(game)
        reader("ledger", "watch", server.url)
        server.kill()
        assert "warning" in reader("audit", exported(club, tmp_path), "--ledger", server.url).err
        shutil.rmtree(club.home)
        shutil.copytree(tmp_path / "copy", club.home)
        reader("ledger", "watch", server.start().url)
    club("audit", "--all")
    assert "missing from the store" in club("audit", game, "--receipt", receipts, code=1).prose


def exported(club, folder):
    [game] = [each["id"] for each in club.stored() if each["status"] == "finished"]
    club("export", game, "-o", folder / "record")
    return folder / "record"


def test_every_part_of_a_bundle_must_be_in_the_ledger(host, audit, tmp_path):
    event = played(host, "Parts")
    assert (
        "has no seal"
        in audit(files_of(event), "--ledger", state_file(tmp_path, host.signer, leaves(host)), code=1)["problem"]
    )
    event.close()
    *earlier, _, main = leaves(host)
    lacking = state_file(tmp_path, host.signer, [*earlier, main])
    assert f"{event.table(FIRST).id} has no seal" in audit(files_of(event), "--ledger", lacking, code=1)["problem"]


def test_a_bundle_that_has_been_amended_since_says_so(host, server, audit):
    event, director = played(host, "Amended"), host.write(access.operator)
    event.close()
    season = host.write(lambda uow: setup.create(uow, director, "Year", "shanghaien", Counting((3, 1)))).id
    host.write(lambda uow: setup.add(uow, director, season, event.id))

    def both():
        return host.read(
            lambda session: (bundles.export_bundle(session, event.id), views.export_bundle(session, season))
        )

    def are_amended(files):
        return ["amended since" in " ".join(audit(each, "--ledger", server.url)["caveats"]) for each in files]

    old = both()
    assert are_amended(old) == [False, False]
    event.do(amending.amend, "A penalty was forgotten.")
    event.rule(ev.Penalty(1, 1))
    event.do(rounds.close)
    assert are_amended([*old, *both()]) == [True, True, False, False]


def test_the_seal_is_not_enough_without_a_key_of_the_ledger(host, server, audit):
    record = record_of(host, finished(host))
    seal = Seal.parse(leaves(host)[-1])
    resigned = Record(record.lines, close(seal, json.loads(record.closing)["names"], Signer(bytes(32))))
    audit(resigned)
    assert "no key of the ledger" in audit(resigned, "--ledger", server.url, code=1)["problem"]


def test_a_record_from_before_a_leak_is_still_in_the_ledger(host, server, reader, audit, tmp_path):
    record, old, state = record_of(host, finished(host)), host.signer.verifier, tmp_path / "state"
    new = Decklog(server.home)("key", "--rotate", "--leaked").out.strip()
    assert new in audit(record, "--key", old, "--ledger", server.url, code=1)["problem"]
    reader("ledger", "watch", server.url, "--state", state, "--key", new)
    assert "has leaked" in " ".join(audit(record, "--key", old, "--ledger", state)["caveats"])


def test_what_has_no_seal_or_names_no_ledger_is_refused(host, server, reader, audit, tmp_path):
    sheet = b"game: shanghaien\nplayers: Ann, Bob\n"
    assert "no seal" in audit(sheet, "--ledger", server.url, code=1)["problem"]
    state = state_file(tmp_path, host.signer, ["one"])
    state.write_text(state.read_text().replace('"one"', '"two"'))
    for ledger, words in [
        (state, "damaged"),
        (tmp_path / "missing", "neither"),
        (tmp_path, "directory"),
        ("http://", "address"),
    ]:
        assert words in reader.refuses("audit", tmp_path / "file", "--ledger", ledger, code=2)
    assert "checks files" in reader.refuses("audit", "--all", "--ledger", server.url, code=2)
