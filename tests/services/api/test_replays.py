"""Imports, outlines and audits over HTTP."""

import json
import shutil

import pytest

from decklog.services.files.disk import zipped
from support.data import data
from support.remote_tournament import RemoteTournament
from support.server import Caller, RemoteGame, Server, code, director, ok
from support.tournament_routes import scoresheet


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("replays") / "home") as server:
        yield server


def upload(caller, content, **query):
    return caller.http.post("/v1/imports", content=content, params=query, headers=caller.headers)


def test_a_real_log_is_answered_as_the_command_answers_and_its_outline_follows_the_players(host):
    ann, file = Caller.sign_up(host.http), data("bsw", "player-replaced.tch")
    [line] = ok(upload(ann, file.read_bytes(), file=str(file)))
    assert line == json.loads(host.run("import", "--check", "--json", file).stdout)

    path = f"/v1/games/{line['id']}"
    outline = ok(ann.get(f"{path}/outline"))
    assert len(outline["chapters"]) == file.read_text("utf-8").count("Gr.Tichukarten")
    assert outline["lineups"][0]["seats"] != outline["lineups"][-1]["seats"] == ok(ann.get(f"{path}/seats"))
    verdict = ok(ann.get(f"{path}/audit"))
    assert verdict["ok"]
    assert any("only the rules can be checked" in caveat for caveat in verdict["caveats"])


def test_why_is_answered_as_the_command_answers(host):
    ann, file = Caller.sign_up(host.http), data("bsw", "plain.tch")
    path = f"/v1/games/{ok(upload(ann, file.read_bytes()))[0]['id']}"
    answer = ok(ann.get(f"{path}/why", at=330, seat=1, move="play 8r"))
    assert answer == json.loads(host.run("why", file, "--at", "330", "--seat", "1", "play 8r", "--json").stdout)
    assert answer["moves"] == ok(ann.get(path, at=330, seat=1, complete=True))["legal"]
    assert not ok(ann.get(f"{path}/why", at=330, seat=1, move="dance"))["legal"]
    for at, seat in ((10**30, 1), (330, 4)):
        assert ann.get(f"{path}/why", at=at, seat=seat, move="pass").status_code == 422


def test_each_file_in_a_zip_file_stands_or_falls_alone(host):
    members = [("a.txt", scoresheet("jolly-roger")), (".hidden", b""), ("b.zip", zipped([])), ("c", bytes(2**22 + 1))]
    good, nested, large = ok(upload(Caller.sign_up(host.http), zipped(members), file="logs.zip"))
    assert (good["file"], good["game"]) == ("logs.zip/a.txt", "jolly-roger")
    assert "inside a zip file" in nested["error"]
    assert "the limit is 4 MB" in large["error"]


@pytest.mark.parametrize(
    ("members", "reason"),
    [([], "is empty"), ([(str(n), b"") for n in range(201)], "too many"), ([("a", bytes(2**24 + 1))], "16 MB")],
)
def test_a_zip_file_is_bounded(host, members, reason):
    [refused] = ok(upload(Caller.sign_up(host.http), zipped(members)))
    assert reason in refused["error"]


def test_a_forged_record_is_not_stored_and_the_true_one_is(host, tmp_path):
    with Server(tmp_path / "home") as elsewhere:
        game = RemoteGame(elsewhere.http, "jolly-roger").play(4)
        ok(game.move(0, "resign"))
        record = elsewhere.http.get(f"{game.path}/record").content
    ann = Caller.sign_up(host.http)
    [refused] = ok(upload(ann, record.replace(b'"move":"resign"', b'"move":"pass"')))
    assert refused["step"] == next(n for n, line in enumerate(record.splitlines()) if b'"move":"resign"' in line)
    assert code(ann.get(game.path)) == (404, "not-found")
    assert [line["id"] for line in ok(upload(ann, record))] == [game.id]
    assert ann.get(f"{game.path}/record").content == record


def test_a_record_from_elsewhere_cannot_add_to_the_games_of_a_player_here(tmp_path):
    with Server(tmp_path / "here") as here:
        ann = Caller.sign_up(here.http)
        here.stop()
        shutil.copytree(here.home, tmp_path / "copy")
        with Server(tmp_path / "copy") as copy:
            double = Caller(copy.http, ann.token)
            path = "/v1/games/" + ok(double.post("/v1/games", {"game": "jolly-roger"}))["id"]
            ok(double.post(f"{path}/seats"))
            ok(double.post(f"{path}/bots", {}))
            ok(double.post(f"{path}/moves", {"move": "resign"}))
            record = double.get(f"{path}/record").content
        here.start()
        assert "not played here" in ok(upload(Caller.sign_up(here.http), record))[0]["error"]
        assert ok(ann.get("/v1/games", player=ann.id))["games"] == []


def test_an_upload_can_have_four_megabytes(host):
    ann = Caller.sign_up(host.http)
    assert "not a record" in ok(upload(ann, (b"x" * 1023 + b"\n") * 4 * 2**10))[0]["error"]
    assert code(upload(ann, b"x" * (4 * 2**20 + 1))) == (413, "too-large")


def test_the_sheet_of_a_shut_board_is_answered_as_before_and_stays_shut(host):
    ann, sheet = Caller.sign_up(host.http), scoresheet("tichu", hands=1)
    cup = RemoteTournament(director(host), "tichu", 4, system="duplicate", rounds=1, boards=1)
    cup.pair()
    cup.write("/real", {"real": True, "fixture": {"round": 1, "table": 1}}, "PUT")
    before = ok(upload(ann, sheet))
    game = ok(cup.upload("/scoresheets", sheet, round=1, table=1))["game"]
    assert ok(upload(ann, sheet)) == before
    assert {code(ann.get(f"/v1/games/{game}{route}")) for route in ("", "/outline", "/audit")} == {(403, "secret")}


def test_an_audit_that_was_kept_is_made_again_under_a_new_key(tmp_path):
    with Server(tmp_path / "home") as server:
        game = RemoteGame(server.http, "jolly-roger")
        ok(game.move(0, "resign"))
        assert ok(server.http.get(f"{game.path}/audit"))["ok"]
        name = server.run("key", "--rotate", "--leaked").stdout.partition("+")[0]
        assert f"sealed by {name}." in ok(server.http.get(f"{game.path}/audit"))["proved"][0]
