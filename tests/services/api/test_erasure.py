"""An erased name is gone from the store's files while the server runs."""

import sqlite3
from contextlib import closing

import pytest

from support.nodes import Nodes
from support.remote_tournament import RemoteTournament
from support.server import Caller, RemoteGame, code, director, ok

NAME = "Zebulon Quince"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Nodes(tmp_path_factory.mktemp("erasure")) as nodes:
        yield nodes.start(tuned={"storage.database._EMPTY_WAL_TRIES": 10})


def files_with(server, name):
    return [file.name for file in server.home.rglob("*") if file.is_file() and name.encode() in file.read_bytes()]


@pytest.mark.parametrize("through", ["api", "cli"])
def test_a_players_name_is_in_no_file_and_no_answer(server, through):
    game = RemoteGame(server.http, "jolly-roger")
    ann, name = game.players[0], f"{NAME} {through}"
    ok(ann.request("PUT", f"/v1/players/{ann.id}/name", {"name": name}))
    assert not any(game.move(seat, "nonsense").is_success for seat in (0, 1))
    fork = f"/v1/games/{ok(ann.post(f'{game.play().path}/forks', {'at': 9}))['id']}"
    paths = ["/v1/me", "/v1/games", f"{fork}/seats"]
    paths += [game.path + route for route in ("/steps", "/record", "/outline", "/refusals", "/audit")]
    assert [path for path in paths if name in ann.get(path).text] and files_with(server, name)
    if through == "api":
        ok(ann.request("DELETE", f"/v1/players/{ann.id}/name"))
    else:
        assert server.run("player", "erase", ann.id).returncode == 0
    assert files_with(server, name) == []
    assert [path for path in paths if name in ann.get(path).text] == []


def test_a_title_a_team_and_a_club_are_in_no_file(server):
    cup = RemoteTournament(director(server), "tichu")
    for route in ("title", "entrants/1/team", "entrants/1/club"):
        name = f"{NAME} {route}"
        ok(cup.director.request("PUT", f"{cup.path}/{route}", {"name": name}))
        assert files_with(server, name)
        ok(cup.director.request("DELETE", f"{cup.path}/{route}"))
        assert files_with(server, name) == []


def test_while_a_long_reader_keeps_a_copy_the_answer_says_so(server):
    name = f"{NAME} read"
    ann = Caller.sign_up(server.http, name)
    with closing(sqlite3.connect(server.home / "decklog.sqlite3", isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM players")
        answer = ann.request("DELETE", f"/v1/players/{ann.id}/name")
        assert (code(answer), "still hold a copy" in answer.text) == ((503, "unavailable"), True)
        assert ok(ann.get("/v1/me"))["name"] == ""
    ok(ann.request("DELETE", f"/v1/players/{ann.id}/name"))
    assert files_with(server, name) == []
