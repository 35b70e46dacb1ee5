"""Bots, uploads and statistics, on each database."""

import socket
from functools import partial
from random import Random

import pytest

from decklog.domain.formats.game_logs import as_scoresheet, read_game_logs
from decklog.domain.log.record import Record, close
from decklog.domain.log.statements import Seal
from decklog.domain.log.step import by_host
from decklog.domain.table.events import Aborted
from decklog.domain.table.history import History
from decklog.domain.table.step_writer import StepWriter
from decklog.domain.table.terms import Terms
from decklog.domain.tournaments.amendments import id_of_amendment
from decklog.services.application import directing
from decklog.services.application.games import forks, play
from decklog.services.application.model import Player
from decklog.services.application.players import access
from decklog.services.application.unit_of_work import salt
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.games import finished, log_of, record_of
from support.honest import SECRET
from support.nodes import errors
from support.remote_tournament import RemoteTournament
from support.server import Caller, RemoteGame, director, ok, until


@pytest.fixture
def here(nodes, database_url):
    server = nodes.start(database=database_url)
    yield server
    assert errors(server) == []


@pytest.fixture
def host(tmp_path):
    """Another host, with a store of its own."""
    with open_host(Settings(tmp_path / "elsewhere")) as opened:
        yield opened


def upload(caller, content):
    return ok(caller.http.post("/v1/imports", content=content, headers=caller.headers))


def aborted(host, make):
    """The record of a game that another host makes and ends."""
    game = host.write(make).id
    host.write(lambda uow: directing.act(uow, access.operator(uow), game, "abort"))
    return bytes(record_of(host, game))


def counting_fork(host, parent, tournament):
    """The record of a fork that is no study, which another host makes and ends."""
    history = History(parent.lines)
    forked = history.fork(4, "1" * 32, SECRET, Terms(tournament=tournament), keep_draws=False, study=False)
    writer = StepWriter(history.tables[4], SECRET, history.table.time, salt)
    for event in (forked, Aborted("a director")):
        writer.enter(by_host(event))
    lines = [*parent.lines[:5], *(link.line for link in writer.links)]
    return bytes(Record(lines, close(Seal(forked.id, len(lines), writer.table.head), [], host.signer)))


def test_games_of_bots_and_uploads_reach_the_statistics(here, host):
    dee = director(here)
    path = "/v1/games/" + ok(dee.post("/v1/games", {"game": "jolly-roger"}))["id"]
    for bot in ("random", "heuristic"):
        ok(dee.post(f"{path}/bots", {"bot": bot}))
    until(lambda: ok(dee.get(path))["finished"], 120)

    sheet = as_scoresheet(log_of(host, finished(host))).encode()
    [first], [again] = upload(dee, sheet), upload(dee, sheet)
    assert first == again and first["finished"]
    rows = ok(dee.get("/v1/stats/results"))["rows"]
    assert {row["labels"][0] for row in rows} == {"jolly-roger", "shanghaien"}
    assert ok(dee.get("/v1/stats", player="heuristic"))
    assert dee.get("/v1/stats", player="a\0b").status_code == 404
    assert dee.get("/v1/stats", tournament="a\0b").status_code == 404


def test_an_upload_cannot_replace_a_game_or_bring_an_id_that_no_database_holds(here, host):
    game, ann = RemoteGame(here.http, "jolly-roger").play(4), Caller.sign_up(here.http)
    ok(game.move(0, "resign"))
    [parent] = read_game_logs(ann.get(f"{game.path}/record").content)
    assert "not played here" in upload(ann, counting_fork(host, parent, "0" * 32))[0]["error"]
    assert "Only a tournament's replay" in upload(ann, counting_fork(host, parent, None))[0]["error"]
    study = aborted(host, lambda uow: forks.fork(uow, parent, 4, keep_draws=False))
    assert "error" not in upload(ann, study)[0]

    def seated(player, uow):
        return play.join(uow, Player(player, "Odd", "player"), play.create(uow, "jolly-roger", {}).id).table

    for player in ("a\0b", Random(0).randbytes(4000).hex()):
        assert "printable" in upload(ann, aborted(host, partial(seated, player)))[0]["error"]


def test_a_game_of_another_hosts_tournament_is_listed(here, host):
    [parent] = read_game_logs(bytes(record_of(host, finished(host))))
    ann = Caller.sign_up(here.http)
    [uploaded] = upload(ann, counting_fork(host, parent, "0" * 32))
    [listed] = ok(ann.get("/v1/games"))["games"]
    assert (listed["id"], listed["tournament"], listed["ruling"]) == (uploaded["id"], "0" * 32, None)


def test_an_upload_cannot_take_the_id_that_an_amendment_will_need(here, host, monkeypatch):
    cup = RemoteTournament(director(here), entrants=2)
    cup.resign(cup.pair()[0]["legs"][0])
    cup.write("/close", {"early": True})
    last = cup.get("/steps")[-1]
    monkeypatch.setattr(play, "new_id", lambda: id_of_amendment(Seal(cup.id, last["n"] + 1, last["hash"])))
    record = aborted(host, lambda uow: play.create(uow, "jolly-roger", {}))
    assert "not played here" in upload(Caller.sign_up(here.http), record)[0]["error"]
    cup.write("/amendments", {"reason": "A slip of the pen"})


def test_neither_a_nul_which_postgresql_cannot_hold_nor_half_a_body_is_a_fault_of_the_server(nodes, postgres):
    server, nul = nodes.start(database=nodes.enter_context(postgres.database())), "a\0b"
    dee, game = director(server), RemoteGame(server.http, "shanghaien")
    cup = RemoteTournament(dee, entrants=2)
    answers = [game.move(0, move, key="k") for move in (nul, "throw\0", "place \0 left")]
    for path, body in [
        ("/v1/players", {"name": nul}),
        ("/v1/games", {"game": "tichu", "invited": [nul]}),
        (f"{game.path}/bots", {"bot": nul}),
        ("/v1/tournaments", {"title": nul, "game": "tichu"}),
        (f"{cup.path}/entrants", {"entrants": [{"players": [{"id": nul}]}]}),
        (f"{cup.path}/entrants", {"entrants": [{"players": ["Eve"], "club": nul}]}),
        (f"{cup.path}/check-ins", {"player": nul}),
        (f"{cup.path}/previews", {"after": nul}),
        (f"{cup.path}/disputes", {"game": nul, "step": 1, "reason": nul}),
        (f"{cup.path}/rulings", {"ruling": "penalty", "entrant": 1, "points": 1, "reason": nul}),
        (f"{cup.path}/rulings", {"ruling": "substitute", "entrant": 1, "leaving": nul, "coming": nul, "reason": "Ill"}),
    ]:
        answers.append(dee.post(path, body))
    for path in ["games/%00", "players/%00", "tournaments/%00", "ledger/entries/%00", "players/%00/ratings?game=tichu"]:
        answers.append(dee.get(f"/v1/{path}"))
    for path in ["games?game", "games?player", "players?after", "tournaments?player", "ratings?game"]:
        answers.append(dee.get(f"/v1/{path}=%00"))
    assert [answer.request.url for answer in answers if answer.is_server_error] == []

    for path in (f"{game.path}/moves", "/v1/imports"):
        head = f"POST {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {dee.token}\r\nContent-Length: 99\r\n\r\n"
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(head.encode() + b"{")
    until(lambda: 'route="/v1/imports",status="400"' in server.http.get("/metrics").text or errors(server))
    assert errors(server) == []
