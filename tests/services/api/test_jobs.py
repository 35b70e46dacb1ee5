"""Long work cannot hold up play. The work is stopped at a gate here, so the tests need only order and counts."""

import httpx
import pytest

from support.nodes import Nodes, dial, errors
from support.remote_tournament import RemoteTournament
from support.server import Caller, RemoteGame, code, director, ok, until

ASYNC = {"Prefer": "respond-async"}

GATED = """
import functools, importlib, pathlib, time
from decklog.services.server.live import pool
pool.cores = lambda: 2
folder = pathlib.Path({folder!r})

def gate(module, name, label):
    module = importlib.import_module("decklog." + module)
    work = getattr(module, name)
    @functools.wraps(work)
    def gated(*arguments, **named):
        with (folder / "runs").open("a") as runs:
            print(label(*arguments, **named) if callable(label) else label, file=runs)
        while (folder / "shut").exists():
            time.sleep(0.01)
        return work(*arguments, **named)
    setattr(module, name, gated)

gate("services.application.audit.stored_logs", "audit_public_game", lambda session, game_id: game_id)
gate("services.application.audit.dispute_cases", "case", "case")
gate("services.application.games.forks", "open_fork", "fork")
gate("services.application.games.importing", "import_upload", "upload")
gate("services.application.games.reviews", "review_next", "review")
gate("services.server.live.bots", "_think", lambda game, *_: game.id)
gate("domain.tournaments.swiss", "cheapest", "pairing")
"""


class Gate:
    def __init__(self, folder):
        self._runs, self._shut = folder / "runs", folder / "shut"

    def shut(self):
        self._runs.write_text("")
        self._shut.touch()

    def open(self):
        self._shut.unlink(missing_ok=True)

    def runs(self):
        return self._runs.read_text().split()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("jobs")


@pytest.fixture(scope="module")
def both(folder):
    with Nodes(folder) as nodes:
        tuned = {"server.api.jobs.QUICK_SECONDS": 0, "server.live.polled_jobs.REPORT_SECONDS": 0.05}
        pair = nodes.pair(prelude=GATED.format(folder=str(folder)), tuned=tuned)
        yield pair
        assert [errors(each) for each in pair] == [[], []]


@pytest.fixture
def server(both):
    return both[0]


@pytest.fixture
def gate(folder):
    made = Gate(folder)
    made.shut()
    yield made
    made.open()


def ended(server, kind="jolly-roger", moves=0):
    game = RemoteGame(server.http, kind).play(moves)
    ok(game.move(0, "resign"))
    return game


def start(caller, path, method="GET", body=None):
    """Returns the path of the job."""
    response = caller.request(method, path, body, ASYNC)
    assert response.status_code == 202, response.text
    return response.headers["location"]


def answer(caller, job):
    until(lambda: ok(caller.get(job))["status"] == "ended")
    return caller.get(f"{job}/answer")


def a_timed_game_goes_on(server):
    game = RemoteGame(server.http, "tichu", clock={"bank": 600}).play(10)
    ok(game.move(0, "resign"))
    with game.players[1].stream(f"{game.path}/stream") as response:
        return sum(line.startswith("id:") for line in response.iter_lines()) == game.sight()["version"] + 1


def test_24_audits_of_one_game_share_a_run_and_play_goes_on(server, gate):
    game, visitor = ended(server), Caller(server.http)
    asking = [dial(server, f"{game.path}/audit") for _ in range(24)]
    until(gate.runs)
    assert a_timed_game_goes_on(server)
    gate.open()
    for connection in asking:
        with connection:
            assert connection.recv(12) == b"HTTP/1.1 200"
    assert ok(visitor.get(f"{game.path}/audit"))["ok"]
    assert gate.runs() == [game.id]


def test_play_goes_on_during_a_fork_an_upload_and_a_case_page(server, gate):
    game, dee = ended(server), director(server)
    cup = RemoteTournament(dee, entrants=2, system="knockout", real=True)
    cup.pair()
    cup.write("/disputes", {"fixture": {"round": 1, "table": 1}, "reason": "Why?"}, by=cup.teams[1][0])
    requests = {
        "fork": (f"{game.path}/forks", {"at": 3}, 201),
        "upload": ("/v1/imports", "no game", 200),
        "case": (f"{cup.path}/disputes/1/case", None, 200),
    }
    for name, (path, body, status) in requests.items():
        gate.shut()
        job = start(dee, path, "POST", body)
        assert until(gate.runs) == [name]
        assert a_timed_game_goes_on(server)
        assert code(dee.get(f"{job}/answer")) == (409, "conflict")
        assert code(game.players[0].get(job)) == (404, "not-found")
        gate.open()
        assert answer(dee, job).status_code == status


def test_a_full_queue_is_refused_at_once_and_another_caller_goes_next(server, gate):
    games = [ended(server) for _ in range(10)]
    greedy, modest = games[0].players
    jobs = [start(greedy, f"{game.path}/audit") for game in games[:8]]
    refused = greedy.get(f"{games[8].path}/audit")
    assert (code(refused), "retry-after" in refused.headers) == ((429, "rate-limited"), True)
    jobs.append(start(modest, f"{games[9].path}/audit"))
    gate.open()
    assert all(ok(answer(modest, job))["ok"] for job in jobs)
    assert gate.runs() == [games[n].id for n in (0, 9, 1, 2, 3, 4, 5, 6, 7)]


def test_a_review_that_nobody_waits_for_stops_after_its_current_piece(server, gate):
    game = ended(server, "tichu", moves=70)
    with dial(server, f"{game.path}/review"):
        until(gate.runs)
    job = start(game.players[0], f"{game.path}/audit")
    gate.open()
    answer(game.players[0], job)
    ok(game.players[0].post(f"{game.path}/forks", {"at": 3}))
    assert gate.runs() == ["review", game.id, "fork"]


def test_a_finished_review_is_not_made_again_by_another_node(both, gate):
    game = ended(both[0], moves=2)
    gate.open()
    first = ok(both[0].http.get(f"{game.path}/review"))
    assert ok(both[1].http.get(f"{game.path}/review")) == first
    assert gate.runs() == ["review"]


def test_any_node_tells_a_jobs_progress_and_gives_its_answer_or_its_error(both, gate):
    game = ended(both[0], moves=2)
    here, there = (Caller(each.http, game.players[0].token) for each in both)
    review, fork = start(here, f"{game.path}/review"), start(here, f"{game.path}/forks", "POST", {"at": 999})
    until(lambda: ok(there.get(review))["status"] == "running")
    assert [ok(there.get(review))[key] for key in ("done", "total")] == [0, game.sight()["version"] + 1]
    assert ok(there.get(fork))["status"] == "queued"
    gate.open()
    assert ok(answer(there, review)) == ok(here.get(f"{game.path}/review"))
    assert code(answer(there, fork)) == code(here.post(f"{game.path}/forks", {"at": 999}))


def test_a_pairing_and_a_bot_on_the_clock_go_ahead_of_other_bots(nodes, tmp_path):
    gate, server = Gate(tmp_path), nodes.start(prelude=GATED.format(folder=str(tmp_path)))
    cup, ann, bo = RemoteTournament(director(server)), Caller.sign_up(server.http), Caller.sign_up(server.http)
    ok(cup.director.post(f"{cup.path}/previews"))

    def against_a_bot(player, kind, **terms):
        path = f"/v1/games/{ok(player.post('/v1/games', {'game': kind, **terms}))['id']}"
        ok(player.post(f"{path}/seats"))
        while None in ok(player.get(path))["players"]:
            ok(player.post(f"{path}/bots", {"bot": "random"}))

    gate.shut()
    for _ in range(20):
        against_a_bot(ann, "tichu")
    until(gate.runs)
    against_a_bot(bo, "tichu-booster", clock={"bank": 600})
    with pytest.raises(httpx.ReadTimeout):  # By then both wait in the queue.
        server.http.post(f"{cup.path}/rounds", headers=cup.director.headers, timeout=2)
    gate.open()
    until(lambda: len(gate.runs()) > 20)
    assert sorted(gate.runs()[1:3]) == ["pairing", "tichu-booster"]
