"""Each limit in docs/running.md: what is just within it is served, and what is just beyond gets a 4xx."""

import json
import socket
import time
from contextlib import ExitStack

import pytest

from decklog.services.server.live.rate_limits import RateLimits
from support.server import Caller, RemoteGame, Server, code, director, ok

BAD = (400, "bad-request")
LARGEST_BODY = 256 * 1024


def head(server, request_line, headers):
    """Sends a request's head alone. The connection stays open."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    lines = [f"{request_line} HTTP/1.1", "Host: localhost", *(f"{name}: {value}" for name, value in headers.items())]
    connection.sendall("\r\n".join([*lines, "", ""]).encode())
    return connection


def status(connection):
    return int(connection.recv(4096).split()[1])


def test_the_size_of_a_body(server):
    body = b'{"name": "Ann"}'.ljust(LARGEST_BODY)
    ok(server.http.post("/v1/players", content=body))
    assert code(server.http.post("/v1/players", content=body + b" ")) == (413, "too-large")
    assert code(server.http.post("/v1/players", content=iter([body, b" "]))) == (413, "too-large")


def test_a_body_that_is_announced_as_too_large_is_refused_before_it_is_sent(server):
    with head(server, "POST /v1/players", {"Content-Length": 10**9}) as connection:
        assert status(connection) == 413


def test_the_size_of_a_requests_head(server):
    ok(server.http.get("/v1/keys", headers={"Cookie": "a" * 30_000}))
    assert code(server.http.get("/v1/keys", headers={"Cookie": "a" * 33_000})) == (413, "too-large")
    assert code(server.http.get("/v1/games", params={"game": "a" * 33_000})) == (413, "too-large")


@pytest.mark.parametrize("depth", [1, 100, 900, 30_000])
@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}")])
def test_nesting(server, depth, opening, closing):
    body = f'{{"game": "tichu", "options": {{"hands": {opening * depth}1{closing * depth}}}}}'
    assert code(server.http.post("/v1/games", content=body, headers=Caller.sign_up(server.http).headers)) == BAD


def test_a_name(server):
    ann = Caller.sign_up(server.http, "🂡" * 64)
    assert code(ann.post("/v1/players", {"name": "a" * 65})) == (422, "malformed")
    assert code(ann.request("PUT", f"/v1/players/{ann.id}/name", {"name": "a" * 65})) == (422, "malformed")


def test_the_longest_text_fits_a_qr_code_and_a_longer_one_is_refused(server):
    dee = director(server)
    rows = ok(dee.post("/v1/qr-codes", {"text": "🀄" * 500}))["rows"]
    assert {len(row) for row in rows} == {len(rows)}
    assert code(dee.post("/v1/qr-codes", {"text": "x" * 501})) == (400, "bad-request")


@pytest.mark.parametrize(
    ("options", "most"),
    [
        (lambda size: {f"option{n}": 1 for n in range(size)}, 32),
        (lambda size: {"a" * size: 1}, 64),
        (lambda size: {"hands": "a" * size}, 64),
    ],
    ids=["count", "name", "value"],
)
def test_options(server, options, most):
    """Those within the limit reach the game, which does not know them."""
    ann = Caller.sign_up(server.http)
    assert code(ann.post("/v1/games", {"game": "tichu", "options": options(most)})) == (422, "malformed")
    assert code(ann.post("/v1/games", {"game": "tichu", "options": options(most + 1)})) == BAD


@pytest.mark.parametrize(
    ("terms", "most"),
    [
        (lambda ann, size: {"invited": [ann.id] * size}, 32),
        (lambda ann, size: {"clock": {"bank": size}}, 30 * 24 * 3600),
    ],
    ids=["invited", "clock"],
)
def test_a_games_terms(server, terms, most):
    ann = Caller.sign_up(server.http)
    ok(ann.post("/v1/games", {"game": "tichu", **terms(ann, most)}))
    assert code(ann.post("/v1/games", {"game": "tichu", **terms(ann, most + 1)})) == BAD


def test_entropy_a_move_and_a_retry_key(server):
    ann = Caller.sign_up(server.http)
    seats = f"/v1/games/{ok(ann.post('/v1/games', {'game': 'tichu'}))['id']}/seats"
    assert code(ann.post(seats, {"entropy": "a" * 257})) == BAD
    ok(ann.post(seats, {"entropy": "a" * 256}))
    game = RemoteGame(server.http, "tichu")
    assert code(game.move(0, "resign".ljust(257))) == code(game.move(0, "resign", key="k" * 129)) == BAD
    ok(game.move(0, "resign".ljust(256), key="k" * 128))


def test_the_size_of_a_page(server):
    dee, game = director(server), RemoteGame(server.http, "tichu")
    for path, most in {"/v1/games": 200, "/v1/players": 200, f"{game.path}/steps": 5000}.items():
        ok(dee.get(path, limit=most))
        assert code(dee.get(path, limit=most + 1)) == code(dee.get(path, limit=0)) == BAD


@pytest.fixture
def many_files():
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= hard < 11_000:
        pytest.skip("needs 11,000 open files")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 11_000), hard))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def test_streams_of_a_token_an_address_and_a_node(tmp_path, many_files):
    with Server(tmp_path / "home") as server, ExitStack() as held:
        game = RemoteGame(server.http, "jolly-roger")
        path = f"{game.path}/stream?after=1000"

        def fill(count, headers):
            """Opens so many streams, and returns why one more is refused."""
            for _ in range(count // 200):
                batch = [held.enter_context(head(server, f"GET {path}", headers)) for _ in range(200)]
                assert set(map(status, batch)) == {200}
            with server.http.stream("GET", path, headers=headers) as refusal:
                assert (refusal.status_code, refusal.headers.get("retry-after")) == (429, "1")
                return json.loads(refusal.read())["detail"]

        assert fill(1000, game.players[0].headers) == "One token can hold 1000 streams."
        assert fill(4000, {}) == "One address can hold 5000 streams."
        fill(5000, {"X-Forwarded-For": "127.0.0.2"})
        assert fill(0, {"X-Forwarded-For": "127.0.0.3"}) == "One node can hold 10000 streams."
        game.play(1)


def admitted(caller, headers=None):
    """How many requests are served before the first refusal, and that refusal."""
    for count in range(5000):
        if (response := caller.request("GET", "/v1/keys", headers=headers)).is_error:
            return count, response
    return None, None


def test_the_rate_of_a_token_and_of_an_address(tmp_path):
    with Server(tmp_path / "home", DECKLOG_RATE_LIMIT="100") as server:
        addresses = ({"X-Forwarded-For": f"127.0.1.{n}"} for n in range(1, 255))

        def within_one_window():
            address, ann = next(addresses), Caller.sign_up(server.http)
            (by_token, first), (by_address, second) = admitted(ann, address), admitted(Caller(server.http), address)
            assert code(first) == code(second) == (429, "rate-limited")
            assert 1 <= int(second.headers["retry-after"]) <= 10
            # Counts start anew every ten seconds, which may be in the middle of this.
            return (by_token, by_address) == (10, 90)

        assert any(within_one_window() for _ in range(3))
        ok(server.http.get("/v1/keys", headers=next(addresses)))


def test_the_default_rates_spare_loopback(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1003.0)
    rates = RateLimits(None)
    assert [rates.wait("hall", "token") for _ in range(2001)] == [0] * 2000 + [7]
    assert [rates.wait("hall", None) for _ in range(18_001)] == [0] * 18_000 + [7]
    assert not any(rates.wait("127.0.0.1", "token") for _ in range(20_001))
