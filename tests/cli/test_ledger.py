import json

import httpx
import pytest

from decklog.domain.log.checkpoints import Checkpoint, open_proof
from decklog.domain.log.merkle import is_consistent
from decklog.domain.log.notes import Signer, Verifier, from_base64
from decklog.services.files.ledgers import MerkleTree
from decklog.services.storage.keys import read_signer
from support.proxy import Proxy
from support.server import RemoteGame, free_port, ok

STRANGER = Signer(bytes(32))


def close_one(server):
    game = RemoteGame(server.http, "shanghaien")
    ok(game.move(0, "resign"))
    return game.id


@pytest.fixture
def proxy(server):
    close_one(server)
    with Proxy(server) as running:
        yield running


def test_what_the_commands_print_can_be_verified(decklog, record):
    key = Verifier.parse(decklog("key").out.strip())
    old = Checkpoint.open(decklog("ledger", "checkpoint").out, key)
    decklog("simulate", "shanghaien", "--games", 2)
    new = Checkpoint.open(decklog("ledger", "checkpoint").out, key)
    entry = decklog("ledger", "prove", record, "--json").line
    assert open_proof(decklog("ledger", "prove", entry["id"][:8]).out, entry["text"].encode(), key) == (0, new)
    proof = list(map(from_base64, decklog("ledger", "consistency", 1).out.split()))
    assert is_consistent(1, 3, old.root, new.root, proof)
    assert decklog("ledger", "consistency", 2, 2, "--json").line == {"old": 2, "new": 2, "proof": []}


def test_what_cannot_be_proved_is_refused(decklog, running):
    assert "not been closed" in decklog.refuses("ledger", "prove", running, code=2)
    assert "old size" in decklog.refuses("ledger", "consistency", 1, code=2)
    assert "has 0 entries" in decklog.refuses("ledger", "consistency", 1, 10**30, code=2)


def test_a_growing_ledger_is_watched_without_a_store_or_a_key(decklog, server, proxy):
    first = decklog("ledger", "watch", proxy.url, "--json").line
    close_one(server)
    proxy.requests.clear()
    assert "1 new" in decklog("ledger", "watch", f"{proxy.url}/").out
    assert [request.url.params["start"] for request in proxy.sent_to("/entries")] == [str(first["size"])]
    assert [file.name for file in decklog.home.iterdir()] == ["watched"]


def test_a_state_file_remembers_each_url_and_is_not_believed_when_damaged(decklog, server, proxy, tmp_path):
    state = tmp_path / "state.json"
    for url in (server.url, proxy.url):
        assert decklog("ledger", "watch", url, "--state", state, "--json").line["before"] is None
    assert list(json.loads(state.read_bytes())) == [server.url, proxy.url]
    assert not decklog.home.exists()
    for damaged in (state.read_bytes().replace(b"steps ", b"steps 1"), b"milk"):
        state.write_bytes(damaged)
        assert "damaged" in decklog.refuses("ledger", "watch", proxy.url, "--state", state, "--accept", code=2)
        assert state.read_bytes() == damaged


def head(signer, size=0, root=None):
    note = signer.sign(Checkpoint(signer.verifier.name, size, root or MerkleTree().root).text)
    return lambda _: httpx.Response(200, json={"size": size, "checkpoint": note, "notices": []})


def test_another_key_fails_until_it_is_pinned_and_accepted(decklog, proxy):
    pin = ("--key", STRANGER.verifier)
    assert "changed its key" in decklog("ledger", "watch", proxy.url, *pin, code=1).prose
    decklog("ledger", "watch", proxy.url)
    proxy.meddle = lambda request, forward: head(STRANGER)(forward)
    for flags in ((), pin, ("--accept",)):
        assert "changed its key" in decklog("ledger", "watch", proxy.url, *flags, code=1).prose
    decklog("ledger", "watch", proxy.url, *pin, "--accept")
    decklog("ledger", "watch", proxy.url)


def test_entries_that_do_not_give_the_root_fail_and_name_no_game(decklog, server, proxy):
    size = decklog("ledger", "watch", proxy.url, "--json").line["size"]
    proxy.on("/ledger", head(read_signer(server.home / "signing.key"), size, bytes(32)))
    sighting = decklog("ledger", "watch", proxy.url, "--json", code=1).line
    assert (sighting["dropped"], sighting["rewritten"], len(sighting["evidence"])) == ([], [], 2)
    decklog("ledger", "watch", proxy.url)


def test_every_goes_on_through_an_outage_until_a_game_is_dropped(decklog, server, proxy):
    def grown(forward):
        close_one(server)
        return forward()

    same, away = (lambda forward: forward()), (lambda _: httpx.Response(500))
    proxy.on("/ledger", same, same, away, grown, head(read_signer(server.home / "signing.key")))
    result = decklog("ledger", "watch", proxy.url, "--every", 0.1, "--json", code=1)
    first, second, last = result.lines
    assert second["size"] == first["size"] + 1 == len(last["dropped"])
    assert "warning" in result.err


def test_a_watch_that_cannot_begin_exits_with_2(decklog):
    url = f"http://127.0.0.1:{free_port()}"
    assert "No answer" in decklog.refuses("ledger", "watch", url, code=2)
    assert "address" in decklog.refuses("ledger", "watch", "nonsense", code=2)
    assert "--every" in decklog.refuses("ledger", "watch", url, "--every", "nan", code=2)
    assert not decklog.home.exists()


def test_a_missing_key_is_named_by_each_command_and_not_made_anew(decklog):
    game, key = decklog.simulated("shanghaien"), decklog("key").out.strip()
    (decklog.home / "signing.key").unlink()
    for command in (["key"], ["serve", "--port", 0], ["export", game], ["audit", "--all"], ["ledger", "checkpoint"]):
        assert f"is missing. This store signs as {key}" in decklog.refuses(*command, code=2)
        assert not (decklog.home / "signing.key").exists()
