import json
from itertools import islice

from decklog.domain.log.notes import Verifier
from decklog.domain.log.statements import Receipt
from support.server import Caller, RemoteGame, code, events, ok


def test_a_stream_gives_the_steps_that_its_listener_may_see_each_with_a_receipt(server):
    game = RemoteGame(server.http, "tichu", options={"hands": 1})
    key = Verifier.parse(ok(server.http.get("/v1/keys"))["keys"][0])
    for listener in (game.players[1], Caller(server.http)):
        with listener.stream(f"{game.path}/stream") as response:
            served = ok(listener.get(f"{game.play(10).path}/steps"))
            heard = list(islice(events(response), len(served)))
        assert [step | {"receipt": None} for step in heard] == served
        assert all(
            Receipt.parse(key.open(step["receipt"])) == Receipt(game.id, step["n"], step["hash"]) for step in heard
        )


def test_a_stream_cut_at_every_event_resumes_with_no_gap_or_double_and_ends_with_the_game(server):
    game, heard = RemoteGame(server.http, "jolly-roger"), []
    while True:
        with game.players[0].stream(f"{game.path}/stream", heard and {"Last-Event-ID": str(heard[-1])}) as response:
            if response.status_code == 204:
                break
            game.play(1)
            heard.append(next(events(response))["n"])
    assert heard == list(range(game.sight()["version"] + 1))


def test_a_long_backlog_is_delivered_whole(server):
    game = RemoteGame(server.http, "tichu", options={"hands": 3}).play()
    with Caller(server.http).stream(f"{game.path}/stream") as response:
        heard = [step["n"] for step in events(response)]
    assert len(heard) > 200
    assert heard == list(range(game.sight()["version"] + 1))


def test_a_wrong_token_gets_a_refusal_and_no_event(server):
    game = RemoteGame(server.http, "tichu")
    refused = Caller(server.http, "wrong").get(f"{game.path}/stream")
    assert (*code(refused), "data:" in refused.text) == (401, "unauthorized", False)
    with game.players[0].stream(f"{game.path}/stream") as response:
        assert next(events(response))["n"] == 0


def test_replacing_a_token_closes_its_streams(server):
    game = RemoteGame(server.http, "jolly-roger")
    old = game.players[0]
    with old.stream(f"{game.path}/stream", {"Last-Event-ID": "2"}) as steps, old.stream("/v1/me/stream") as turns:
        heard, waiting = events(steps), events(turns)
        assert (next(heard)["n"], next(waiting)["id"]) == (3, game.id)
        game.players[0] = Caller(server.http, ok(old.post(f"/v1/players/{old.id}/token"))["token"])
        game.play(3)
        assert (list(heard), list(waiting)) == ([], [])
    assert code(old.get("/v1/me")) == code(old.post(f"{game.path}/moves", {"move": "resign"})) == (401, "unauthorized")


def test_one_stream_says_your_turn_over_all_games(server):
    ann, bob = Caller.sign_up(server.http), Caller.sign_up(server.http)

    def sit(*players):
        game_id = ok(ann.post("/v1/games", {"game": "jolly-roger"}))["id"]
        for player in players:
            ok(player.post(f"/v1/games/{game_id}/seats"))
        return game_id

    first = sit(ann, bob)
    with ann.stream("/v1/me/stream") as response:
        turns = events(response)
        assert next(turns) == {"id": first, "version": 3, "seat": 0}
        second = sit(bob, ann)
        ok(bob.post(f"/v1/games/{second}/moves", {"move": ok(bob.get(f"/v1/games/{second}"))["legal"][0]}))
        assert next(turns) == {"id": second, "version": 4, "seat": 1}


def named_events(response):
    name = None
    for field, _, value in (line.partition(": ") for line in response.iter_lines()):
        if field == "event":
            name = value
        elif field == "data":
            yield name, json.loads(value)


def test_a_combined_stream_names_each_event_and_goes_on_when_one_topic_ends(server):
    first, second = RemoteGame(server.http, "jolly-roger"), RemoteGame(server.http, "jolly-roger")
    ann, one, two = first.players[0], f"games/{first.id}", f"games/{second.id}"
    with ann.stream(f"/v1/stream?topics=me,{one}:2,{two}:3,tournaments/none") as response:
        heard = named_events(response)
        assert next(heard) == ("end", "tournaments/none")
        opening = dict(islice(heard, 2))
        assert opening["me"]["id"] == first.id
        assert [opening[one] | {"receipt": None}] == ok(ann.get(f"{first.path}/steps", after=2))
        ok(first.move(0, "resign"))
        assert [step["n"] for _, step in iter(heard.__next__, ("end", one))] == [4, 5]
        second.play(1)
        name, step = next(heard)
        assert (name, step["n"]) == (two, 4)
        ok(ann.post(f"/v1/players/{ann.id}/token"))
        assert list(heard) == []
    with Caller(server.http).stream(f"/v1/stream?topics=me,{one}:5") as response:
        assert list(named_events(response)) == [("end", "me"), ("end", one)]
