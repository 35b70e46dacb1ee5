"""What one caller can ask of a server that is far more than a game needs."""

import socket
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import count

import httpx
from scoresheets import scoresheet
from serving import LOOPBACK

from decklog.domain.table import referee
from decklog.domain.table.terms import Clock, Terms
from decklog.services.application.games import play, steps
from decklog.services.application.host import Host
from decklog.services.application.players.accounts import enrol
from decklog.services.application.unit_of_work import UnitOfWork
from decklog.services.problems import accepted
from support.remote_tournament import RemoteTournament
from support.server import Caller, ok

LONG_HANDS, UPLOADED_HANDS, CASE_HANDS = 200, 760, 100
_IN_A_COMMIT = 1000

Trouble = Callable[[], object]
"""One round of a trouble. It is repeated for as long as the bystander plays."""


class Troublemaker:
    """Each public method prepares one trouble, and returns it."""

    def __init__(self, port: int, director_token: str) -> None:
        self._port = port
        # No connection is kept, because each trouble runs in a forked process.
        once = httpx.Limits(max_keepalive_connections=0)
        self._http = httpx.Client(base_url=f"http://{LOOPBACK}:{port}", trust_env=False, timeout=300, limits=once)
        self._me, self._director = Caller.sign_up(self._http), Caller(self._http, director_token)

    def retries(self) -> Trouble:
        path, other = f"/v1/games/{self._fork()}", Caller.sign_up(self._http)
        seats = [self._me, other, Caller.sign_up(self._http), Caller.sign_up(self._http)]
        for seat, each in enumerate(seats):
            ok(each.post(f"{path}/seats", {"seat": seat}))
        mover = seats[ok(other.get(path))["awaited"][0]]
        body = {"move": ok(mover.get(path))["legal"][0]}

        def send(_: object) -> object:
            return ok(mover.post(f"{path}/moves", body, {"Idempotency-Key": "once"}))

        send(None)
        return lambda: list(ThreadPoolExecutor(40).map(send, range(40)))

    def audits(self) -> Trouble:
        path = f"{self._long_game}/audit"
        return lambda: self._ask_and_hang_up(path, 24)

    def forks(self) -> Trouble:
        self._fork()
        return self._fork

    def uploads(self) -> Trouble:
        sheet, numbers = scoresheet("tichu", 2, UPLOADED_HANDS), count()
        # Another name makes another game.
        return lambda: self._upload(sheet.replace("Player", f"P{next(numbers)}x"))

    def case_pages(self) -> Trouble:
        cup = RemoteTournament(self._director, "tichu", 2, {"hands": CASE_HANDS}, system="knockout", real=True)
        cup.pair()
        ok(cup.upload("/scoresheets", scoresheet("tichu", 3, CASE_HANDS, named=False), round=1, table=1))
        cup.write("/disputes", {"fixture": {"round": 1, "table": 1}, "step": 9, "reason": "?"}, by=cup.teams[1][0])
        return lambda: self._director.post(f"{cup.path}/disputes/1/case").raise_for_status()

    def reviews(self) -> Trouble:
        path = f"{self._long_game}/review"
        return lambda: self._ask_and_hang_up(path, 1)

    def search_bots(self) -> Trouble:
        def open_tables() -> None:
            for _ in range(150):
                path = f"/v1/games/{ok(self._me.post('/v1/games', {'game': 'shanghaien'}))['id']}"
                ok(self._me.post(f"{path}/seats", {"seat": 1}))
                ok(self._me.post(f"{path}/bots", {"bot": "search"}))
            time.sleep(300)

        return open_tables

    def deserted_game(self) -> Trouble:
        terms = {"game": "tichu", "options": {"hands": 1000}, "clock": {"per_move": 1, "on_timeout": "default"}}
        path = f"/v1/games/{ok(self._me.post('/v1/games', terms))['id']}"
        for _ in range(4):
            ok(Caller.sign_up(self._http).post(f"{path}/seats"))
        return lambda: time.sleep(1)

    @cached_property
    def _long_game(self) -> str:
        return f"/v1/games/{self._upload(scoresheet('tichu', 1, LONG_HANDS))}"

    def _upload(self, sheet: str) -> str:
        return ok(self._http.post("/v1/imports", content=sheet, headers=self._me.headers))[0]["id"]

    def _fork(self) -> str:
        at = ok(self._me.get(self._long_game))["version"] - 50
        return ok(self._me.post(f"{self._long_game}/forks", {"at": at}))["id"]

    def _ask_and_hang_up(self, path: str, times: int) -> None:
        connections = [socket.create_connection((LOOPBACK, self._port)) for _ in range(times)]
        for each in connections:
            each.sendall(f"GET {path} HTTP/1.1\r\nhost: bench\r\n\r\n".encode())
        time.sleep(2)
        for each in connections:
            each.close()


def abandon_games(host: Host, games: int, timed: bool) -> None:
    """Stores games that nobody returns to: running ones with a clock of 30 days, or tables that wait for players."""

    def add(uow: UnitOfWork) -> None:
        players = [enrol(uow, name).id for name in ("Ann", "Bo")]
        for _ in range(_IN_A_COMMIT):
            writer = play.new_game("shanghaien", {}, uow.now, Terms(Clock(30 * 86_400_000) if timed else None))
            for seat, player in enumerate(players if timed else ()):
                writer.enter(accepted(referee.join(writer.table, seat, player, None)))
            steps.save_new(uow, writer, players[0])

    for _ in range(games // _IN_A_COMMIT):
        host.write(add)
