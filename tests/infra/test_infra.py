"""What can be checked of infra/ with no container engine. These tools are optional, in CI too."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import ExitStack, suppress

import httpx
import pytest

from support.data import ROOT
from support.server import DECKLOG, RemoteGame, Server, code, events, free_port, until

INFRA = ROOT / "infra"


def tool(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or pytest.skip(f"needs {name}, which is optional: install it from your system's packages")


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


@pytest.fixture
def cluster(tmp_path, postgres, redis):
    """nginx on loopback before two nodes that share a key: the proxy's URL, and the nodes."""
    nginx, port = tool("nginx"), free_port()
    with ExitStack() as stack:
        settings = {
            "DECKLOG_DATABASE_URL": stack.enter_context(postgres.database()),
            "DECKLOG_REDIS_URL": redis.url,
            "DECKLOG_RATE_LIMIT": "300",
        }
        nodes = [stack.enter_context(Server(tmp_path / "home", **settings)) for _ in range(2)]
        replacements = {
            "/tmp/": f"{tmp_path}/",
            "listen 8080": f"listen 127.0.0.1:{port}",
            "worker_processes auto": "worker_processes 1",
            **{f"node{number}:8000": f"127.0.0.1:{node.port}" for number, node in enumerate(nodes, 1)},
        }
        config = rewritten("nginx.conf", tmp_path, replacements)
        proxy = stack.enter_context(subprocess.Popen([nginx, "-e", "stderr", "-c", config, "-g", "daemon off;"]))
        stack.callback(proxy.terminate)
        url = f"http://127.0.0.1:{port}"

        def answers():
            assert proxy.poll() is None
            with suppress(httpx.TransportError):
                return httpx.get(f"{url}/health", trust_env=False).is_success

        until(answers)
        yield url, nodes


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
