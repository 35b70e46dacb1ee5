import json

import pytest

from decklog.domain.games.registry import game_ids
from support.server import Caller, RemoteGame, Server, code, ok, short


def test_each_game_is_played_over_http_across_a_restart_and_audits_with_no_database(tmp_path):
    with Server(tmp_path / "home") as server:
        games = [RemoteGame(server.http, kind, options=short(kind)).play(20) for kind in game_ids()]
        before = [game.sight() for game in games]
        server.stop()
        server.start()
        assert [game.sight() for game in games] == before
        for game in games:
            assert game.play().sight()["finished"]
            (tmp_path / game.id).write_bytes(server.http.get(f"{game.path}/record").content)
        [key] = ok(server.http.get("/v1/keys"))["keys"]
    elsewhere = Server(tmp_path / "no-home")
    audit = elsewhere.run("audit", "--json", "--key", key, *(tmp_path / game.id for game in games))
    clean = [{"id": game.id, "ok": True, "step": None, "problem": None, "caveats": []} for game in games]
    verdicts = [json.loads(line) for line in audit.stdout.splitlines()]
    assert [{key: each[key] for key in clean[0]} for each in verdicts] == clean
    assert not elsewhere.home.exists()


def test_a_seat_sees_its_own_cards_and_nobody_sees_anothers(server):
    game = RemoteGame(server.http, "tichu")
    dealt = [event for step in ok(game.players[1].get(f"{game.path}/steps")) for event in step["events"]]
    cards = [(event["seat"], len(event["cards"]), len(event["unseen"])) for event in dealt if event["type"] == "Dealt"]
    assert cards == [(0, 0, 0), (1, 8, 0), (2, 0, 0), (3, 0, 0)]
    assert code(game.players[1].get(game.path, seat=0)) == (403, "secret")
    assert code(game.players[1].get(f"{game.path}/steps", seat="all")) == (403, "secret")
    assert code(game.players[1].get(f"{game.path}/record")) == (403, "secret")
    assert code(game.players[1].post(f"{game.path}/forks", {"at": 1})) == (403, "secret")
    spectator = ok(server.http.get(game.path))
    assert (spectator["seat"], spectator["legal"]) == (None, [])


def test_only_its_mover_is_shown_a_move_and_nobody_a_salt_until_the_end(server):
    game = RemoteGame(server.http, "jolly-roger").play(1)
    last = [ok(player.get(f"{game.path}/steps"))[-1] for player in game.players]
    assert [(bool(step["move"]), step["salt"]) for step in last] == [(True, None), (False, None)]
    game.play()
    assert all(step["salt"] for step in ok(server.http.get(f"{game.path}/steps")))


def test_an_earlier_step_is_seen_as_it_was(server):
    game = RemoteGame(server.http, "shanghaien").play(5)
    then = game.sight(1)
    game.play(5)
    assert ok(game.players[1].get(game.path, at=then["version"])) == then
    assert code(game.players[1].get(game.path, at=9999)) == (422, "malformed")


def test_a_refused_move_names_its_rule_and_changes_nothing(server):
    game = RemoteGame(server.http, "shanghaien")
    before = game.sight()
    assert code(refused := game.move(1, "throw")) == (422, "illegal")
    assert "Player 0" in refused.json()["detail"]
    assert code(game.move(0, "juggle")) == (422, "malformed")
    assert code(game.move(0, "throw", expected_version=0)) == (409, "stale")
    assert code(Caller.sign_up(server.http).post(f"{game.path}/moves", {"move": "throw"})) == (403, "forbidden")
    assert code(Caller(server.http).post(f"{game.path}/moves", {"move": "throw"})) == (401, "unauthorized")
    assert code(Caller(server.http, "made-up").get(game.path)) == (401, "unauthorized")
    assert game.sight() == before


def test_a_retry_gets_the_first_answer_even_after_play_has_gone_on_and_a_restart(tmp_path):
    with Server(tmp_path / "home") as server:
        game = RemoteGame(server.http, "shanghaien")
        first = ok(game.move(0, "throw", key="k", expected_version=3))
        version = game.play(1).sight()["version"]
        server.kill()
        server.start()
        assert ok(game.move(0, "throw", key="k", expected_version=3)) == first
        assert game.sight()["version"] == version
        assert code(game.move(0, "shanghai", key="k")) == (422, "retry-key-reused")
        assert ok(game.move(1, "throw", key="k"))["version"] > version


def test_seats(server):
    ann, bob, eve = (Caller.sign_up(server.http) for _ in range(3))
    path = f"/v1/games/{ok(ann.post('/v1/games', {'game': 'jolly-roger'}))['id']}"
    seated = ok(ann.post(f"{path}/seats", {"seat": 1}))
    assert ok(ann.post(f"{path}/seats", {"seat": 1})) == seated
    assert code(ann.post(f"{path}/seats", {"seat": 0})) == (409, "conflict")
    assert code(ann.post(f"{path}/moves", {"move": "pick 1"})) == (422, "illegal")
    assert code(bob.post(f"{path}/seats", {"seat": 1})) == (409, "conflict")
    assert code(bob.post(f"{path}/seats", {"seat": 2})) == (422, "malformed")
    assert ok(bob.post(f"{path}/seats"))["seat"] == 0
    assert code(eve.post(f"{path}/seats")) == (409, "conflict")


def test_a_fork_is_joined_anew_and_leaves_its_parent_alone(server):
    game = RemoteGame(server.http, "jolly-roger").play()
    record = server.http.get(f"{game.path}/record").content
    path = f"/v1/games/{ok(game.players[0].post(f'{game.path}/forks', {'at': 2}))['id']}"
    for player in game.players:
        ok(player.post(f"{path}/seats"))
    assert ok(game.players[0].get(path))["view"] == ok(game.players[0].get(game.path, at=3))["view"]
    assert server.http.get(f"{path}/record").content.splitlines()[:3] == record.splitlines()[:3]
    assert server.http.get(f"{game.path}/record").content == record


def test_the_lobby_is_paged_without_gap_or_double(server):
    ann = Caller.sign_up(server.http, "Zoë")
    made = [ok(ann.post("/v1/games", {"game": "shanghaien"}))["id"] for _ in range(5)]
    for game_id in made:
        ok(ann.post(f"/v1/games/{game_id}/seats"))
    page = ok(ann.get("/v1/games", player=ann.id, limit=2))
    found = page["games"]
    while page["next"]:
        page = ok(ann.get("/v1/games", player=ann.id, limit=2, before=page["next"]))
        found += page["games"]
    assert [game["id"] for game in found] == made[::-1]
    assert {(game["status"], *game["names"]) for game in found} == {("open", "Zoë", "South")}


@pytest.mark.parametrize(
    ("path", "body", "expected"),
    [
        ("/v1/games", b"{", (400, "bad-request")),
        ("/v1/games", b"", (400, "bad-request")),
        ("/v1/games", b"\xff\xfe", (400, "bad-request")),
        ("/v1/games", b'{"game": "\xff"}', (400, "bad-request")),
        ("/v1/games", b"[" * 100_000, (400, "bad-request")),
        ("/v1/games", b" " * 1_000_000, (413, "too-large")),
        ("/v1/games", b'{"game": "tichu", "option": {}}', (400, "bad-request")),
        ("/v1/games", b'{"game": "chess"}', (422, "malformed")),
        ("/v1/games", b'{"game": "tichu", "options": {"jokers": 1}}', (422, "malformed")),
        ("/v1/games", b'{"game": "tichu", "options": {"hands": 0}}', (422, "malformed")),
        ("/v1/games/none/moves", b'{"move": "pass"}', (404, "not-found")),
        ("/v1/players", b'{"name": " "}', (422, "malformed")),
        ("/v1/players", b'{"name": "a\\u001b[2J"}', (422, "malformed")),
        ("/v1/nothing", b"{}", (404, "not-found")),
        ("/v1/keys", b"{}", (405, "method-not-allowed")),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_bad_request_gets_a_problem(server, path, body, expected):
    assert code(server.http.post(path, content=body, headers=Caller.sign_up(server.http).headers)) == expected


def test_the_document_types_views_and_the_page_has_a_policy(server):
    schemas = ok(server.http.get("/schema"))["components"]["schemas"]
    assert {"$ref": "#/components/schemas/tichu.TichuView"} in schemas["GameSight"]["properties"]["view"]["anyOf"]
    assert [name for name in schemas if name.startswith(("decklog", "domain", "services"))] == []
    assert "default-src 'none'; script-src 'self'" in server.http.get("/").headers["content-security-policy"]


def test_no_token_is_stored(server):
    token = Caller.sign_up(server.http).token
    assert not any(token.encode() in file.read_bytes() for file in server.home.iterdir() if file.is_file())
