"""Where `decklog serve` listens, and what it tells Prometheus."""

import json
import re
import socket

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from support.server import RemoteGame, Server, until


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return {tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN}


def printed(server):
    return set(re.findall(r"^Serving at (.*)$", server.log.read_text(), re.MULTILINE))


def test_it_listens_on_loopback_alone_by_default(server):
    assert listening(server) == {("127.0.0.1", server.port)}
    assert printed(server) == {server.url}


def test_lan_prints_the_addresses_that_a_phone_could_use(tmp_path):
    own = {each.address for card in psutil.net_if_addrs().values() for each in card if each.family == socket.AF_INET}
    usable = {address for address in own if not address.startswith(("127.", "169.254."))} or {"127.0.0.1"}
    with Server(tmp_path / "home", "--lan") as server:
        assert printed(server) == {f"http://{address}:{server.port}" for address in usable}


def measured(server, name, **labels):
    """Over a new connection, which any worker may take."""
    response = httpx.get(f"{server.url}/metrics", trust_env=False, timeout=30)
    assert response.headers["content-type"].startswith("text/plain; version=0.0.4")
    samples = [sample for family in text_string_to_metric_families(response.text) for sample in family.samples]
    return sum(sample.value for sample in samples if sample.name == name and labels.items() <= sample.labels.items())


def workers_that_logged(server, **fields):
    entries = [json.loads(line) for line in server.log.read_text().splitlines() if line.endswith("}")]
    return {entry["pid"] for entry in entries if fields.items() <= entry.items()}


@pytest.mark.parametrize("workers", [1, 2])
def test_metrics_add_up_over_the_workers(tmp_path, workers):
    with Server(tmp_path / "home", "--workers", str(workers), DECKLOG_LOG_LEVEL="debug") as server:
        asked = []

        def every_worker_has_answered():
            asked.append(httpx.get(f"{server.url}/v1/keys", trust_env=False, timeout=30))
            return len(workers_that_logged(server, route="/v1/keys")) == workers

        until(every_worker_has_answered, 60)
        assert measured(server, "decklog_requests_total", route="/v1/keys", status="200") == len(asked)

        game = RemoteGame(server.http, "jolly-roger").play(3)
        assert measured(server, "decklog_requests_total", route="/v1/games/{game_id}/moves") == 3
        assert measured(server, "decklog_commands_total") == measured(server, "decklog_commit_seconds_count") == 8
        assert game.id not in server.http.get("/metrics").text
        with game.players[0].stream(f"{game.path}/stream"), game.players[1].stream("/v1/me/stream"):
            assert measured(server, "decklog_streams") == 2
        until(lambda: measured(server, "decklog_streams") == 0)
        assert server.stop() == 0
