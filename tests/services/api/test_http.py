"""What HTTP clients other than ours send and expect."""

import asyncio
import socket
from http.client import HTTPResponse
from unittest.mock import Mock, call

import pytest

from decklog.services.server.process import listen
from decklog.services.server.protocol import OneWriteTransport
from support.nodes import metric, read_until
from support.server import Caller, RemoteGame, code, ok, until

H2C = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABkAAQAoAAAAAIAAAAA"}


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=30)


def head(request_line, headers):
    lines = [request_line, "Host: localhost", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
    return "\r\n".join(lines).encode()


@pytest.mark.parametrize(
    "offer", [H2C, {"Connection": "upgrade", "Upgrade": "websocket"}, H2C | {"Connection": "close, Upgrade"}]
)
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_arrives_although_the_client_offers_another_protocol(server, offer, chunked):
    ann = Caller.sign_up(server.http)
    path = f"/v1/games/{ok(ann.post('/v1/games', {'game': 'tichu'}))['id']}/seats"
    body = iter([b'{"seat"', b": 1}"]) if chunked else b'{"seat": 1}'
    assert ok(server.http.post(path, content=body, headers=ann.headers | offer))["seat"] == 1


def test_such_a_body_may_wait_for_100_continue(server):
    body = b'{"name": "Ann"}'
    with connect(server) as connection:
        headers = H2C | {"Content-Length": len(body), "Expect": "100-continue"}
        connection.sendall(head("POST /v1/players HTTP/1.1", headers))
        assert read_until(connection, b"\r\n\r\n").startswith(b"HTTP/1.1 100 ")
        connection.sendall(body)
        (response := HTTPResponse(connection)).begin()
        assert response.status == 201


def test_such_requests_are_each_answered_once_when_they_come_in_one_piece(server):
    inner = head("GET /health HTTP/1.1", {})
    requests = [
        head("GET /v1/keys HTTP/1.1", H2C),
        head("POST /v1/keys HTTP/1.1", H2C | {"Content-Length": len(inner)}) + inner,
        head("GET /v1/nothing HTTP/1.1", H2C | {"Connection": "Upgrade, close"}),
    ]
    with connect(server) as connection:
        connection.sendall(b"".join(requests))
        answers = connection.makefile("rb").read().split(b"HTTP/1.1 ")[1:]
    assert [answer[:3] for answer in answers] == [b"200", b"405", b"404"]


def test_connect_is_refused(server):
    with connect(server) as connection:
        connection.sendall(head("CONNECT /health HTTP/1.1", {}))
        assert connection.makefile("rb").read().startswith(b"HTTP/1.1 400 ")


def test_head_answers_as_get_does_without_the_body(server):
    game = RemoteGame(server.http, "jolly-roger")
    for path in ("/health", "/", "/static/icon.svg", "/v1/kinds", game.path, "/v1/me", "/v1/nothing"):
        full, bare = server.http.get(path), server.http.head(path)
        for response in (full, bare):
            del response.headers["date"]
        assert (bare.status_code, bare.headers) == (full.status_code, full.headers)
    assert code(server.http.get(f"{game.path}/moves")) == (405, "method-not-allowed")
    assert server.http.head(f"{game.path}/moves").status_code == 405


def test_head_of_a_stream_ends_at_once_and_the_connection_serves_on(server):
    game = RemoteGame(server.http, "jolly-roger")
    with connect(server) as connection:
        connection.sendall(head(f"HEAD {game.path}/stream HTTP/1.1", {}))
        assert b"text/event-stream" in read_until(connection, b"\r\n\r\n")
        connection.sendall(head("GET /health HTTP/1.1", {}))
        assert read_until(connection, b"\r\n").startswith(b"HTTP/1.1 200 ")
        until(lambda: metric(server, "decklog_streams") == 0)


def test_connections_send_without_delay_on_asyncios_own_loop():
    async def accepted_option():
        option = asyncio.get_running_loop().create_future()

        def accept(_, writer):
            option.set_result(writer.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))
            writer.close()

        listener = listen("127.0.0.1", 0)
        async with await asyncio.start_server(accept, sock=listener):
            with socket.create_connection(listener.getsockname()):
                return await option

    assert asyncio.run(accepted_option())


def test_a_head_and_its_body_are_sent_in_one_write_and_a_lone_head_is_not_kept_back():
    answer_head, transport = b"HTTP/1.1 200 OK\r\n\r\n", Mock(is_closing=lambda: False)

    async def answer():
        joining = OneWriteTransport(transport)
        for data in (answer_head, b"first", b"second", answer_head):
            joining.write(data)
        await asyncio.sleep(0)
        joining.write(answer_head)
        joining.close()

    asyncio.run(answer())
    writes = [answer_head + b"first", b"second", answer_head, answer_head]
    assert transport.mock_calls == [*map(call.write, writes), call.close()]
