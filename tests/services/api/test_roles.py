"""Every route against every role. A new route needs a row in TABLE, or in the CALLS of tournaments."""

import json
from base64 import b64encode
from itertools import islice
from typing import NamedTuple

import pytest

from decklog.domain.games.registry import all_games
from decklog.domain.log.notes import Verifier
from decklog.domain.log.statements import Receipt
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.games import play_on
from support.jobs import ended_job
from support.secrets import Secrets, cards_in
from support.server import Caller, RemoteGame, Server, director, events, ok, short
from support.tournament_routes import CALLS, Moment

ROLES = ("nobody", "stranger", "opponent", "owner", "director")


class Row(NamedTuple):
    """`{game_id}` is a running game, `{log_id}` one that has ended, and `{player_id}` the owner, whose turn it is.

    `body` may be a function of the scene. `look` says that a director's call is logged as a look and what it shows.
    """

    route: str
    statuses: tuple[int, int, int, int, int]
    body: object = None
    look: set[str] | None = None


def with_stranger(scene):
    return {"other": scene.callers["stranger"].id}


# fmt: off
TABLE = [
    #                                                nobody stranger opponent owner director
    Row("GET /health",                               (200, 200, 200, 200, 200)),
    Row("GET /metrics",                              (200, 200, 200, 200, 200)),
    Row("GET /v1/keys",                              (200, 200, 200, 200, 200)),
    Row("GET /v1/kinds",                             (200, 200, 200, 200, 200)),
    Row("GET /v1/ledger",                            (200, 200, 200, 200, 200)),
    Row("GET /v1/ledger/entries",                    (200, 200, 200, 200, 200)),
    Row("GET /v1/ledger/entries/{log_id}",           (200, 200, 200, 200, 200)),
    Row("GET /v1/ledger/entries/{game_id}",          (404, 404, 404, 404, 404)),
    Row("GET /v1/ledger/consistency?old=1",          (200, 200, 200, 200, 200)),
    Row("GET /v1/stats?name=tichu-deals",            (200, 200, 200, 200, 200)),
    Row("GET /v1/stats/coverage",                    (200, 200, 200, 200, 200)),
    Row("GET /v1/stats/{statistic}",                 (200, 200, 200, 200, 200)),
    Row("GET /v1/stats/{statistic}/csv",             (200, 200, 200, 200, 200)),
    Row("GET /v1/me",                                (401, 200, 200, 200, 200)),
    Row("GET /v1/me/turns",                          (401, 200, 200, 200, 200)),
    Row("GET /v1/me/stream",                         (401, 200, 200, 200, 200)),
    Row("GET /v1/sign-up",                           (200, 200, 200, 200, 200)),
    Row("PUT /v1/sign-up",                           (401, 403, 403, 403, 200), {"open": True}),
    Row("POST /v1/qr-codes",                         (401, 403, 403, 403, 200), {"text": "a link"}),
    Row("GET /v1/players",                           (401, 403, 403, 403, 200)),
    Row("POST /v1/players",                          (201, 201, 201, 201, 201), {"name": "Eve"}),
    Row("GET /v1/players/{player_id}",               (200, 200, 200, 200, 200)),
    Row("PUT /v1/players/{player_id}/name",          (401, 403, 403, 200, 200), {"name": "Eve"}),
    Row("DELETE /v1/players/{player_id}/name",       (401, 403, 403, 200, 200)),
    Row("POST /v1/players/{player_id}/token",        (401, 403, 403, 201, 201), look=set()),
    Row("GET /v1/players/{player_id}/similar",       (401, 403, 403, 403, 200)),
    Row("POST /v1/players/{player_id}/merges",       (401, 403, 403, 403, 200), with_stranger),
    Row("PUT /v1/players/{player_id}/director",      (401, 403, 403, 403, 200), {"director": True}),
    Row("GET /v1/games",                             (200, 200, 200, 200, 200)),
    Row("POST /v1/games",                            (401, 201, 201, 201, 201), {"game": "tichu"}),
    Row("GET /v1/games/{game_id}",                   (200, 200, 200, 200, 200)),
    Row("DELETE /v1/games/{game_id}",                (401, 403, 403, 403, 409)),
    Row("GET /v1/games/{game_id}?at={dealt}",        (200, 200, 200, 200, 200)),
    Row("GET /v1/games/{game_id}?seat={seat}",       (403, 403, 403, 200, 403)),
    Row("GET /v1/games/{game_id}?seat=all",          (403, 403, 403, 403, 403)),
    Row("GET /v1/games/{game_id}?seat=all&at=0",     (403, 403, 403, 403, 403)),
    Row("GET /v1/games/{game_id}/steps",             (200, 200, 200, 200, 200)),
    Row("GET /v1/games/{game_id}/steps?seat={seat}", (403, 403, 403, 200, 403)),
    Row("GET /v1/games/{game_id}/steps?seat=all",    (403, 403, 403, 403, 403)),
    Row("GET /v1/games/{game_id}/stream",            (200, 200, 200, 200, 200)),
    Row("GET /v1/stream?topics=games/{game_id}",     (200, 200, 200, 200, 200)),
    Row("GET /v1/games/{game_id}/record",            (403, 403, 403, 403, 403)),
    Row("GET /v1/games/{game_id}/refusals",          (401, 403, 200, 200, 200)),
    Row("GET /v1/games/{game_id}/seats",             (200, 200, 200, 200, 200)),
    Row("POST /v1/games/{game_id}/seats",            (401, 409, 409, 201, 409), lambda scene: scene.joining),
    Row("PUT /v1/games/{game_id}/seats/key",         (401, 403, 422, 422, 403), {"key": "none"}),
    Row("DELETE /v1/games/{game_id}/seats",          (401, 403, 409, 409, 403)),
    Row("POST /v1/games/{game_id}/moves",            (401, 403, 422, 422, 403), {"move": "nonsense"}),
    Row("POST /v1/games/{game_id}/moves",            (401, 403, 200, 200, 403), lambda scene: scene.move),
    Row("GET /v1/games/{game_id}/outline",           (200, 200, 200, 200, 200)),
    Row("GET /v1/games/{game_id}/why?at=1&seat=0&move=pass", (403, 403, 403, 403, 403)),
    Row("GET /v1/games/{game_id}?seat={seat}&complete=true", (403, 403, 403, 200, 403)),
    Row("GET /v1/games/{game_id}/audit",             (403, 403, 403, 403, 403)),
    Row("POST /v1/imports",                          (401, 200, 200, 200, 200), "no game"),
    Row("GET /v1/games/{game_id}/review",            (403, 403, 403, 403, 403)),
    Row("GET /v1/games/{game_id}/hint",              (401, 403, 403, 403, 403)),
    Row("POST /v1/games/{game_id}/bots",             (401, 403, 409, 409, 409), {}),
    Row("POST /v1/games/{game_id}/forks",            (403, 403, 403, 403, 403), {"at": 1}),
    Row("POST /v1/games/{game_id}/actions",          (401, 403, 403, 403, 200), {"action": "pause"}),
    Row("POST /v1/games/{game_id}/time",             (401, 403, 403, 403, 200), {"seat": 0, "seconds": 5}),
    Row("POST /v1/games/{game_id}/looks",            (401, 403, 403, 403, 200), look={"card"}),
    Row("GET /v1/jobs/{job_id}",                     (404, 404, 404, 200, 404)),
    Row("GET /v1/jobs/{job_id}/answer",              (404, 404, 404, 200, 404)),
]
# fmt: on

# Tichu just after the deal too, when a seat may not see six of its own cards.
MOMENTS = [*((game.id, 24) for game in all_games()), ("tichu", 0)]


class Scene:
    """A running game with a clock that the director opened. The owner has had a move with its cards refused."""

    def __init__(self, server, host, dee, kind, moves):
        self.host = host
        self.game = RemoteGame(server.http, kind, creator=dee, clock={"bank": 3600}, options=short(kind))
        self.dealt = self.game.sight()["version"]
        play_on(host, self.game.id, moves)
        self.seat, self._legal, _ = self.game.next_move()
        self.seats = {"owner": self.seat, "opponent": (self.seat + 1) % len(self.game.players)}
        self.callers = {"nobody": Caller(server.http), "stranger": Caller.sign_up(server.http), "director": dee}
        self.callers |= {role: self.game.players[seat] for role, seat in self.seats.items()}
        self.joining = {"entropy": f"luck {self.callers['owner'].id}"}
        self.move = None
        cards = cards_in(json.dumps(self.game.sight(self.seat)["view"]))
        assert self.game.move(self.seat, " ".join(["nonsense", *cards])).status_code == 422

    def secrets(self):
        callers = [*self.game.players, self.callers["stranger"], self.callers["director"]]
        return Secrets(self.host, self.game.id, [caller.token for caller in callers])

    def ask(self, role, row):
        """The status, and all the text of the answer: its headers too."""
        caller, (method, path) = self.callers[role], row.route.split()
        ids = {"statistic": "results", "game_id": self.game.id, "player_id": self.callers["owner"].id}
        if "{log_id}" in path:
            ids["log_id"] = ok(caller.get("/v1/ledger/entries"))[0]["id"]
        if "{job_id}" in path:
            ids["job_id"] = ended_job(self.host, self.callers["owner"].id)
        path = path.format(**ids, seat=self.seat, dealt=self.dealt)
        self.move = {"move": self._legal if role == "owner" else "resign"}
        body = row.body(self) if callable(row.body) else row.body
        with caller.http.stream(method, path, json=body, headers=caller.headers) as response:
            if response.headers["content-type"] == "text/event-stream":
                due = self.game.sight()["version"] + 1 if self.game.id in path else int(role == "owner")
                text = json.dumps(list(islice(events(response), due)))
            else:
                text = response.read().decode()
        return response.status_code, f"{response.headers}\n{text}"


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("roles") / "home") as server, open_host(Settings(server.home)) as host:
        for _ in range(2):
            ok(RemoteGame(server.http, "shanghaien").move(0, "resign"))
        yield server, host, director(server)


def test_the_table_has_every_route_of_the_document(stage):
    paths = ok(stage[0].http.get("/schema"))["paths"]
    routes = {f"{method.upper()} {path}" for path, operations in paths.items() for method in operations}
    rows = [row.route.partition("?")[0] for row in (*TABLE, *CALLS)]
    assert {row.replace("entries/{game_id}", "entries/{log_id}") for row in rows} == routes


@pytest.mark.parametrize(("kind", "moves"), MOMENTS)
def test_each_role_gets_its_status_and_no_secret(stage, kind, moves):
    scene = Scene(*stage, kind, moves)
    after = scene.secrets()
    for row in TABLE:
        for role, expected in zip(ROLES, row.statuses, strict=True):
            status, text = scene.ask(role, row)
            before, after, where = after, scene.secrets(), f"{row.route} as {role}: {text}"
            assert status == expected, where

            looks = role == "director" and row.look is not None
            added = [event["type"] for step in after.steps[len(before.steps) :] for event in step["events"]]
            assert ("Looked" in added) == looks, where
            shown = row.look - (set() if kind.startswith("tichu") else {"card"}) if looks else set()
            assert after.found_in(text, scene.seats.get(role)) == shown, where

            if added or (status < 300 and "{player_id}/" in row.route):
                scene = Scene(*stage, kind, moves)
                after = scene.secrets()


@pytest.mark.parametrize("call", CALLS, ids=lambda call: f"{call.route} when {call.moment}")
def test_each_role_gets_its_status_in_a_tournament_and_each_step_its_receipt(stage, call):
    server, _, dee = stage
    key, moment = Verifier.parse(ok(server.http.get("/v1/keys"))["keys"][0]), Moment(dee, call.moment)
    for role, expected in zip(ROLES, call.statuses, strict=True):
        before = moment.cup.get()
        response = moment.ask(role, call)
        assert response.status_code == expected, f"{role}: {response.text}"
        assert not [caller for caller in moment.cup.people.values() if caller.token in response.text]
        assert "Misclick" not in response.text or role in ("owner", "director")
        if response.is_error:
            assert moment.cup.get() == before
        elif added := {step["n"]: step["hash"] for step in moment.cup.get("/steps", after=before["version"])}:
            receipt = Receipt.parse(key.open(response.json()["receipt"]))
            log = [moment.cup.id, *(each["id"] for each in moment.cup.get()["amendments"])][-1]
            assert (receipt.id, receipt.hash) == (log, added[response.json()["n"]])
            moment = Moment(dee, call.moment)


def test_the_search_finds_each_kind_of_secret_where_it_is(stage):
    scene = Scene(*stage, "tichu", 0)
    owner, secrets = scene.callers["owner"], scene.secrets()
    for route in ("", "/steps", "/refusals"):
        text = owner.get(scene.game.path + route).text
        assert (secrets.found_in(text, scene.seat), secrets.found_in(text, scene.seats["opponent"])) == (
            set(),
            {"card"},
        )
    ok(scene.game.move(0, "resign"))
    record = owner.get(f"{scene.game.path}/record").content
    assert secrets.found_in(record.decode()) == {"card", "salt", "secret"}
    for padding in (b"", b" ", b"  "):
        assert secrets.found_in(b64encode(padding + record + owner.token.encode()).decode()) >= {"secret", "token"}


def test_the_servers_log_of_whole_games_is_json_lines_with_no_secret(tmp_path):
    with Server(tmp_path / "home", DECKLOG_LOG_LEVEL="debug") as server, open_host(Settings(server.home)) as host:
        dee, secrets, moves = director(server), [], 0
        for kind in all_games():
            scene = Scene(server, host, dee, kind.id, 4)
            game, token = scene.game, scene.callers["owner"].token
            ok(dee.post(f"{game.path}/looks"))
            assert server.http.get(f"/v1/{token}/dragon").status_code == 404
            assert server.http.get(f"/v1/games/{token}", params={"at": token}).status_code == 400
            with game.players[0].stream(f"{game.path}/stream") as response:
                game.play()
                assert list(events(response))[-1]["events"][-1]["type"] == "Ended"
            secrets.append(scene.secrets())
            moves += len(game.receipts) - len(game.players)
        assert server.stop() == 0

    log = server.log.read_text()
    address, key, *lines = log.splitlines()  # The first two are standard output.
    assert (address, key.startswith("Signing as")) == (f"Serving at {server.url}", True)
    entries = [json.loads(line) for line in lines]
    assert all({"time", "level", "pid", "event"} <= entry.keys() for entry in entries)
    assert (entries[0]["event"], entries[-1]["event"]) == ("started", "stopped")
    requests = [(entry["route"], entry["status"]) for entry in entries if entry["event"] == "request"]
    assert requests.count(("/v1/games/{game_id}/moves", 200)) == moves
    assert cards_in(log) == set()
    assert [each.found_in(log) for each in secrets] == [set()] * len(secrets)
