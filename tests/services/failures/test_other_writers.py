"""Another process has the store's write lock."""

import json

import psycopg
import pytest

from decklog.services.application.games import play
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.games import finished, held_open, record_of
from support.hall import Hall, Listener
from support.nodes import opened
from support.server import RemoteGame, code, ok


@pytest.fixture
def postgres_url(postgres):
    with postgres.database() as url:
        yield url


def test_play_goes_on_while_the_cli_imports_into_the_same_file(nodes, tmp_path):
    (records := tmp_path / "records").mkdir()
    with open_host(Settings(tmp_path / "elsewhere")) as other:
        for game_id in [finished(other, seed=str(seed)) for seed in range(40)]:
            (records / f"{game_id}.jsonl").write_bytes(bytes(record_of(other, game_id)))
    server = nodes.start()
    with Hall([server], games=4) as hall:
        hall.plays_on()
        imported = server.run("import", records, "--json")
        hall.plays_on()
    assert imported.returncode == 0, imported.stderr
    assert hall.troubles == []
    listed = [json.loads(line) for line in server.run("list", "--limit", 100, "--json").stdout.splitlines()]
    assert {game["id"] for game in listed if game["origin"] == "import"} == {file.stem for file in records.iterdir()}


def test_a_lock_held_too_long_gives_a_refusal_that_can_be_retried(nodes, database_url):
    server = nodes.start(database=database_url, tuned={"storage.backends.LOCK_SECONDS": 2})
    game = RemoteGame(server.http, "shanghaien")
    with opened(server) as other, other.store.writing(game.id):
        refused = game.move(0, "throw", key="once")
        assert game.sight()["version"] == 3
    assert (*code(refused), refused.headers["Retry-After"]) == (503, "unavailable", "1")
    assert ok(game.move(0, "throw", key="once"))["version"] == 5


def test_the_feed_cannot_pass_an_append_that_is_slow_to_commit(nodes, postgres_url):
    server = nodes.start(database=postgres_url)
    slow, quick = RemoteGame(server.http, "shanghaien"), RemoteGame(server.http, "shanghaien")
    with Listener(server, slow) as first, Listener(server, quick) as second, opened(server) as other:
        with held_open(other, lambda uow: play.move_seat(uow, slow.id, 0, "throw")):
            ok(quick.move(0, "throw"))
            second.hears_all()
            assert (first.heard[-1], second.heard[-1]) == (3, 5)
        first.hears_all()
        assert first.heard[-1] == 5
    assert [row["version"] for row in ok(server.http.get("/v1/games"))["games"]] == [5, 5]


def test_the_feed_does_not_wait_for_a_rolled_back_append_or_an_idle_transaction(nodes, postgres_url):
    server = nodes.start(database=postgres_url)
    game = RemoteGame(server.http, "shanghaien")

    def fail(uow):
        play.move_seat(uow, game.id, 0, "throw")
        uow.defer(pull_the_plug)

    def pull_the_plug(store):
        raise OSError("the plug is pulled")

    with Listener(server, game) as listener, opened(server) as other, psycopg.connect(postgres_url) as idle:
        idle.execute("SELECT txid_current(), count(*) FROM steps")
        with pytest.raises(OSError, match="plug"):
            other.write(fail)
        assert game.sight()["version"] == 3
        game.play(3)
        listener.hears_all()

        server.kill()
        server.start()
        game.play(3)
        listener.hears_all()
