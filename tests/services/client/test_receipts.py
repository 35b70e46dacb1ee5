"""The proxy plays a dishonest host: it has the server's key, and signs what it likes."""

import json

import httpx
import pytest
from msgspec.structs import replace

from decklog.domain.log.notes import Signer, note_text
from decklog.domain.log.statements import Receipt
from decklog.services.client import BadReceipt, Client, ClientError
from decklog.services.client.receipts import is_same_move
from decklog.services.settings import Settings

OTHER_HASH, OTHER_GAME = "0" * 64, "0" * 32
STRANGER = Signer(bytes(32))


@pytest.fixture
def forged(server):
    host = Signer.parse(Settings(server.home).key_file.read_text())

    def forging(signer=host, beside=None, **changes):
        def meddle(forward):
            head, brace, rest = forward().text.partition("{")
            answer = json.loads(brace + rest) | (beside or {})
            answer["receipt"] = signer.sign(replace(Receipt.parse(note_text(answer["receipt"])), **changes).text)
            return httpx.Response(200, text=f"{head}{json.dumps(answer)}\n\n")

        return meddle

    return forging


def honest(forward):
    return forward()


@pytest.mark.parametrize("change", [{"id": OTHER_GAME}, {"n": 5}, {"seat": 1}, {"move": "shanghai"}, {"move": None}])
def test_a_receipt_for_another_move_is_refused_and_kept_as_evidence(table, proxy, forged, change):
    ann, game = table
    [(field, value)] = change.items()
    proxy.on("/moves", forged(beside={"seat": change.get("seat", 0)}, **change))
    with pytest.raises(BadReceipt, match=f"its {field} is"):
        ann.move(game, "throw", 3)
    assert getattr(Receipt.parse(note_text(ann.receipts[-1])), field) == value


@pytest.mark.parametrize(
    "change", [{"id": OTHER_GAME}, {"n": 0}, {"seat": 1}, {"commitment": OTHER_HASH}, {"entropy": '"mine"'}]
)
def test_a_receipt_for_another_joining_is_refused(player, proxy, forged, change):
    ann = player(proxy.url)
    game = ann.create("shanghaien")
    proxy.on("/seats", forged(**change))
    with pytest.raises(BadReceipt):
        ann.join(game)


def test_a_receipt_must_be_there_and_be_signed_by_the_key_that_was_learnt(table, proxy, forged):
    ann, game = table
    proxy.on("/moves", forged(STRANGER), lambda forward: httpx.Response(200, json=forward().json() | {"receipt": None}))
    with pytest.raises(BadReceipt, match="not signed by"):
        ann.move(game, "throw")
    with pytest.raises(BadReceipt, match="missing"):
        ann.move(game, "resign")
    assert len(ann.receipts) == len(proxy.sent_to("/keys")) == 1


def test_a_pinned_key_is_the_only_one_believed(player):
    ann = player(key=str(STRANGER.verifier))
    with pytest.raises(BadReceipt, match="not signed by"):
        ann.join(ann.create("shanghaien"))


@pytest.mark.parametrize(
    ("forgery", "reason"),
    [
        ({"beside": {"prev": OTHER_HASH}}, "two hashes for step 1"),
        ({"beside": {"hash": OTHER_HASH}}, "its hash is"),
        ({"beside": {"n": 3}, "n": 3}, "its n is 3, not 2"),
    ],
)
def test_a_streams_steps_must_chain(table, proxy, forged, forgery, reason):
    ann, game = table
    proxy.on("/stream", honest, honest, forged(**forgery))
    steps = ann.follow(game)
    assert [next(steps).n, next(steps).n] == [0, 1]
    with pytest.raises(BadReceipt, match=reason):
        next(steps)


def test_a_host_is_held_to_the_receipts_of_an_earlier_run(player, proxy, forged, tmp_path):
    file = tmp_path / "receipts.jsonl"
    ann = player(receipts=file)
    ann.join(game := ann.create("shanghaien"))
    proxy.on("/stream", forged(beside={"hash": OTHER_HASH}, hash=OTHER_HASH))
    with Client(proxy.url, receipts=file) as later, pytest.raises(BadReceipt, match="two hashes for step 1"):
        next(later.follow(game, 0))
    assert [json.loads(line) for line in file.read_text().splitlines()] == later.receipts
    assert len(later.receipts) == 2


def test_another_kind_of_file_is_not_appended_to(server, tmp_path):
    (file := tmp_path / "notes.txt").write_text("milk")
    with pytest.raises(ClientError, match="Line 1"):
        Client(server.url, receipts=file)
    assert file.read_text() == "milk"


@pytest.mark.parametrize("kind", ["tichu", "tichu-booster"])
@pytest.mark.parametrize(
    ("sent", "logged", "same"),
    [
        ("PLAY 10R tg", "play Tg Tr", True),
        ("play phoenix 5g", "play 5g phoenix=5", True),
        ("play 5g 5r as pair", "play 5g 5r", True),
        ("play 7g 7r 8k 8b", "play 7g 7r 8k 8b as rainbow", True),
        (" Resign", "resign", True),
        ("play 5g 5r", "play 5g", False),
        ("play 7g 8r 9b Tk phoenix=6", "play 7g 8r 9b Tk phoenix=J", False),
        ("play 7g 7r 8k 8b as rainbow", "play 7g 7r 8k 8b", False),
        ("play mahjong", "play mahjong wish 9", False),
        ("give 2g 3g 4g", "give 4g 3g 2g", False),
        ("pass", "resign", False),
    ],
)
def test_a_logged_move_may_differ_only_in_spelling_and_in_what_was_left_open(kind, sent, logged, same):
    assert is_same_move(kind, sent, logged) == same


def test_bare_notes_are_not_appended_to_since_the_mix_could_not_be_read(table, server, tmp_path):
    (file := tmp_path / "notes.txt").write_text("".join(table[0].receipts), "utf-8")
    with pytest.raises(ClientError, match="another form"):
        Client(server.url, receipts=file)
