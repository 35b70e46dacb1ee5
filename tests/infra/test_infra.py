"""What can be checked of infra/ with no container engine. Docker Compose and systemd are optional, in CI too."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from types import SimpleNamespace

import httpx
import pytest

from support.data import ROOT, missing
from support.server import DECKLOG, RemoteGame, Server, code, events, free_port, until

INFRA = ROOT / "infra"


def tool(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or pytest.skip(f"needs {name}, which is optional: install it from your system's packages")


def nginx_program():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin") or missing("nginx: apt-get install nginx")


def run(*command, **environment):
    environment = {"PATH": os.environ["PATH"], **environment}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


def rewritten(name, folder, replacements):
    text = (INFRA / name).read_text()
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, new)
    (folder / name).write_text(text)
    return folder / name


def test_the_image_is_given_every_package_and_does_not_run_as_root():
    packages = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-dir"]
    assert set(packages.values()) <= set(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    last_stage = (INFRA / "Dockerfile").read_text().rpartition("\nFROM ")[2]
    assert re.findall(r"^USER (.*)", last_stage, re.MULTILINE) == ["10001:10001"]


def test_compose_needs_a_password_and_publishes_only_the_proxy():
    plugin = shutil.which("docker") and run("docker", "compose", "version").returncode == 0
    compose = ["docker", "compose"] if plugin else [tool("docker-compose")]
    config = [*compose, "--env-file", os.devnull, "--file", INFRA / "compose.yaml", "config", "--format", "json"]
    refused = run(*config)
    assert refused.returncode != 0
    assert "POSTGRES_PASSWORD" in refused.stderr

    done = run(*config, POSTGRES_PASSWORD="p@ss/word")
    assert done.returncode == 0, done.stderr
    services = json.loads(done.stdout)["services"]
    node, proxy = services["node1"], services["proxy"]
    assert node == services["node2"]
    assert [(name, port["host_ip"]) for name, each in services.items() for port in each.get("ports", ())] == [
        ("proxy", "127.0.0.1")
    ]
    assert [(volume["source"], volume["target"]) for volume in node["volumes"]] == [("key", "/var/lib/decklog")]
    assert node["environment"]["FORWARDED_ALLOW_IPS"] == proxy["networks"]["front"]["ipv4_address"]
    assert node["environment"]["PGPASSWORD"] == services["postgres"]["environment"]["POSTGRES_PASSWORD"] == "p@ss/word"


def test_systemd_accepts_the_unit(tmp_path):
    unit = rewritten("decklog.service", tmp_path, {"/opt/decklog/bin/decklog": DECKLOG})
    done = run(tool("systemd-analyze"), "verify", unit)
    assert done.returncode == 0, done.stderr
    assert "decklog.service" not in done.stderr  # A misspelt key is only a warning.


@contextmanager
def nginx(folder, ports, replacements=()):
    """nginx on loopback before the nodes on these ports. Yields its URL."""
    program, port = nginx_program(), free_port()
    replacements = {
        "/tmp/": f"{folder}/",
        "listen 8080": f"listen 127.0.0.1:{port}",
        "worker_processes auto": "worker_processes 1",
        **{f"node{number}:8000": f"127.0.0.1:{each}" for number, each in enumerate(ports, 1)},
        **dict(replacements),
    }
    config, url = rewritten("nginx.conf", folder, replacements), f"http://127.0.0.1:{port}"
    with subprocess.Popen([program, "-e", "stderr", "-c", config, "-g", "daemon off;"]) as proxy:

        def answers():
            assert proxy.poll() is None
            with suppress(httpx.TransportError):
                return httpx.get(f"{url}/health", trust_env=False).is_success

        try:
            until(answers)
            yield url
        finally:
            proxy.terminate()


@pytest.fixture
def cluster(tmp_path, postgres, redis):
    """nginx before two nodes that share a key: the proxy's URL, and the nodes."""
    nginx_program()
    with ExitStack() as stack:
        settings = {
            "DECKLOG_DATABASE_URL": stack.enter_context(postgres.database()),
            "DECKLOG_REDIS_URL": redis.url,
            "DECKLOG_RATE_LIMIT": "300",
        }
        nodes = [stack.enter_context(Server(tmp_path / "home", **settings)) for _ in range(2)]
        yield stack.enter_context(nginx(tmp_path, [node.port for node in nodes])), nodes


@pytest.fixture
def slow_nodes():
    """Two stand-ins for nodes. They answer /health at once, and note anything else in `asked` and wait for `go`."""
    nodes = SimpleNamespace(ports=[], asked=[], go=Event())

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path != "/health":
                nodes.asked.append(self.path)
                nodes.go.wait()
            with suppress(ConnectionError):
                self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")

    with ExitStack() as stack:
        for _ in range(2):
            node = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
            Thread(target=node.serve_forever, args=[0.01]).start()
            stack.callback(node.shutdown)
            nodes.ports.append(node.server_port)
        stack.callback(nodes.go.set)
        yield nodes


def client(url, address="127.0.0.1"):
    return httpx.Client(base_url=url, timeout=30, transport=httpx.HTTPTransport(local_address=address), trust_env=False)


def test_nginx_streams_each_step_at_once_and_outlives_a_node(cluster):
    url, nodes = cluster
    with client(url) as http:
        game = RemoteGame(http, "jolly-roger")
        with game.players[0].stream(f"{game.path}/stream") as response:
            heard = (step["n"] for step in events(response))
            for _ in range(4):
                assert game.play(1).sight()["version"] in heard
        assert all("/v1/games" in node.http.get("/metrics").text for node in nodes)
        assert code(http.get("/metrics")) == (404, "not-found")
        assert code(http.post("/v1/players", content=b" " * 300_000)) == (413, "too-large")
        uploads = [http.post("/v1/imports", content=b" " * size).status_code for size in (2**22, 2**22 + 1)]
        assert uploads == [401, 413]

        assert nodes[0].stop() == 0
        version = game.sight()["version"]
        assert game.play(3).sight()["version"] >= version + 3
        assert nodes[1].stop() == 0
        for response in (http.get(game.path), game.move(0, "resign")):
            assert (code(response), response.headers["retry-after"]) == ((503, "unavailable"), "1")


@pytest.mark.skipif(sys.platform != "linux", reason="needs more than one loopback address")
def test_nginx_passes_on_the_clients_address_and_not_the_one_that_it_claims(cluster):
    with client(cluster[0], "127.0.0.2") as greedy, client(cluster[0], "127.0.0.3") as modest:

        def refused(http, **options):
            return http.get("/v1/keys", **options).status_code == 429

        def only_the_greedy_is_refused():
            assert any(refused(greedy) for _ in range(2000))
            assert not refused(modest) and not refused(modest)
            # False if a new window of ten seconds has just begun.
            return all(refused(greedy, headers={"X-Forwarded-For": "127.0.0.4"}) for _ in range(2))

        until(only_the_greedy_is_refused)


def test_nginx_waits_for_a_slow_answer_but_not_for_a_silent_stream(tmp_path, slow_nodes):
    with nginx(tmp_path, slow_nodes.ports, {"read_timeout 30s": "read_timeout 200ms"}) as url, client(url) as http:
        slow = ThreadPoolExecutor(1).submit(http.get, "/v1/stats")
        until(lambda: slow_nodes.asked)
        assert code(http.get("/v1/me/stream")) == (503, "unavailable")
        slow_nodes.go.set()
        assert (slow.result().status_code, slow_nodes.asked.count("/v1/stats")) == (200, 1)


def test_requests_that_time_out_take_no_node_out_and_are_not_run_again(tmp_path, slow_nodes):
    config = (INFRA / "nginx.conf").read_text()
    sooner = {
        **dict.fromkeys(re.findall(r"proxy_read_timeout \w+", config), "proxy_read_timeout 500ms"),
        **dict.fromkeys(re.findall(r"proxy_next_upstream_timeout \w+", config), "proxy_next_upstream_timeout 100ms"),
        "fail_timeout=2s": "fail_timeout=1h",
    }
    with nginx(tmp_path, slow_nodes.ports, sooner) as url, client(url) as http:
        assert [code(http.get("/v1/stats")) for _ in range(2)] == [(503, "unavailable")] * 2
        assert http.get("/health").status_code == 200
    until(lambda: slow_nodes.asked == ["/v1/stats"] * 2)


def test_nginx_has_the_nodes_limit_on_a_requests_head(tmp_path, server):
    with nginx(tmp_path, [server.port] * 2) as url, client(url) as http:
        for size in (9000, 32_000):
            assert http.get("/v1/keys", headers={"Cookie": "a" * size}).status_code == 200
            assert http.get("/v1/keys", params={"a": "a" * size}).status_code == 200
        for size in (33_000, 70_000):
            assert code(http.get("/v1/keys", headers={"Cookie": "a" * size})) == (413, "too-large")
            # httpx refuses to make so long a URL.
            request = http.build_request("GET", "/", extensions={"target": b"/v1/keys?a=" + b"a" * size})
            assert code(http.send(request)) == (413, "too-large")
