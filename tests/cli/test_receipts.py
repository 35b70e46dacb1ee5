import json
from shutil import copytree, rmtree

import pytest

from decklog.services.client import Client
from support.cli import Decklog
from support.server import RemoteGame, Server, ok

NOTICE = "the host restored a backup whose ledger had 0 entries."


@pytest.fixture
def played(server, tmp_path):
    """Two games, each as its id, its record and its receipts."""
    games = []
    for name in "ab":
        game = RemoteGame(server.http, "shanghaien").play(3)
        ok(game.move(0, "resign"))
        (record := tmp_path / f"{name}.jsonl").write_bytes(server.http.get(f"{game.path}/record").content)
        (receipts := tmp_path / f"{name}.txt").write_text("".join(game.receipts), "utf-8")
        games.append((game.id, record, receipts))
    return games


def test_each_game_is_held_to_its_own_receipts(decklog, server, played):
    (a, record_a, receipts_a), (b, record_b, receipts_b) = played
    for flags in (["--receipt", receipts_a], ["--receipt", receipts_a, "--receipt", receipts_b]):
        assert len(decklog("audit", record_a, record_b, *flags, "--json").lines) == 2
        assert len(Decklog(server.home)("audit", a, b, *flags, "--json").lines) == 2
    receipts_b.write_text(receipts_b.read_text("utf-8").replace("seat 0", "seat 1"), "utf-8")
    lines = decklog(
        "audit", record_a, record_b, "--receipt", receipts_a, "--receipt", receipts_b, "--json", code=1
    ).lines
    assert [line["ok"] for line in lines] == [True, False]
    assert not decklog.home.exists()


def test_receipts_for_none_of_the_games_fail(decklog, played, sheet):
    (a, record, own), (b, _, other) = played
    line = decklog("audit", record, "--receipt", own, "--receipt", other, "--json", code=1).line
    assert (line["id"], line["ok"], b in line["problem"]) == (a, False, True)
    lines = decklog("audit", record, sheet, "--receipt", other, "--json", code=1).lines
    assert [(line["ok"], line["id"] is None) for line in lines] == [(True, False), (True, False), (False, True)]


def test_another_hosts_receipt_does_not_make_a_game_missing(decklog, played):
    game, _, receipts = played[0]
    assert "no game" in decklog.refuses("audit", game, "--receipt", receipts, code=2)


def test_a_file_without_receipts_is_refused(decklog, sheet, tmp_path):
    assert "neither a receipt" in decklog.refuses("audit", sheet, "--receipt", sheet, code=2)
    assert "cannot be read" in decklog.refuses("audit", sheet, "--receipt", tmp_path / "missing", code=2)


def test_after_a_restore_receipts_and_a_watcher_fail_and_both_show_the_notice(decklog, tmp_path):
    backup, receipts, record = tmp_path / "backup.zip", tmp_path / "receipts.jsonl", tmp_path / "record.jsonl"
    outsider = Decklog(tmp_path / "outsider")
    with Server(decklog.home) as server, Client(server.url, receipts=receipts) as ann, Client(server.url) as bob:

        def sit_down():
            game = ann.create("shanghaien")
            for client in (ann, bob):
                client.join(game)
            return game

        ann.sign_up("Ann")
        bob.sign_up("Bob")
        game = sit_down()
        decklog("db", "backup", backup)
        thrown = ann.move(game, "throw").receipt
        ann.move(game, "resign")
        ann.move(lost := sit_down(), "resign")
        decklog("audit", "--all", "--receipt", receipts)
        outsider("ledger", "watch", server.url)
        old = ok(server.http.get("/v1/ledger"))["checkpoint"]

        server.stop()
        decklog("db", "restore", backup, "--replace")
        assert NOTICE in decklog("audit", game, "--receipt", receipts, code=1).prose
        server.start()
        bob.move(game, "resign")
        record.write_bytes(bob.record(game))
        new = ok(server.http.get("/v1/ledger"))["checkpoint"]

        watched = outsider("ledger", "watch", server.url, code=1)
        assert watched.out.endswith(f"\n{old}\n{new}")
        assert f"dropped: {lost} rewritten: {game} notice: " in watched.prose
        assert NOTICE in watched.prose
        assert outsider("ledger", "watch", server.url, "--json", code=1).line["evidence"] == [old, new]
        outsider("ledger", "watch", server.url, "--accept")
        outsider("ledger", "watch", server.url)

    outsider("audit", record)
    seal = json.loads(record.read_bytes().splitlines()[-1])["seal"]
    for auditor, wanted in ((outsider, record), (decklog, game)):
        audited = auditor("audit", wanted, "--receipt", receipts, code=1)
        assert audited.out.endswith(f"\n{thrown}\n{seal}")
        assert audited.prose.count(NOTICE) == 1

    missing = decklog("audit", lost[:8], "--receipt", receipts, "--json", code=1).line
    assert (missing["id"], "missing from the store" in missing["problem"]) == (lost, True)
    assert NOTICE in missing["caveats"][0]
    assert decklog("audit", "--all", "--receipt", receipts, "--json", code=1).lines[1:] == [missing]


def test_a_dealt_game_that_is_dropped_by_copying_the_folder_back_takes_a_receipt_to_expose(decklog, tmp_path):
    decklog.simulated("shanghaien")
    copytree(decklog.home, copy := tmp_path / "copy")
    with Server(decklog.home) as server:
        game = RemoteGame(server.http, "tichu")
        Decklog(tmp_path / "watcher")("ledger", "watch", server.url)
        server.stop()
        rmtree(decklog.home)
        copytree(copy, decklog.home)
        server.start()
        Decklog(tmp_path / "watcher")("ledger", "watch", server.url)
    decklog("audit", "--all")
    (receipts := tmp_path / "receipts.txt").write_text(game.receipts[0], "utf-8")
    exposed = decklog("audit", game.id, "--receipt", receipts, code=1)
    assert "missing from the store, though this host signed a receipt for it" in exposed.prose
