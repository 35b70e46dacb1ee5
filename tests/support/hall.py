"""Players and listeners who carry on through trouble, as a real client would, and remember what they were told."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx

from decklog.domain.log.canonical import digest
from decklog.domain.log.notes import Verifier
from decklog.domain.log.statements import Receipt
from decklog.domain.table.history import History
from support.nodes import opened
from support.server import Caller, RemoteGame, code, events, ok, until

ENDLESS = {"target": 1_000_000}
_PAUSE_SECONDS = 0.25


def _own_client(server, **options):
    return httpx.Client(base_url=server.url, trust_env=False, verify=False, **options)


class Hall:
    """Games of Tichu in play, a thread for each, spread over the servers.

    Leaving it checks that the store has the acknowledged moves, each once, and no others, and that it audits.
    """

    def __init__(self, servers, games):
        self._servers = servers
        self._closing, self._abandoned = threading.Event(), threading.Event()
        self._threads = ThreadPoolExecutor(games)
        self.games = [RemoteGame(servers[0].http, "tichu", seed, options=ENDLESS) for seed in range(games)]
        self.receipts = {game.id: [] for game in self.games}
        self.troubles = []

    def __enter__(self):
        self._key = Verifier.parse(ok(self._servers[0].http.get("/v1/keys"))["keys"][0])
        self._playing = [
            self._threads.submit(self._play, game, self._servers[at % len(self._servers)])
            for at, game in enumerate(self.games)
        ]
        return self

    def __exit__(self, error, *_):
        self._closing.set()
        try:
            if error is None:
                for playing in self._playing:
                    playing.result(60)
                self._check()
        finally:
            self._abandoned.set()
            self._threads.shutdown()

    def plays_on(self, moves=2):
        """Waits until every game has had so many more moves acknowledged."""
        wanted = {game_id: len(receipts) + moves for game_id, receipts in self.receipts.items()}
        self._until(lambda: all(len(self.receipts[game_id]) >= wanted[game_id] for game_id in wanted))

    def meets(self, trouble):
        self._until(lambda: trouble in self.troubles)

    def _until(self, condition):
        def holds():
            for playing in self._playing:
                if playing.done():
                    playing.result()
            return condition()

        until(holds, 60)

    def _play(self, game, server):
        with _own_client(server, timeout=60) as http:
            players = [Caller(http, player.token) for player in game.players]
            sight, latest, troubles = self._ask(players[0].get, game.path), None, 0
            for key in count():
                if self._closing.is_set():
                    return
                if latest and troubles != (troubles := len(self.troubles)):
                    # As if the answer to the last move had been lost too.
                    assert self._ask(*latest)["receipt"] == self.receipts[game.id][-1]
                seat = sight["awaited"][0]
                if sight["seat"] != seat:
                    sight = self._ask(players[seat].get, game.path)
                move = {"move": game.rng.choice(sight["legal"])}
                latest = players[seat].post, f"{game.path}/moves", move, {"Idempotency-Key": str(key)}
                sight = self._ask(*latest)
                self.receipts[game.id].append(sight["receipt"])

    def _ask(self, send, *request):
        while True:
            try:
                response = send(*request)
            except httpx.TransportError:
                self.troubles.append("no-answer")
            else:
                if response.status_code != 503:
                    return ok(response)
                assert int(response.headers["Retry-After"]) > 0
                self.troubles.append(code(response)[1])
            assert not self._abandoned.wait(_PAUSE_SECONDS)

    def _check(self):
        server = self._servers[0]
        lobby = {
            row["id"]: row["version"] for row in self._ask(Caller(server.http).get, "/v1/games?limit=200")["games"]
        }
        with opened(server) as host:
            logs = host.read(lambda session: {each: session.lines(each) for each in self.receipts})
        for game_id, lines in logs.items():
            steps = zip(History(lines).steps, map(digest, lines), strict=True)
            stored = [Receipt(game_id, step.n, its_hash, step.by, step.move) for step, its_hash in steps if step.move]
            assert stored == [Receipt.parse(self._key.open(receipt)) for receipt in self.receipts[game_id]]
            assert lobby[game_id] == len(lines) - 1
        audit = server.run("audit", "--all", "--json")
        assert audit.returncode == 0, audit.stdout + audit.stderr
        assert all(game_id in audit.stdout for game_id in logs)


class Listener:
    """A spectator's stream, resumed whenever it is cut. `heard` has the number of each step."""

    def __init__(self, server, game):
        self._server, self._game, self._leaving = server, game, threading.Event()
        self.heard, self.connections = [], 0

    def __enter__(self):
        threading.Thread(target=self._listen, daemon=True).start()
        until(lambda: self.heard)
        return self

    def __exit__(self, *error):
        self._leaving.set()

    def hears_all(self):
        """Waits for the game's latest step, and checks that each came once and in order."""
        version = until(self._sight)["version"]
        until(lambda: self.heard[-1] >= version)
        heard = self.heard[:]
        assert heard == list(range(len(heard)))

    def _sight(self):
        response = self._server.http.get(self._game.path)
        return response.status_code != 503 and ok(response)

    def _listen(self):
        with _own_client(self._server, timeout=60) as http:
            while not self._leaving.is_set():
                resume = {"Last-Event-ID": str(self.heard[-1])} if self.heard else {}
                with suppress(httpx.TransportError), Caller(http).stream(f"{self._game.path}/stream", resume) as answer:
                    if answer.status_code == 200:
                        self.connections += 1
                        for step in events(answer):
                            self.heard.append(step["n"])
                self._leaving.wait(_PAUSE_SECONDS)
