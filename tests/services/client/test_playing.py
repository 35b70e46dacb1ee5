import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import httpx
import pytest

from decklog.domain.log.notes import note_text
from decklog.domain.log.statements import Receipt
from decklog.services.client import Client, ClientError
from support.server import short

MANUAL = Path(__file__).parents[3] / "docs" / "client.md"


def test_the_bot_in_the_manual_plays_itself_and_its_receipts_match_the_record(server, tmp_path):
    code = re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    assert len(code.splitlines()) <= 20
    command, homes = [sys.executable, "-c", code, server.url], [tmp_path / "first", tmp_path / "second"]
    for home in homes:
        home.mkdir()
    with subprocess.Popen(command, cwd=homes[0], stdout=subprocess.PIPE, text=True) as first:
        try:
            game = first.stdout.readline().strip()
            subprocess.run([*command, game], cwd=homes[1], check=True, timeout=120)
            assert first.wait(60) == 0
        finally:
            first.kill()
    assert server.run("audit", homes[0] / f"{game}.jsonl").returncode == 0
    steps = server.http.get(f"/v1/games/{game}/steps").json()
    for seat, home in enumerate(homes):
        notes = map(json.loads, (home / "receipts.jsonl").read_text().splitlines())
        receipts = [Receipt.parse(note_text(note)) for note in notes]
        assert all(receipt.hash == steps[receipt.n]["hash"] for receipt in receipts)
        assert receipts[-1].n == steps[-1]["n"]
        assert [r.move for r in receipts if r.move] == [s["move"] for s in steps if s["move"] and s["by"] == seat]


def test_the_client_loads_neither_the_server_nor_the_store():
    code = "import sys, decklog.services.client; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "httpx" in loaded
    assert not {"litestar", "sqlalchemy", "decklog.services.application"} & set(loaded)


@pytest.mark.parametrize("kind", ["jolly-roger", "tichu", "tichu-booster"])
def test_moves_may_be_spelt_loosely_by_seats_that_play_at_once(player, kind):
    clients = [player() for _ in range(4 if "tichu" in kind else 2)]
    game = clients[0].create(kind, short(kind))

    def play(client):
        rng = Random(client.join(game))
        for turn in client.turns(game):
            verb, *words = rng.choice(turn.legal).upper().split()
            if verb == "PLAY" and not {"AS", "WISH"} & set(words):
                words.reverse()
            try:
                client.move(game, "  ".join([verb, *words]), turn.version)
            except ClientError as error:
                if error.code != "stale":
                    client.move(game, "resign")
                    raise

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, clients))
    assert clients[0].get(game).cause == "played"


def test_one_loop_serves_all_of_a_players_games(player):
    ann, bob = player(), player()
    games = [ann.create("shanghaien") for _ in range(2)]
    turns = ann.turns()
    for game in games:
        assert (ann.join(game), bob.join(game), ann.join(game)) == (0, 1, 0)
        turn = next(turns)
        assert (turn.id, turn.legal, type(turn.view)) == (game, ["throw"], dict)


def test_an_error_has_the_problems_code_and_detail(table):
    ann, game = table
    with pytest.raises(ClientError, match="is not a move") as refused:
        ann.move(game, "dance")
    assert (refused.value.code, refused.value.status) == ("malformed", 422)


def test_fields_and_codes_of_a_later_server_are_tolerated(table, proxy):
    ann, game = table
    proxy.on("/moves", lambda forward: httpx.Response(200, json=forward().json() | {"mood": "fine"}))
    assert ann.move(game, "throw").version == 5
    proxy.on(game, lambda _: httpx.Response(410, json={"code": "archived", "detail": "It is on tape."}))
    with pytest.raises(ClientError, match="archived: It is on tape"):
        ann.get(game)


@pytest.mark.parametrize("status", [200, 404])
def test_what_is_no_decklog_server_is_said_to_be_none(table, proxy, status):
    ann, game = table
    proxy.on(game, lambda _: httpx.Response(status, text="<html>"))
    with pytest.raises(ClientError, match="bad-answer"):
        ann.get(game)


@pytest.mark.parametrize("wrong", [{"url": "nowhere"}, {"url": "http://"}, {"token": "a\nb"}, {"key": "none"}])
def test_unusable_settings_are_refused_at_once(server, wrong):
    with pytest.raises(ClientError, match="bad-request"):
        Client(**{"url": server.url} | wrong)


def test_a_client_leaves_takes_another_seat_and_its_turns_end_with_a_cancelled_table(player):
    ann, bob = player(), player()
    game = ann.create("tichu")
    assert bob.join(game) == 0
    bob.leave(game)
    assert (ann.join(game), bob.join(game)) == (0, 1)
    with pytest.raises(ClientError, match="forbidden"):
        bob.cancel(game)
    steps = bob.follow(game)
    next(steps)
    ann.cancel(game)
    assert list(steps)[-1].events[-1]["cause"] == bob.get(game).cause == "cancelled"
    assert list(bob.turns(game)) == []
