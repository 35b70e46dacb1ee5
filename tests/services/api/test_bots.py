from itertools import pairwise

import pytest

from decklog.domain.games.registry import game_ids
from support.server import Caller, RemoteGame, code, director, ok, until


def table(server, kind="jolly-roger"):
    ann = Caller.sign_up(server.http)
    return ann, f"/v1/games/{ok(ann.post('/v1/games', {'game': kind}))['id']}"


def test_a_bot_takes_a_seat_and_answers_a_persons_moves(server):
    ann, path = table(server)
    assert code(ann.post(f"{path}/bots", {})) == (403, "forbidden")
    ok(ann.post(f"{path}/seats", {"seat": 1}))
    assert code(ann.post(f"{path}/bots", {"bot": "os:system"})) == (400, "bad-request")
    assert ok(ann.post(f"{path}/bots", {"bot": "search"})) == {"seat": 0}
    assert ok(ann.get(f"{path}/seats")) == ["search", "Ann"]
    for _ in range(5):
        ok(ann.post(f"{path}/moves", {"move": until(lambda: ok(ann.get(path))["legal"])[0]}))
    assert {step["by"] for step in ok(ann.get(f"{path}/steps"))[4:]} >= {0, 1}


def test_bots_alone_play_each_game_to_its_end(server):
    dee = director(server)
    for kind in game_ids():
        made = ok(dee.post("/v1/games", {"game": kind, "options": {"hands": 1} if "tichu" in kind else {}}))
        path = f"/v1/games/{made['id']}"
        while None in ok(dee.get(path))["players"]:
            ok(dee.post(f"{path}/bots", {"bot": "heuristic"}))
        assert until(lambda path=path: ok(dee.get(path))["cause"], 120) == "played"


def test_bots_get_ready_and_play_their_tournament_games(server):
    dee = director(server)
    made = ok(dee.post("/v1/tournaments", {"title": "Bots", "game": "jolly-roger", "plan": {"system": "knockout"}}))
    path = f"/v1/tournaments/{made['id']}"
    ok(dee.post(f"{path}/bots", {"bots": ["random", "heuristic"]}))
    ok(dee.post(f"{path}/rounds", {}))
    assert until(lambda: ok(dee.get(f"{path}/rounds/1"))["finished"], 120)


@pytest.mark.parametrize("kind", game_ids())
def test_a_player_among_bots_gets_a_hint_that_can_be_played(server, kind):
    ann, path = table(server, kind)
    ok(ann.post(f"{path}/seats", {"seat": 0}))
    assert code(ann.get(f"{path}/hint")) == (409, "conflict")
    for _ in ok(ann.get(path))["players"][1:]:
        ok(ann.post(f"{path}/bots", {}))
    assert code(Caller.sign_up(server.http, "Bob").get(f"{path}/hint")) == (403, "forbidden")
    for _ in range(2):
        until(lambda: ok(ann.get(path))["awaited"] == [0])
        hint = ok(ann.get(f"{path}/hint"))
        assert ok(ann.get(f"{path}/hint")) == hint
        ok(ann.post(f"{path}/moves", {"move": hint["move"], "expected_version": hint["version"]}))


def test_there_is_no_hint_in_a_tournament_even_against_a_bot(server):
    dee, ann = director(server), Caller.sign_up(server.http)
    made = ok(dee.post("/v1/tournaments", {"title": "Cup", "game": "jolly-roger", "plan": {"system": "knockout"}}))
    path = f"/v1/tournaments/{made['id']}"
    ok(dee.post(f"{path}/bots", {"bots": ["random"]}))
    ok(dee.post(f"{path}/entrants", {"entrants": [{"players": [{"id": ann.id}]}]}))
    ok(dee.post(f"{path}/rounds", {}))
    (game,) = ok(ann.get(f"/v1/games?player={ann.id}"))["games"]
    ok(ann.post(f"/v1/games/{game['id']}/seats", {}))
    assert ok(ann.get(f"/v1/games/{game['id']}"))["seat"] is not None
    refusal = ann.get(f"/v1/games/{game['id']}/hint")
    assert (refusal.status_code, refusal.json()["detail"]) == (403, "There are no hints in a tournament.")


def test_a_game_is_reviewed_only_once_it_is_over(server):
    game = RemoteGame(server.http, "jolly-roger").play(10)
    assert code(game.players[0].get(f"{game.path}/review")) == (403, "secret")
    first, second = game.play().sight()["scores"]
    last = ok(server.http.get(f"{game.path}/review", timeout=300))["prospects"][-1]
    assert last["lead"] == dict.fromkeys(("mean", "low", "high"), first - second)


def test_a_trick_stays_open_for_a_persons_bomb_before_a_bot_takes_it(server):
    ann, path = table(server, "tichu")
    ok(ann.post(f"{path}/seats", {"seat": 0}))
    for _ in range(3):
        ok(ann.post(f"{path}/bots", {"bot": "heuristic"}))

    def taken_by_a_bot():
        if 0 in (sight := ok(ann.get(path)))["awaited"]:
            ann.post(f"{path}/moves", {"move": sight["legal"][0]})
        steps = pairwise(ok(ann.get(f"{path}/steps")))
        return [
            step["time"] - before["time"]
            for before, step in steps
            if step["by"] and {"TrickCollected", "DragonGiven"} & {event["type"] for event in step["events"]}
        ]

    assert until(taken_by_a_bot, 120)[0] >= 3000
