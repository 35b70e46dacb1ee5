"""The first release's own code, in another process, against today's server and today's records."""

import json
import os
import subprocess
import sys

import pytest

from support import first_release
from support.honest import KINDS
from support.remote_tournament import RemoteTournament
from support.server import DECKLOG, RemoteGame, director, ok, short
from support.signing import SignedGame

pytestmark = pytest.mark.skipif(not first_release.is_in_this_clone(), reason="This clone lacks the first release.")

PLAYER = """
import sys
from decklog.services import client

assert client.__file__.startswith(sys.argv[1]), client.__file__
url, game = sys.argv[2:]
players = [client.Client(url), client.Client(url)]
for name, player in zip(("Ann", "Bob"), players):
    player.sign_up(name)
game = game or players[0].create("jolly-roger")
seats = {player.join(game): player for player in players}
while not (sight := players[0].get(game)).finished:
    mover = seats[sight.awaited[0]]
    mover.move(game, mover.get(game).legal[0], sight.version)
assert [step.n for step in players[1].follow(game)] == list(range(sight.version + 1))
print(game)
"""


@pytest.fixture(scope="module")
def code(tmp_path_factory):
    return first_release.unpack(tmp_path_factory.mktemp("release"))


@pytest.fixture
def released(code, tmp_path):
    """Runs a command with the release as `decklog`, and returns its output."""

    def run(*command, status=0):
        environment = os.environ | {"PYTHONPATH": str(code), "DECKLOG_HOME": str(tmp_path / "nowhere")}
        done = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=200)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run


def saved(server, route, file):
    file.write_bytes(server.http.get(route).raise_for_status().content)
    return file


@pytest.mark.parametrize("signed", [False, True])
def test_the_released_client_plays_a_game_of_its_own_and_at_a_signed_table(server, code, released, signed):
    table = ok(director(server).post("/v1/games", {"game": "jolly-roger", "signed": True}))["id"] if signed else ""
    game = released(sys.executable, "-c", PLAYER, code, server.url, table).strip()
    verdict = ok(server.http.get(f"/v1/games/{game}/audit"))
    assert (verdict["ok"], any("without a key" in each for each in verdict["caveats"])) == (True, signed)


def test_the_release_audits_new_games_and_a_bundle_that_use_nothing_new(server, released, tmp_path):
    dee, files = director(server), []
    for kind in KINDS:
        game = RemoteGame(server.http, kind, options=short(kind), clock={"bank": 3600}).play(12)
        ok(dee.post(f"{game.path}/looks"))
        ok(game.move(0, "resign"))
        files.append(saved(server, f"{game.path}/record", tmp_path / f"{kind}.jsonl"))
    cup = RemoteTournament(dee, entrants=2, system="swiss", rounds=1)
    cup.resign(cup.pair()[0]["legs"][0])
    cup.write("/close")
    files.append(saved(server, f"{cup.path}/bundle", tmp_path / "bundle.zip"))
    key = ok(server.http.get("/v1/keys"))["keys"][0]
    verdicts = list(map(json.loads, released(DECKLOG, "audit", "--json", "--key", key, *files).splitlines()))
    assert [(each["ok"], "proved" in each) for each in verdicts] == [(True, False)] * 6


def test_the_release_asks_for_an_upgrade_to_audit_a_signed_game(server, released, tmp_path):
    game = SignedGame(server.http)
    ok(game.send(0, game.signed(0, "resign")))
    record = saved(server, f"{game.path}/record", tmp_path / "signed.jsonl")
    assert "upgrade" in json.loads(released(DECKLOG, "audit", "--json", record, status=1))["problem"]
