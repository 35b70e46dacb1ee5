"""Requests that are sent again because their answer was lost."""

from concurrent.futures import ThreadPoolExecutor
from secrets import token_hex

import pytest

from support.server import Caller, RemoteGame, code, director, ok


@pytest.fixture(scope="module")
def dee(server):
    return director(server)


def keyed(caller, path, body, key="one"):
    return caller.post(path, body, {"Idempotency-Key": key})


@pytest.mark.parametrize("kind", ["games", "forks", "tournaments", "seasons"])
def test_a_request_that_is_sent_four_times_at_once_creates_one_thing(server, dee, kind):
    path, body = f"/v1/{kind}", {"game": "tichu"} | ({} if kind == "games" else {"title": "Cup"})
    if kind == "forks":
        game = RemoteGame(server.http, "jolly-roger")
        ok(game.move(0, "resign"))
        path, body = f"{game.path}/forks", {"at": 3}
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: ok(keyed(dee, path, body)), range(4))
    assert others == [first] * 3
    assert ok(keyed(dee, path, body, "two"))["id"] != first["id"]


def test_a_key_counts_for_one_caller_and_one_body_and_not_after_a_refusal(server):
    ann, bob = Caller.sign_up(server.http), Caller.sign_up(server.http)
    asked = (ann, "tichu"), (bob, "tichu"), (ann, "shanghaien")
    [first, _, _] = {ok(keyed(caller, "/v1/games", {"game": game}))["id"]: game for caller, game in asked}
    assert keyed(ann, f"/v1/games/{first}/bots", {}).status_code == 403
    ok(ann.post(f"/v1/games/{first}/seats"))
    assert [ok(keyed(ann, f"/v1/games/{first}/bots", {})) for _ in range(2)] == [{"seat": 1}] * 2


def test_entrants_are_entered_once_and_their_tokens_are_not_shown_again(dee):
    path = "/v1/tournaments/" + ok(dee.post("/v1/tournaments", {"title": "Cup", "game": "shanghaien"}))["id"]
    body = {"entrants": [{"players": ["Nina"]}]}
    ok(keyed(dee, f"{path}/entrants", body))
    assert code(keyed(dee, f"{path}/entrants", body)) == (409, "conflict")
    assert len(ok(dee.get(path))["entrants"]) == 1


def test_a_caller_who_chooses_the_token_needs_no_answer(server):
    first, second = ({"New-Token": f"dk{token_hex(32)}"} for _ in range(2))
    made, again = (ok(Caller(server.http).post("/v1/players", {"name": "Nina"}, first)) for _ in range(2))
    assert made == again == {"id": made["id"], "token": first["New-Token"]}
    old, new = (Caller(server.http, each["New-Token"]) for each in (first, second))
    path = f"/v1/players/{made['id']}/token"
    assert [each.post(path, None, second).status_code for each in (old, old, new)] == [201, 401, 201]
    assert ok(new.get("/v1/me"))["id"] == made["id"]

    bob = Caller.sign_up(server.http)
    assert code(bob.post(f"/v1/players/{bob.id}/token", None, second)) == (409, "conflict")
    assert bob.post(f"/v1/players/{bob.id}/token", None, {"New-Token": "dk1234"}).status_code == 400
    assert ok(bob.get("/v1/me"))["id"] == bob.id
