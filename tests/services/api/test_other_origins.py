"""What a script on another web site may read."""

import pytest

from support.server import Caller, ok

ORIGIN, ALLOWED = {"Origin": "https://club.example.org"}, "access-control-allow-origin"


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/v1/tournaments", 200),
        ("HEAD", "/v1/keys", 200),
        ("GET", "/v1/tournaments/0/standings", 404),
        ("GET", "/v1/games?limit=many", 400),
        ("GET", "/v1/me", 401),
        pytest.param("GET", "/v1/keys?" + "x" * 33_000, 413, id="refused before routing"),
    ],
)
def test_it_reads_public_answers_and_errors_without_credentials(server, method, path, status):
    answer = server.http.request(method, path, headers=ORIGIN)
    assert (answer.status_code, answer.headers[ALLOWED]) == (status, "*")
    assert "access-control-allow-credentials" not in answer.headers


def test_it_follows_a_stream_and_may_resume_it_but_never_with_a_token(server):
    path = f"/v1/games/{ok(Caller.sign_up(server.http).post('/v1/games', {'game': 'tichu'}))['id']}/stream"
    with server.http.stream("GET", path, headers=ORIGIN) as answer:
        assert (answer.status_code, answer.headers[ALLOWED]) == (200, "*")
    preflight = server.http.options(path, headers=ORIGIN | {"Access-Control-Request-Method": "GET"})
    assert (preflight.status_code, preflight.headers[ALLOWED]) == (204, "*")
    assert preflight.headers["access-control-allow-headers"] == "Last-Event-ID, Prefer"


def test_it_reads_no_token_no_answer_to_a_token_and_nothing_of_the_operator(server):
    http, ann = server.http, Caller.sign_up(server.http)
    answers = [
        http.post("/v1/players", json={"name": "Eve"}, headers=ORIGIN),
        http.options("/v1/players", headers=ORIGIN | {"Access-Control-Request-Method": "POST"}),
        http.get("/v1/me", headers=ORIGIN | ann.headers),
        http.get("/metrics", headers=ORIGIN),
        http.get("/health", headers=ORIGIN),
    ]
    assert [(each.is_success, ALLOWED in each.headers) for each in answers] == [(True, False)] * len(answers)
