"""A client that signs its moves."""

import json
import stat

import httpx
import pytest

from decklog.services.client import BadReceipt, Client, ClientError


@pytest.fixture
def signed(player, proxy, tmp_path):
    """A signed game of Shanghaien: its client on turn, who has a key and talks through the proxy, and one without."""
    ann, bob = player(proxy.url, signing_key=tmp_path / "ann.key"), player()
    game = ann.create("shanghaien")
    assert (ann.join(game), bob.join(game)) == (0, 1)
    return ann, bob, game


def steps_of(client, game):
    return [json.loads(line) for line in client.record(game).splitlines()[:-1]]


def test_a_client_with_a_key_signs_every_move_beside_one_without(signed, server, tmp_path):
    ann, bob, game = signed
    assert ann.get(game).keys == (ann.public_key, None)
    for _ in range(12):
        mover = (ann, bob)[bob.get(game).awaited[0]]
        sight = mover.get(game)
        mover.move(game, sight.legal[0], sight.version)
    ann.move(game, "RESIGN")
    assert {(step["by"], "signed" in step) for step in steps_of(ann, game) if step["move"]} == {(0, True), (1, False)}
    assert server.run("audit", game).returncode == 0
    assert stat.S_IMODE((tmp_path / "ann.key").stat().st_mode) == 0o600


def test_a_client_without_a_key_opens_games_in_format_1_and_one_with_a_key_can_play_there(player, tmp_path):
    ann, bob = player(), player(signing_key=tmp_path / "bob.key")
    game = ann.create("shanghaien")
    ann.join(game), bob.join(game)
    bob.move(game, "resign")
    assert (steps_of(ann, game)[0]["events"][0]["format"], ann.public_key) == (1, None)


def test_the_key_outlives_the_client_and_another_key_takes_over_only_by_moving(server, player, tmp_path):
    with Client(server.url, signing_key=tmp_path / "first.key") as first:
        token, game = first.sign_up("Ann").token, first.create("shanghaien")
        first.join(game), player().join(game)
    with (
        Client(server.url, token, signing_key=tmp_path / "first.key") as again,
        Client(server.url, token, signing_key=tmp_path / "second.key") as second,
    ):
        second.join(game)
        assert (second.get(game).keys[0], again.public_key) == (first.public_key, first.public_key)
        with pytest.raises(ClientError, match="stale"):
            second.move(game, "throw", 2)
        assert again.get(game).version == 3
        assert second.move(game, "throw", 3).keys[0] == second.public_key
        assert again.move(game, "resign").keys[0] == first.public_key


def test_a_head_that_contradicts_a_receipt_is_not_signed(signed, proxy):
    ann, _, game = signed
    assert next(ann.follow(game, 2)).n == 3
    proxy.on(game, lambda forward: httpx.Response(200, json=forward().json() | {"head": "0" * 64}))
    with pytest.raises(BadReceipt, match="two hashes for step 3"):
        ann.move(game, "throw", ann.get(game).version)
    assert proxy.sent_to("/moves") == []


def test_a_host_that_seats_the_player_without_their_key_is_caught(player, proxy, server, tmp_path):
    ann = player(proxy.url, signing_key=tmp_path / "ann.key")
    game = ann.create("shanghaien")

    def drop_the_key(request, forward):
        if request.method == "GET":
            return forward()
        body, token = json.loads(request.content) | {"key": None}, request.headers["authorization"]
        return httpx.Response(
            201, json=server.http.post(request.url, json=body, headers={"authorization": token}).json()
        )

    proxy.meddle = drop_the_key
    with pytest.raises(BadReceipt, match="its key is None"):
        ann.join(game)


def test_a_file_that_is_no_key_is_refused_and_kept(server, tmp_path):
    (file := tmp_path / "notes.txt").write_text("My notes")
    with pytest.raises(ClientError, match="not an Ed25519 private key"):
        Client(server.url, signing_key=file)
    assert file.read_text() == "My notes"
    with pytest.raises(ClientError, match="cannot be used"):
        Client(server.url, signing_key=tmp_path / "no" / "folder.key")
