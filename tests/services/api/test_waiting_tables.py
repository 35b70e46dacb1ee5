"""Leaving and cancelling over HTTP, and a server whose host has set other limits."""

from support.server import Caller, RemoteGame, Server, code, events, ok, until


def test_whoever_leaves_hears_no_more_of_that_seat(server):
    ann, *others = (Caller.sign_up(server.http) for _ in range(5))
    path = f"/v1/games/{ok(ann.post('/v1/games', {'game': 'tichu'}))['id']}"
    ok(ann.post(f"{path}/seats"))
    assert ok(others[0].get(path))["creator"] == ann.id
    with ann.stream(f"{path}/stream") as response:
        steps = events(response)
        assert [next(steps)["n"], next(steps)["n"]] == [0, 1]
        left = ok(ann.request("DELETE", f"{path}/seats"))
        assert (left["seat"], left["players"]) == (None, [None] * 4)
        for player in others:
            ok(player.post(f"{path}/seats"))
        deal = next(step for step in steps if step["events"][0]["type"] == "HandStarted")
    spectator, seated = (ok(each.get(f"{path}/steps"))[deal["n"]] for each in (Caller(server.http), others[0]))
    assert deal["events"] == spectator["events"] != seated["events"]


def test_a_server_keeps_the_limits_that_its_host_has_set(tmp_path):
    with Server(tmp_path / "home", DECKLOG_OPEN_TABLES="2", DECKLOG_BOT_SEATS="1") as server:
        ann = Caller.sign_up(server.http)
        first, second = (f"/v1/games/{ok(ann.post('/v1/games', {'game': 'tichu'}))['id']}" for _ in range(2))
        assert code(ann.post("/v1/games", {"game": "tichu"})) == (409, "conflict")
        ok(ann.post(f"{first}/seats"))
        ok(ann.post(f"{first}/bots", {}))
        assert code(ann.post(f"{first}/bots", {})) == (409, "conflict")
        assert ok(ann.request("DELETE", first))["cause"] == "cancelled"
        game = RemoteGame(server.http, "tichu", options={"hands": 1000}, clock={"per_move": 1, "on_timeout": "default"})
    with Server(server.home, DECKLOG_EXPIRY_SECONDS="1", DECKLOG_ABSENCE_SECONDS="1") as server:
        assert until(lambda: ok(server.http.get(second))["cause"]) == "expired"
        assert until(lambda: ok(server.http.get(game.path))["cause"]) == "aborted"


def test_a_private_table_seats_only_those_who_have_its_invitation(server):
    ann, bob, eve = (Caller.sign_up(server.http) for _ in range(3))
    path = "/v1/games/" + ok(ann.post("/v1/games", {"game": "tichu", "private": True}))["id"]
    invitation = ok(ann.get(path))["invitation"]
    assert ok(eve.get(path))["private"]
    assert invitation not in eve.get(path).text + eve.get(f"{path}/steps").text
    for body in ({}, {"invitation": "gäste"}):
        assert code(eve.post(f"{path}/seats", body)) == (403, "forbidden")
    ok(bob.post(f"{path}/seats", {"invitation": invitation}))
    ok(bob.post(f"{path}/bots", {}))
    ok(ann.post(f"{path}/seats"))
    assert ok(bob.get(path))["invitation"] == invitation
