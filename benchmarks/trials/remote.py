"""Sets up games over HTTP, so that it works with any version of the server."""

from collections.abc import Sequence
from random import Random
from secrets import token_hex
from typing import Any

import httpx
from scripts import Move, moves_to_the_end
from serving import LOOPBACK
from sqlalchemy import NullPool, create_engine, text

from decklog.domain.rules.options import Options
from decklog.domain.table.evolve import fold
from decklog.services.settings import Settings

PLAYERS = 200


class RemoteStore:
    def __init__(self, settings: Settings, port: int) -> None:
        self.port = port
        self._http = httpx.Client(base_url=f"http://{LOOPBACK}:{port}/v1", trust_env=False, timeout=60)
        url = (settings.database_url or f"sqlite:///{settings.sqlite_file}").replace(
            "postgresql:", "postgresql+psycopg:"
        )
        self._database = create_engine(url, poolclass=NullPool)
        self._seats = {kind["id"]: len(kind["seats"]) for kind in self._http.get("/kinds").json()}
        self._tokens = [self._post("/players", {"name": f"Player {n}"})["token"] for n in range(PLAYERS)]
        self._rng = Random(0)

    def script(self, kind: str, options: Options, keys: Sequence[str] = ()) -> list[Move]:
        """Opens a game, seats players, and returns random moves to its end. With the seats' `keys`, it is signed."""
        tokens = self._rng.sample(self._tokens, self._seats[kind])
        terms = {"game": kind, "options": options} | ({"signed": True} if keys else {})
        game = self._post("/games", terms, tokens[0])["id"]
        for seat, token in enumerate(tokens):
            self._post(
                f"/games/{game}/seats", {"entropy": token_hex(16)} | ({"key": keys[seat]} if keys else {}), token
            )
        with self._database.connect() as db:
            secret = db.scalar(text("SELECT secret FROM logs WHERE id = :id"), {"id": game})
            lines = db.scalars(text("SELECT line FROM steps WHERE log = :id ORDER BY n"), {"id": game}).all()
        return list(moves_to_the_end(fold(lines), secret, tokens, self._rng))

    def lane(self, kind: str, options: Options, moves: int) -> list[bytes]:
        """Returns the requests for so many moves, in one game after another."""
        found: list[Move] = []
        while len(found) < moves:
            found += self.script(kind, options)
        return [move.request() for move in found[:moves]]

    def get(self, path: str) -> bytes:
        return self._http.get(path).raise_for_status().content

    def _post(self, path: str, body: object, token: str | None = None) -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return self._http.post(path, json=body, headers=headers).raise_for_status().json()
