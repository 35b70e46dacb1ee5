"""No seat sees another's signature while cards are hidden, since it could try every possible gift against it."""

import json
from itertools import islice

from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.remote_tournament import RemoteTournament
from support.secrets import Secrets
from support.server import Caller, director, events, ok
from support.signing import Device, SignedGame

ROUTES = ("", "?at=9", "?seat=0", "?seat=all", "/steps", "/steps?seat=0", "/steps?seat=all", "/refusals", "/seats")
ROUTES += ("/outline", "/record", "/audit", "/review", "/why?at=9&seat=0&move=pass", "?at=9&complete=true")


def all_that_is_served(caller, path, steps):
    texts = [caller.get(route).text for route in ("/v1/games", "/v1/me/turns", *(path + each for each in ROUTES))]
    with caller.stream(f"{path}/stream") as response:
        texts.append(json.dumps(list(islice(events(response), steps))) if response.is_success else "")
    return "\n".join(texts)


def secrets_of(server, game_id):
    with open_host(Settings(server.home)) as host:
        return Secrets(host, game_id, [])


def test_a_signed_gift_and_a_refused_one_reach_no_other_seat_and_no_spectator(server, tmp_path):
    game, dee = SignedGame(server.http), director(server)
    for seat in range(4):
        ok(game.send(seat, game.signed(seat, "decline")))
    gift = game.signed(0, next(move for move in game.sight(0)["legal"] if move.startswith("give")))
    ok(game.send(0, gift))
    assert game.send(0, refused := game.signed(0, gift["move"])).status_code == 422
    answer = game.send(1, game.signed(1, next(move for move in game.sight(1)["legal"] if move.startswith("give"))))
    secrets = secrets_of(server, game.id)

    assert secrets.found_in(answer.text, 1) == set()
    for seat, caller in (*enumerate(game.players), (None, Caller(server.http)), (None, dee)):
        text = all_that_is_served(caller, game.path, len(secrets.steps))
        assert secrets.found_in(text, seat) == set(), seat
        assert (gift["signature"] in text, refused["signature"] in text) == (seat == 0, False), seat
    assert "signature" in secrets.found_in(all_that_is_served(game.players[0], game.path, len(secrets.steps)), 1)

    replayed, page = server.run("replay", game.id, "--json"), tmp_path / "case.html"
    assert (replayed.returncode, secrets.found_in(replayed.stdout)) == (0, set())
    assert server.run("dispute", "report", game.id, "--at", 10, "--look", "-o", page).returncode == 0
    assert "signature" not in secrets.found_in(page.read_text())
    for seat, sight in enumerate(ok(dee.post(f"{game.path}/looks"))["seats"]):
        assert secrets.found_in(json.dumps(sight), seat) == set()


def test_a_finished_game_on_a_hidden_board_keeps_its_signatures_until_the_board_opens(server):
    cup = RemoteTournament(director(server), "tichu", 4, system="duplicate", rounds=1, boards=1, signed=True)
    first, last = (table["legs"][0] for table in cup.pair())
    path, device = f"/v1/games/{first['game']}", Device()
    signer, *others = (caller for entrant in first["sides"] for caller in cup.teams[entrant])
    seat = ok(signer.post(f"{path}/seats", {"key": device.key}))["seat"]
    for caller in others:
        ok(caller.post(f"{path}/seats"))
    sight = ok(signer.get(path))
    move = device.sign("move", first["game"], seat, sight["version"], sight["head"], "decline")
    ok(signer.post(f"{path}/moves", move))
    steps = ok(others[0].post(f"{path}/moves", {"move": "resign"}))["version"] + 1

    callers = [signer, *others, cup.teams[last["sides"][0]][0], cup.director]
    assert [move["signature"] in all_that_is_served(each, path, steps) for each in callers] == [True] + [False] * 5
    cup.resign(last)
    assert move["signature"] in others[0].get(f"{path}/steps").text
