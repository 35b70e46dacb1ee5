"""Pairing runs in another process, and rounds start once however many nodes are asked."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx
import pytest

from support.remote_tournament import RemoteTournament
from support.server import Caller, RemoteGame, director, ok, until


def living(server):
    """The processes in the server's group, each with its command line."""
    table = subprocess.run(["ps", "-Aww", "-o", "pgid=,pid=,stat=,args="], capture_output=True, text=True, check=True)
    rows = (line.split(None, 3) for line in table.stdout.splitlines())
    return {int(row[1]): row[3] for row in rows if int(row[0]) == server.process.pid and not row[2].startswith("Z")}


def workers(server):
    return [pid for pid, command in living(server).items() if "spawn_main" in command]


def test_two_nodes_start_a_round_at_once_and_there_is_one_game_for_each_pairing(nodes, database_url):
    both = nodes.pair(database=database_url)
    dee, start = director(both[0]), Barrier(2)

    def publish(server, cup):
        caller = Caller(server.http, dee.token)
        ok(caller.post(f"{cup.path}/previews"))
        start.wait(60)
        return caller.post(f"{cup.path}/rounds").status_code

    with ThreadPoolExecutor(2) as threads:
        for _ in range(5):
            cup = RemoteTournament(dee, entrants=16)
            assert sorted(threads.map(publish, both, [cup, cup])) == [201, 409]
            made = [game["id"] for game in ok(dee.get("/v1/games"))["games"] if game["tournament"] == cup.id]
            assert sorted(made) == sorted(table["legs"][0]["game"] for table in cup.tables(1))
            assert (len(made), cup.get()["round"]) == (8, 1)


def test_moves_go_on_while_256_entrants_are_paired(nodes, tmp_path):
    """The matching stops its whole process, as holding the interpreter does, until the moves have been answered."""
    held = tmp_path / "held"
    prelude = f"""
import os, pathlib, signal
from decklog.domain.tournaments import swiss
def cheapest(field, find=swiss.cheapest):
    pathlib.Path({str(held)!r}).write_text(str(os.getpid()))
    os.kill(os.getpid(), signal.SIGSTOP)
    return find(field)
swiss.cheapest = cheapest
"""
    server = nodes.start(prelude=prelude)
    cup, game = RemoteTournament(director(server), entrants=256), RemoteGame(server.http, "tichu")
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as http, ThreadPoolExecutor(1) as thread:
        pairing = thread.submit(Caller(http, cup.director.token).post, f"{cup.path}/rounds")
        worker = int(until(lambda: held.exists() and held.read_text()))
        assert len(game.play(30).receipts) == 4 + 30
        assert not pairing.done()
        os.kill(worker, signal.SIGCONT)
        assert ok(pairing.result())["round"] == 1
    assert len(cup.tables(1)) == 128


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_the_worker_starts_when_needed_is_replaced_if_it_dies_and_ends_with_the_server(nodes, ending):
    server = nodes.start()
    cup = RemoteTournament(director(server))
    assert workers(server) == []
    preview = ok(cup.director.post(f"{cup.path}/previews"))
    [first] = workers(server)
    os.kill(first, signal.SIGKILL)
    assert ok(cup.director.post(f"{cup.path}/previews")) == preview
    assert workers(server) not in ([], [first])

    server.process.send_signal(ending)
    assert server.process.wait(30) == (0 if ending == signal.SIGTERM else -ending)
    until(lambda: not living(server))


def test_more_previews_at_once_than_the_server_has_threads_are_all_answered(server):
    cup = RemoteTournament(director(server), entrants=4)
    with ThreadPoolExecutor(40) as pool:
        answers = list(pool.map(lambda _: cup.director.post(f"{cup.path}/previews"), range(40)))
    assert {answer.status_code for answer in answers} <= {200, 429}
    ok(cup.director.post(f"{cup.path}/previews"))
