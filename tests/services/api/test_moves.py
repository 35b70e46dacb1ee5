"""A plainly written move takes a short way past the router. Nobody can tell by the answer."""

import json

import pytest

from decklog.services.server.api.short_path import plain_move, plain_mover
from support.server import RemoteGame, code, ok

GAME = "ab" * 16
PLAIN = [(b"authorization", b"Bearer dk1"), (b"idempotency-key", b"k")]


def send(game, seat, body, *, routed, key="k", token=None):
    """The scheme's name is good in any case, but only its usual one counts as plain."""
    authorization = f"{'bearer' if routed else 'Bearer'} {token or game.players[seat].token}"
    headers = {"Authorization": authorization, "Idempotency-Key": key}
    return game.players[seat].http.post(f"{game.path}/moves", content=json.dumps(body), headers=headers)


def whole(response):
    return response.status_code, {**response.headers, "date": None}, response.content


def test_a_move_and_each_refusal_are_answered_alike_both_ways(server):
    game = RemoteGame(server.http, "shanghaien")
    seat, move, version = game.next_move()
    requests = [
        (200, seat, {"move": move, "expected_version": version}, {}),
        (409, seat, {"move": move, "expected_version": version}, {"key": "late"}),
        (422, seat, {"move": "nonsense"}, {"key": "other"}),
        (422, seat, {"move": "resign"}, {}),
        (401, seat, {"move": move}, {"token": "unknown"}),
    ]
    for status, mover, body, more in requests:
        short, routed = (send(game, mover, body, routed=routed, **more) for routed in (False, True))
        assert short.status_code == status
        assert whole(short) == whole(routed)


@pytest.mark.parametrize("body", [{}, {"move": 1}, {"move": "throw", "version": 3}, {"move": "x" * 2000}, None])
def test_a_doubtful_body_reaches_the_route_which_says_what_is_wrong(server, body):
    game = RemoteGame(server.http, "shanghaien")
    short, routed = (send(game, 0, body, routed=routed) for routed in (False, True))
    assert code(short) == (400, "bad-request")
    assert whole(short) == whole(routed)


def test_a_body_that_comes_in_pieces_is_read_whole(server):
    game = RemoteGame(server.http, "shanghaien")
    seat, move, version = game.next_move()
    pieces = iter([json.dumps({"move": move}).encode(), b" " * 100_000])
    answer = server.http.post(f"{game.path}/moves", content=pieces, headers=game.players[seat].headers)
    assert ok(answer)["version"] > version


def test_only_what_raises_no_doubt_is_plain():
    def mover(headers=PLAIN, method="POST", path=f"/v1/games/{GAME}/moves"):
        return plain_mover({"method": method, "path": path, "headers": headers})

    assert mover() == ("dk1", GAME, "k", "")
    assert mover(PLAIN[:1]) == ("dk1", GAME, None, "")
    doubtful = [
        mover(method="GET"),
        mover(path="/v1/games/ab/moves"),
        mover(PLAIN[1:]),
        mover([(b"authorization", b"bearer dk1")]),
        mover([*PLAIN, (b"authorization", b"Bearer dk2")]),
        *(mover([PLAIN[0], (b"idempotency-key", key)]) for key in (b"", b"k" * 129, b"\xff")),
        plain_move({"body": b'{"move": "throw"}', "more_body": True}),
        plain_move({"body": b'{"move": "\xff"}'}),
        plain_move({"type": "http.disconnect"}),
    ]
    assert not any(doubtful)
