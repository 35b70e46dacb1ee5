"""The server keeps to its OpenAPI document, whatever it is sent."""

import random
import subprocess
import sys
from collections import Counter
from itertools import cycle, islice

import httpx
import jsonschema_rs
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from decklog.domain.games.registry import all_games
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.jobs import ended_job
from support.server import Caller, RemoteGame, Server, director, events, ok, short
from support.signing import Device
from support.tournament_routes import CALLS, FIRST_TABLE, Moment

SEED = 1
EXAMPLES = 20
KINDS = [game.id for game in all_games()]
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]
ENDLESS = "GET /v1/me/stream", "GET /v1/stream"
OF_TOURNAMENTS = {call.route.partition("?")[0]: call for call in CALLS}
# These end games or change who may do what, so they come last, in this order.
UPSETTING = ["POST /v1/games/{game_id}/actions", "PUT /v1/players/{player_id}/director", "PUT /v1/sign-up"]


class Club:
    """Real games of every kind and real tokens, so that made-up requests get past the 401 and the 404."""

    def __init__(self, server):
        self.rng, self.director = random.Random(SEED), director(server)
        self.running = [RemoteGame(server.http, kind, clock={"bank": 3600}).play(3) for kind in KINDS]
        self.ended = [RemoteGame(server.http, kind).play(10) for kind in KINDS]
        for game in self.ended:
            ok(game.move(0, "resign"))
        self.others = [ok(self.director.post("/v1/games", {"game": kind}))["id"] for kind in KINDS]
        self.others += [ok(self.director.post(f"{game.path}/forks", {"at": 9}))["id"] for game in self.ended]
        with open_host(Settings(server.home, server.environment.get("DECKLOG_DATABASE_URL"))) as host:
            self.job = ended_job(host)

    def waiting_table(self):
        """A new one, so that leaving and cancelling spare the `others`."""
        game_id = ok(self.director.post("/v1/games", {"game": self.rng.choice(KINDS), "signed": True}))["id"]
        ok(self.director.post(f"/v1/games/{game_id}/seats"))
        return game_id

    def against_bots(self):
        """A game of Tichu that waits for the director."""
        game_id = ok(self.director.post("/v1/games", {"game": "tichu"}))["id"]
        path = f"/v1/games/{game_id}"
        ok(self.director.post(f"{path}/seats"))
        for _ in range(3):
            ok(self.director.post(f"{path}/bots", {"bot": "random"}))
        return game_id

    def disguise(self, case):
        """Puts real ids and values in place of some made-up ones, and returns a caller."""
        rng, path, body = self.rng, case.path_parameters or {}, case.body
        streams = case.path.endswith("/stream")  # That of a game which has ended is not endless.
        game = rng.choice(self.ended if streams else self.running * 2 + self.ended)
        due = game.next_move() if case.path.endswith("/moves") else None
        seat, move, _ = due or (rng.randrange(len(game.players)), "resign", None)
        real = {
            "game_id": game.id if streams or rng.random() < 0.7 else rng.choice(self.others),
            "log_id": game.id,
            "job_id": self.job,
            "statistic": rng.choice(["results", "dice", "calls-won", "rating-history"]),
            "player_id": game.players[seat].id,
        }
        if (case.method.upper() == "DELETE" or case.path.endswith("/key")) and real["game_id"] in self.others:
            real["game_id"] = self.waiting_table()
        if case.path.endswith("/hint") and real["game_id"] in self.others:
            real["game_id"] = self.against_bots()
        case.path_parameters = {name: real[name] if rng.random() < 0.85 else value for name, value in path.items()}
        if isinstance(body, dict) and rng.random() < 0.6:
            fitting = {"game": rng.choice(KINDS), "move": move, "at": rng.randrange(12), "seat": seat, "name": "Eve"}
            fitting |= {"key": Device().key, "seen": None, "signature": None} if case.path.endswith("/key") else {}
            fitting |= {"other": Caller.sign_up(self.director.http).id} if "other" in body else {}
            case.body = {name: fitting.get(name, value) for name, value in body.items()}
        if case.query and rng.random() < 0.4:
            case.query = dict([rng.choice(list(case.query.items()))])
        if case.path.endswith("/why") and rng.random() < 0.5:
            case.query = {"at": rng.randrange(12), "seat": seat, "move": (case.query or {}).get("move") or "pass"}
        if case.path.endswith("/consistency") and rng.random() < 0.5:
            case.query = {"old": rng.randint(1, len(self.ended))}
        http = self.director.http
        return rng.choices([game.players[seat], self.director, Caller(http), Caller(http, "wrong")], [9, 9, 1, 1])[0]

    def notice(self, case, response):
        if case.path.endswith("/token") and response.status_code == 201:
            made = response.json()
            renewed = Caller(self.director.http, made["token"], made["id"])
            for game in self.running + self.ended:
                game.players = [renewed if player.id == renewed.id else player for player in game.players]


def generated(operation, examples):
    """They are made before any is sent, since a server with state cannot be asked the same thing twice."""
    cases = []
    for mode in GenerationMode:

        @seed(SEED)
        @settings(
            max_examples=examples,
            phases=[Phase.generate],
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode))
        def collect(case):
            cases.append(case)

        takes_json = any(body.media_type == "application/json" for body in operation.body)  # Any bytes are a file.
        if mode is GenerationMode.POSITIVE or takes_json or operation.query:
            collect()
    return cases


class Cases:
    """Made-up requests, by route. Making them costs more than sending them, so both databases get the same ones."""

    def __init__(self, server):
        schema = schemathesis.openapi.from_url(f"{server.url}/schema")
        schema.config.generation.update(with_security_parameters=False)
        self.operations = {result.ok().label: result.ok() for result in schema.get_all_operations()}
        self._made = {}

    def __call__(self, label, examples):
        """Each is as it was made, whatever an earlier test has put into it."""
        if (label, examples) not in self._made:
            self._made[label, examples] = [
                (case, {part: getattr(case, part) for part in ("path_parameters", "query", "body")})
                for case in generated(self.operations[label], examples)
            ]
        for case, parts in self._made[label, examples]:
            for part, value in parts.items():
                setattr(case, part, dict(value) if isinstance(value, dict) else value)
        return [case for case, _ in self._made[label, examples]]


@pytest.fixture(scope="module")
def cases_for(server):
    return Cases(server)


def test_schemathesis_finds_no_server_error_and_no_answer_that_breaks_the_document(tmp_path, database_url, cases_for):
    with Server(tmp_path / "home", DECKLOG_DATABASE_URL=database_url) as server:
        club, labels = Club(server), cases_for.operations.keys() - {*ENDLESS, *UPSETTING, *OF_TOURNAMENTS}
        for label in [*sorted(labels), *UPSETTING]:
            cases, statuses = cases_for(label, EXAMPLES), Counter()
            # Each is sent once, and then again in other disguises until the route has also done its work.
            for case in islice(cycle(cases), 50 * EXAMPLES):
                response = case.call(server.url, headers=club.disguise(case).headers)
                case.validate_response(response, checks=CHECKS)
                club.notice(case, response)
                statuses[response.status_code] += 1
                if statuses.total() >= max(len(cases), EXAMPLES) and min(statuses) < 300:
                    break
            assert min(statuses) < 300, f"{label} never got past a refusal: {statuses}"
        audit = server.run("audit", "--all")
        assert audit.returncode == 0, audit.stdout + audit.stderr


def test_schemathesis_finds_none_in_tournaments_either(tmp_path, database_url, cases_for):
    """Each route is asked at a moment at which it works, mostly by somebody who may, and with some fitting values."""
    rng, fitting = random.Random(SEED), {"fixture": FIRST_TABLE, "entrant": 1, "dispute": 1, "game": "jolly-roger"}
    fitting |= {"round": 1, "table": 1, "leg": 1, "reason": "Why", "title": "Cup", "after": None, "basis": None}
    with Server(tmp_path / "home", DECKLOG_DATABASE_URL=database_url) as server:
        dee = director(server)
        for label, call in OF_TOURNAMENTS.items():
            moment = Moment(dee, call.moment)
            role = "director" if call.statuses[-1] < 300 else "owner"
            for case in cases_for(label, EXAMPLES // 2):
                path = case.path_parameters or {}
                case.path_parameters = {name: moment.ids[name] if rng.random() < 0.85 else path[name] for name in path}
                for part in (case.body, case.query):
                    if isinstance(part, dict) and rng.random() < 0.7:
                        part.update({name: fitting[name] for name in part.keys() & fitting.keys()})
                case.validate_response(case.call(server.url, headers=moment.callers[role].headers), checks=CHECKS)


def test_what_each_route_of_tournaments_answers_when_it_works_fits_the_document(server):
    document = Document(server)
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30, event_hooks={"response": [document]}) as http:
        dee = Caller(http, director(server).token)
        for call in OF_TOURNAMENTS.values():
            moment = Moment(dee, call.moment)
            roles = dict(zip(("opponent", "owner", "director"), call.statuses[2:], strict=True))
            role = next(role for role in reversed(roles) if roles[role] < 300)
            assert moment.ask(role, call).is_success, call.route
            steps = moment.cup.get("/steps")
    assert document.checked > 4 * len(OF_TOURNAMENTS)
    assert not document.named("TournamentStep").is_valid(steps[0] | {"events": [{"type": "Unheard"}]})


class Document:
    """An httpx hook that holds each JSON answer to the document."""

    def __init__(self, server):
        self._document = ok(server.http.get("/schema"))
        self._schema = schemathesis.openapi.from_dict(self._document)
        self._validators = {}
        self.checked = 0

    def validator(self, schema):
        if (key := str(schema)) not in self._validators:
            self._validators[key] = jsonschema_rs.validator_for(schema | {"components": self._document["components"]})
        return self._validators[key]

    def named(self, name):
        return self.validator({"$ref": f"#/components/schemas/{name}"})

    def __call__(self, response):
        if (media_type := response.headers["content-type"]).endswith("/json") or response.is_error:
            request = response.request
            path = self._schema.find_operation_by_path(request.method, request.url.path).path
            answers = self._document["paths"][path][request.method.lower()]["responses"]
            answer = answers["4XX" if response.is_client_error else str(response.status_code)]
            response.read()
            self.validator(answer["content"][media_type]["schema"]).validate(response.json())
            self.checked += 1


@pytest.mark.parametrize("kind", KINDS)
def test_every_answer_of_a_whole_game_fits_the_document(server, kind):
    document = Document(server)
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30, event_hooks={"response": [document]}) as http:
        game = RemoteGame(http, kind, options=short(kind), clock={"bank": 3600, "increment": 1}).play(12)
        dee = Caller(http, director(server).token)
        assert game.move(0, "nonsense").status_code == 422
        for action in ("pause", "resume"):
            ok(dee.post(f"{game.path}/actions", {"action": action}))
        ok(dee.post(f"{game.path}/time", {"seat": 0, "seconds": 5}))
        ok(dee.post(f"{game.path}/looks"))
        ok(dee.get(f"{game.path}/refusals"))
        steps = ok(game.play().players[0].get(f"{game.path}/steps"))
        for seat in range(len(game.players)):
            ok(dee.get(f"{game.path}/steps", seat=seat))
        for at in range(0, len(steps), 5):
            ok(dee.get(game.path, at=at, seat="all"))
        fork = ok(dee.post(f"{game.path}/forks", {"at": 9}))["id"]
        ok(dee.get(f"/v1/games/{fork}/steps"))
        for route in ("games", "ledger", "ledger/entries", f"ledger/entries/{game.id}"):
            ok(dee.get(f"/v1/{route}"))
        ok(dee.get("/v1/ledger/consistency", old=1))
        with dee.stream(f"{game.path}/stream") as response:
            heard = list(events(response))
        sight = game.sight()

    assert document.checked > len(steps) == len(heard)
    for step in heard:
        document.named("StepSight").validate(step)
    assert not document.named("GameSight").is_valid(sight | {"view": {}})
    assert not document.named("StepSight").is_valid(heard[0] | {"events": [{"type": "Unheard"}]})


def test_the_document_says_which_bodies_are_refused_and_which_may_be_left_out(server):
    new_game = Document(server).named("NewGame")
    new_game.validate({"game": "tichu", "clock": {"bank": 5}})
    for wrong in ({"option": {}}, {"clock": {"bank": -1}}, {"options": {"a" * 65: 1}}):
        assert not new_game.is_valid({"game": "tichu", **wrong})
    paths = ok(server.http.get("/schema"))["paths"]
    bodies = [paths[f"/v1/games/{{game_id}}/{route}"]["post"]["requestBody"] for route in ("seats", "looks", "moves")]
    assert [body["required"] for body in bodies] == [False, False, True]


def test_the_application_uses_nothing_deprecated():
    build = "from decklog.services.server.api.app import create_app; create_app()._app._app.openapi_schema"
    done = subprocess.run([sys.executable, "-W", "always", "-c", build], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
