import json

import pytest

from decklog.domain.log.record import Record
from decklog.domain.table.audit import audit
from support.server import Caller, RemoteGame, Server, code, director, ok, until


def test_a_name_is_changed_and_erased_in_a_game_and_its_fork_without_breaking_a_log(server):
    game = RemoteGame(server.http, "jolly-roger").play()
    ann, bob = game.players
    fork = f"/v1/games/{ok(ann.post(f'{game.path}/forks', {'at': 9}))['id']}"
    steps = Record.split(ann.get(f"{game.path}/record").content).lines
    assert code(bob.request("PUT", f"/v1/players/{ann.id}/name", {"name": "Eve"})) == (403, "forbidden")
    ok(ann.request("PUT", f"/v1/players/{ann.id}/name", {"name": "Annabel"}))
    assert ok(bob.get(f"{game.path}/seats")) == ["Annabel", "Player 1"]
    ok(director(server).request("DELETE", f"/v1/players/{ann.id}/name"))
    for path in (fork, game.path):
        record = Record.split(ann.get(f"{path}/record").content)
        assert json.loads(record.closing)["names"][0]["seats"] == ["", "Player 1"]
        assert audit(record).verdict.ok
    assert record.lines == steps


def test_sign_up_can_be_closed_and_a_director_still_adds_players(tmp_path):
    with Server(tmp_path / "home") as server:
        ann, dee = Caller.sign_up(server.http), director(server)
        assert code(ann.request("PUT", "/v1/sign-up", {"open": False})) == (403, "forbidden")
        ok(dee.request("PUT", "/v1/sign-up", {"open": False}))
        assert code(ann.post("/v1/players", {"name": "Eve"})) == (403, "forbidden")
        ok(dee.post("/v1/players", {"name": "Bob"}))
        assert code(ann.request("PUT", f"/v1/players/{ann.id}/director", {"director": True})) == (403, "forbidden")
        ok(dee.request("PUT", f"/v1/players/{ann.id}/director", {"director": True}))
        assert sorted(player["name"] for player in ok(ann.get("/v1/players"))) == ["Ann", "Bob", "Dee"]


def test_a_game_for_invited_players(server):
    ann, bob, eve = (Caller.sign_up(server.http) for _ in range(3))
    assert code(ann.post("/v1/games", {"game": "shanghaien", "invited": ["nobody"]})) == (404, "not-found")
    seats = f"/v1/games/{ok(ann.post('/v1/games', {'game': 'shanghaien', 'invited': [bob.id]}))['id']}/seats"
    assert code(eve.post(seats)) == (403, "forbidden")
    assert [ok(player.post(seats))["seat"] for player in (bob, ann)] == [0, 1]


def test_a_directors_look_is_a_step_and_no_director_looks_into_their_own_game(server):
    game, dee = RemoteGame(server.http, "tichu"), director(server)
    assert code(game.players[0].post(f"{game.path}/looks")) == (403, "forbidden")
    look = ok(dee.post(f"{game.path}/looks"))
    assert [seat["view"] for seat in look["seats"]] == [game.sight(seat)["view"] for seat in range(4)]
    assert ok(server.http.get(f"{game.path}/steps"))[-1]["events"] == [{"type": "Looked", "director": dee.id}]
    ok(dee.request("PUT", f"/v1/players/{game.players[0].id}/director", {"director": True}))
    assert code(game.players[0].post(f"{game.path}/looks")) == (403, "forbidden")
    assert code(game.players[0].post(f"{game.path}/actions", {"action": "abort"})) == (403, "forbidden")


def test_refused_moves_show_their_text_to_a_director_only_after_the_end(server):
    game, dee = RemoteGame(server.http, "tichu"), director(server)
    game.move(0, "play dragon")

    def moves(caller):
        return [attempt["move"] for attempt in ok(caller.get(f"{game.path}/refusals"))]

    assert (moves(game.players[0]), moves(game.players[1]), moves(dee)) == (["play dragon"], [], [None])
    assert ok(dee.post(f"{game.path}/actions", {"action": "abort"}))["cause"] == "aborted"
    assert moves(dee) == ["play dragon"]


def test_the_server_calls_time_by_itself(server):
    game = RemoteGame(server.http, "shanghaien", clock={"per_move": 0.3})
    until(lambda: game.sight()["finished"])
    assert (game.sight()["cause"], game.sight()["winners"]) == ("time", [1])


@pytest.mark.parametrize("clock", [{}, {"bank": 0}, {"bank": 5, "per_move": 5}, {"per_move": 5, "increment": 1}])
def test_a_clock_that_makes_no_sense_is_refused(server, clock):
    assert code(Caller.sign_up(server.http).post("/v1/games", {"game": "tichu", "clock": clock})) == (422, "malformed")


def test_a_director_gets_a_players_token_only_as_a_logged_look_and_never_an_opponents(server):
    game, dee = RemoteGame(server.http, "tichu"), director(server)
    ann, bob, cy, _ = game.players
    ok(dee.request("PUT", f"/v1/players/{bob.id}/director", {"director": True}))
    version = game.sight()["version"]
    assert code(bob.post(f"/v1/players/{ann.id}/token")) == (403, "forbidden")
    ok(cy.post(f"/v1/players/{cy.id}/token"))
    assert game.sight()["version"] == version
    ok(dee.post(f"/v1/players/{ann.id}/token"))
    _, replaced, looked = ok(server.http.get(f"{game.path}/steps", params={"after": version}))
    assert replaced["events"] == [{"type": "TokenReplaced", "director": dee.id, "seat": 0}]
    assert looked["events"] == [{"type": "Looked", "director": dee.id}]


def test_the_rules_for_replacing_a_token_hold_before_the_last_seat_is_taken(server):
    ann, bob, dee = Caller.sign_up(server.http), director(server, "Bob"), director(server)
    path = f"/v1/games/{ok(ann.post('/v1/games', {'game': 'tichu'}))['id']}"
    for player in (ann, bob):
        ok(player.post(f"{path}/seats"))
    assert code(bob.post(f"/v1/players/{ann.id}/token")) == (403, "forbidden")
    ok(ann.get("/v1/me"))
    ok(dee.post(f"/v1/players/{ann.id}/token"))
    assert ok(server.http.get(f"{path}/steps"))[-1]["events"] == [{"type": "Looked", "director": dee.id}]
