"""Bots, uploads and statistics, on each database."""

from functools import partial
from random import Random

import pytest

from decklog.domain.formats.logbooks import as_scoresheet, read_logbooks
from decklog.services.hosting import access, directing, forks, play
from decklog.services.hosting.host import Host
from decklog.services.hosting.session import Player
from decklog.services.settings import Settings
from support.games import book_of, finished, record_of
from support.nodes import errors
from support.server import Caller, RemoteGame, director, ok, until


@pytest.fixture
def here(nodes, database_url):
    server = nodes.start(database=database_url)
    yield server
    assert errors(server) == []


@pytest.fixture
def host(tmp_path):
    """Another host, with a store of its own."""
    with Host(Settings(tmp_path / "elsewhere")) as opened:
        yield opened


def upload(caller, content):
    return ok(caller.http.post("/v1/imports", content=content, headers=caller.headers))


def aborted(host, make):
    """The record of a game that another host makes and ends."""
    game = host.write(make).id
    host.write(lambda work: directing.act(work, access.operator(work), game, "abort"))
    return bytes(record_of(host, game))


def test_games_of_bots_and_uploads_reach_the_statistics(here, host):
    dee = director(here)
    path = "/v1/games/" + ok(dee.post("/v1/games", {"game": "jolly-roger"}))["id"]
    for bot in ("random", "heuristic"):
        ok(dee.post(f"{path}/bots", {"bot": bot}))
    until(lambda: ok(dee.get(path))["finished"], 120)

    sheet = as_scoresheet(book_of(host, finished(host))).encode()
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
    [parent] = read_logbooks(ann.get(f"{game.path}/record").content)
    replay = aborted(host, lambda work: forks.fork(work, parent, 4, keep=False, study=False))
    assert "not played here" in upload(ann, replay)[0]["error"]
    study = aborted(host, lambda work: forks.fork(work, parent, 4, keep=False))
    assert "error" not in upload(ann, study)[0]

    def seated(player, work):
        return play.join(work, Player(player, "Odd", "player"), play.create(work, "jolly-roger", {}).id).table

    for player in ("a\0b", Random(0).randbytes(4000).hex()):
        assert "printable" in upload(ann, aborted(host, partial(seated, player)))[0]["error"]
