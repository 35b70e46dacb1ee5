"""A real `decklog serve`, and players who talk to it."""

import json
import os
import random
import signal
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path

import httpx

from decklog.services.application.players import accounts
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.fork_server import Forked

DECKLOG = str(Path(sys.executable).with_name("decklog"))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def until(condition, seconds=30):
    """The first true value of `condition`."""
    give_up = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < give_up, f"waited {seconds} s in vain"
        time.sleep(0.02)
    return found


class Server:
    def __init__(self, home, *flags, **environment):
        self.home, self.flags, self.port = Path(home), flags, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("DECKLOG_")}
        self.environment = {**inherited, "DECKLOG_HOME": str(home), **{k: v for k, v in environment.items() if v}}
        self.log = self.home.with_name(f"{self.home.name}-{self.port}.log")
        self._plain = not flags and all(name.startswith("DECKLOG_") for name in environment)
        # Plain HTTP needs no certificates, and loading them is slow.
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False)
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        self.http.close()

    def launch(self):
        """A plain server is forked, which is quicker. One with flags or a changed interpreter starts from nothing."""
        arguments = ["serve", "--port", str(self.port), *self.flags]
        if self._plain:
            self.process = Forked(arguments, self.environment, self.log)
            return
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [DECKLOG, *arguments], env=self.environment, stdout=log, stderr=log, start_new_session=True
            )

    def start(self):
        self.launch()
        until(self.healthy, 60)
        return self

    def healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return self.http.get("/health").status_code == 200
        except httpx.TransportError:
            return False

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def kill(self):
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def run(self, *arguments):
        """A command on the same store."""
        command = [DECKLOG, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=300)


class HttpsServer(Server):
    """Its `http` trusts the certificate in the file `trusted`, which is by default the one that the server makes."""

    def __init__(self, home, *flags, trusted=None):
        super().__init__(home, "--https", *flags)
        self.url, self.trusted = self.url.replace("http", "https"), trusted or self.home / "https.crt"

    def healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        if not self.trusted.exists():
            return False
        self.http.close()
        context = ssl.create_default_context(cafile=self.trusted)
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=context)
        return super().healthy()


class Caller:
    """Somebody with a token, or a spectator."""

    def __init__(self, http, token=None, player_id=None):
        self.http, self.token, self.id = http, token, player_id
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    @classmethod
    def sign_up(cls, http, name="Ann"):
        made = ok(http.post("/v1/players", json={"name": name}))
        return cls(http, made["token"], made["id"])

    def request(self, method, path, body=None, headers=None, **query):
        headers = self.headers | (headers or {})
        return self.http.request(method, path, json=body, params=query or None, headers=headers)

    def get(self, path, **query):
        return self.request("GET", path, **query)

    def stream(self, path, headers=None):
        return self.http.stream("GET", path, headers=self.headers | (headers or {}))

    def post(self, path, body=None, headers=None):
        return self.request("POST", path, body, headers)


def director(server, name="Dee"):
    with open_host(Settings(server.home, server.environment.get("DECKLOG_DATABASE_URL"))) as host:
        made = host.write(lambda uow: accounts.enrol(uow, name, "director"))
    return Caller(server.http, made.token, made.id)


def events(response):
    """The data of each server-sent event of an open stream."""
    assert response.status_code == 200, response.read()
    return (json.loads(line.removeprefix("data:")) for line in response.iter_lines() if line.startswith("data:"))


def ok(response):
    assert response.is_success, response.text
    return response.json() if response.content else None


def code(response):
    assert response.headers["content-type"] == "application/problem+json"
    return response.status_code, response.json()["code"]


class RemoteGame:
    """A game whose seats are all taken, played from `legal` alone."""

    def __init__(self, http, kind, seed=0, creator=None, **terms):
        seats = next(len(offer["seats"]) for offer in ok(http.get("/v1/kinds")) if offer["id"] == kind)
        self.players = [Caller.sign_up(http, f"Player {seat}") for seat in range(seats)]
        self.id = ok((creator or self.players[0]).post("/v1/games", {"game": kind, **terms}))["id"]
        self.path = f"/v1/games/{self.id}"
        self.rng = random.Random(seed)
        joined = [ok(player.post(f"{self.path}/seats", {"entropy": f"luck {player.id}"})) for player in self.players]
        self.receipts = [answer["receipt"] for answer in joined]

    def sight(self, seat=0):
        return ok(self.players[seat].get(self.path))

    def next_move(self, sight=None):
        """(seat, move, version), or None at the end. Any seat's latest `sight` saves a request."""
        sight = sight or self.sight()
        if sight["finished"]:
            return None
        seat = sight["awaited"][0]
        legal = (sight if seat == sight["seat"] else self.sight(seat))["legal"]
        return seat, self.rng.choice(legal), sight["version"]

    def move(self, seat, move, key=None, **body):
        return self.players[seat].post(f"{self.path}/moves", {"move": move, **body}, key and {"Idempotency-Key": key})

    def play(self, moves=100_000):
        sight = None
        for _ in range(moves):
            if not (due := self.next_move(sight)):
                break
            sight = ok(self.move(due[0], due[1], expected_version=due[2]))
            self.receipts.append(sight["receipt"])
        return self


def short(kind):
    """Options under which a game of this kind is soon over."""
    return {"hands": 1} if kind.startswith("tichu") else {}
