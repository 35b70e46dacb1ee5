import pytest

from support.server import Caller, code, director, ok
from support.signing import Device, SignedGame

UNSIGNED = (403, "unsigned")


@pytest.fixture
def game(server):
    return SignedGame(server.http)


def steps(game, seat=None):
    caller = Caller(game.players[0].http) if seat is None else game.players[seat]
    return ok(caller.get(f"{game.path}/steps"))


def audits(game):
    ok(game.send(0, game.signed(0, "resign")))
    return ok(game.players[0].get(f"{game.path}/audit"))["ok"]


def test_simultaneous_signed_moves_do_not_collide_and_each_counts_once(game):
    bodies = [game.signed(seat, " Decline ") for seat in range(4)]
    for seat, body in enumerate(bodies):
        ok(game.send(seat, body))
    assert code(game.send(0, bodies[0])) == (409, "stale")
    assert (steps(game)[0]["events"][0]["format"], f"key {game.devices[0].key}\n" in game.receipts[0]) == (2, True)
    assert audits(game)


def test_a_seat_with_a_key_cannot_move_or_resign_without_it(game):
    sight, other = game.sight(), game.signed(1, "decline")
    elsewhere = game.devices[0].sign("move", "0" * 32, 0, sight["version"], sight["head"], "decline")
    other_history = game.devices[0].sign("move", game.id, 0, sight["version"], "0" * 64, "decline")
    altered = game.signed(0, "decline") | {"move": "grand"}
    for body in ({"move": "resign"}, other, elsewhere, other_history, altered, altered | {"signature": "?"}):
        assert code(game.send(0, body)) == UNSIGNED
    assert game.sight()["version"] == sight["version"]


def test_only_the_mover_sees_a_signature_until_the_game_ends(game):
    body = game.signed(1, "decline")
    ok(game.send(1, body))
    assert steps(game, 1)[-1]["signed"] == {"seen": body["seen"], "text": "decline", "signature": body["signature"]}
    assert [steps(game, seat)[-1]["signed"] for seat in (None, 0, 3)] == [None] * 3
    assert audits(game)
    assert body["signature"] in str(steps(game))


def test_a_seat_without_a_key_plays_as_before_and_an_unsigned_game_takes_no_key(server):
    game = SignedGame(server.http, keyed=[0])
    ok(game.send(1, {"move": "decline"}))
    assert (game.sight()["keys"], audits(game)) == ([game.devices[0].key, None, None, None], True)
    ann = Caller.sign_up(server.http)
    for signed, key, refusal in ((False, Device().key, (409, "conflict")), (True, "AAAA", (422, "malformed"))):
        path = f"/v1/games/{ok(ann.post('/v1/games', {'game': 'tichu', 'signed': signed}))['id']}"
        assert code(ann.post(f"{path}/seats", {"key": key})) == refusal


@pytest.mark.parametrize("signed", [True, False])
def test_after_a_change_of_key_only_the_new_one_moves_and_no_time_is_gained(server, signed):
    game, new = SignedGame(server.http, clock={"bank": 600, "increment": 60}), Device()
    assert code(game.change_key(0, game.signed(1, new.key, "key"))) == UNSIGNED
    body = game.signed(0, new.key, "key") if signed else {"key": new.key}
    assert ok(game.change_key(0, body))["version"] == ok(game.change_key(0, body))["version"]
    assert (game.sight()["clocks"][0] <= 600_000, steps(game, 2)[-1]["events"][0]["key"]) == (True, new.key)
    assert code(game.send(0, game.signed(0, "decline"))) == UNSIGNED
    game.devices[0] = new
    assert audits(game)


def test_a_director_with_a_players_token_cannot_move_for_her_and_the_log_shows_the_attempt(server, game):
    token = ok(director(server).post(f"/v1/players/{game.players[1].id}/token"))["token"]
    assert code(Caller(server.http, token).post(f"{game.path}/moves", {"move": "grand"})) == UNSIGNED
    assert [step["events"][0]["type"] for step in steps(game)[-2:]] == ["TokenReplaced", "Looked"]
    assert audits(game)
