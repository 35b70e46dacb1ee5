"""A server freezes, or its wall clock jumps, while a game's clock runs."""

import os
import signal
import time
from pathlib import Path

import pytest

from decklog.domain.table.terms import Clock, Terms
from decklog.services.client import Client
from support.data import missing
from support.games import started, table_of
from support.nodes import metric, opened
from support.server import RemoteGame, director, ok, until

HOUR = 3_600_000


class WallClock:
    """The time of day for one server. Its monotonic clock is left alone."""

    def __init__(self, file):
        libraries = sorted(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))
        if not libraries:
            missing("libfaketime (Debian: apt-get install faketime)")
        self._file = file
        self.set(hours=0)
        self.environment = {
            "LD_PRELOAD": str(libraries[0]),
            "FAKETIME_TIMESTAMP_FILE": str(file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",
            "NO_FAKE_STAT": "1",
        }

    def set(self, hours):
        draft = self._file.with_suffix(".new")
        draft.write_text(f"{hours:+}h\n")
        draft.replace(self._file)


@pytest.fixture
def wall(tmp_path):
    return WallClock(tmp_path / "wall-clock")


def timed(server, bank):
    return RemoteGame(server.http, "shanghaien", clock={"bank": bank})


def pulses(server, count=3):
    wanted = metric(server, "decklog_commands_total") + count
    until(lambda: metric(server, "decklog_commands_total") >= wanted)


def written(game, kind):
    steps = ok(game.players[0].get(f"{game.path}/steps"))
    return [event for step in steps for event in step["events"] if event["type"] == kind]


def hours_ahead(sight):
    return round((sight["time"] - time.time() * 1000) / HOUR)


def audits(server):
    return server.run("audit", "--all").returncode == 0


def test_a_server_frozen_for_longer_than_a_clock_forfeits_nobody(nodes, database_url):
    server = nodes.start(database=database_url)
    game = timed(server, bank=4)
    os.killpg(server.process.pid, signal.SIGSTOP)
    time.sleep(4.5)
    os.killpg(server.process.pid, signal.SIGCONT)
    pulses(server, 1)
    assert not ok(game.move(0, "throw"))["finished"]
    assert sum(outage["time"] for outage in written(game, "Outage")) >= 4500
    assert audits(server)


def test_a_wall_clock_that_jumps_forward_and_back_forfeits_nobody_and_stops_no_clock(nodes, wall):
    server = nodes.start(**wall.environment)
    game = timed(server, bank=600)
    for hours, shown in ((-2, 0), (3, 3), (0, 3), (5, 5)):
        left = sum(game.sight()["clocks"])
        wall.set(hours)
        pulses(server)
        sight = game.play(1).sight()
        assert (sight["finished"], hours_ahead(sight)) == (False, shown)
        assert left - 60_000 < sum(sight["clocks"]) < left
    assert audits(server)


def test_a_game_begun_after_a_wall_clock_was_put_right_is_not_charged_the_difference(nodes, wall):
    server = nodes.start(**wall.environment)
    earlier = timed(server, bank=600)
    wall.set(hours=3)
    pulses(server)
    wall.set(hours=0)
    ok(earlier.move(0, "resign"))
    until(lambda: hours_ahead(RemoteGame(server.http, "shanghaien").sight()) == 0)
    game = timed(server, bank=600)
    pulses(server)
    sight = game.play(1).sight()
    assert (sight["finished"], hours_ahead(sight)) == (False, 0)


def test_a_short_jump_of_a_year_dates_no_later_game_ahead_even_after_a_restart(nodes, wall):
    server = nodes.start(**wall.environment)
    running = timed(server, bank=600)
    wall.set(hours=365 * 24)
    pulses(server)
    running.play(1)
    wall.set(hours=0)
    assert hours_ahead(timed(server, bank=600).play(1).sight()) == 0
    server.kill()
    server.start()
    assert hours_ahead(timed(server, bank=600).play(1).sight()) == 0
    assert not running.play(1).sight()["finished"]


def test_a_server_that_restarts_with_its_wall_clock_behind_forfeits_nobody(nodes, wall):
    wall.set(hours=3)
    server = nodes.start(**wall.environment)
    earlier = timed(server, bank=600)
    pulses(server)
    server.kill()
    wall.set(hours=0)
    server.start()
    game = timed(server, bank=600)
    pulses(server)
    assert [each.play(1).sight()["finished"] for each in (earlier, game)] == [False, False]


def test_nodes_whose_wall_clocks_disagree_forfeit_nobody(nodes, wall):
    wall.set(hours=3)
    fast, right = nodes.start(**wall.environment), nodes.start()
    games = []
    for server in (right, fast, right):
        games.append(timed(server, bank=600))
        pulses(fast)
    assert [game.play(1).sight()["finished"] for game in games] == [False] * 3
    assert audits(right)


def test_a_game_begun_by_a_process_that_is_behind_the_nodes_is_not_charged_the_difference(nodes, wall):
    wall.set(hours=3)
    fast = nodes.start(**wall.environment)
    timed(fast, bank=600)
    pulses(fast)
    with opened(fast) as behind:
        game_id = started(behind, terms=Terms(Clock(600_000)))
        pulses(fast)
        assert table_of(behind, game_id).outcome is None


def test_the_clock_of_a_game_that_was_paused_while_the_wall_clock_was_put_back_runs_again(nodes, wall):
    wall.set(hours=3)
    server = nodes.start(**wall.environment)
    game, referee = timed(server, bank=600), director(server)
    ok(referee.post(f"{game.path}/actions", {"action": "pause"}))
    left = sum(game.sight()["clocks"])
    wall.set(hours=0)
    until(lambda: hours_ahead(RemoteGame(server.http, "shanghaien").sight()) == 0)
    ok(referee.post(f"{game.path}/actions", {"action": "resume"}))
    pulses(server)
    assert left - 60_000 < sum(game.play(1).sight()["clocks"]) < left


def test_two_nodes_write_a_time_out_once(nodes, database_url):
    both = nodes.pair(database=database_url)
    games = [timed(server, bank=0.5) for server in both * 5]
    until(lambda: all(game.sight()["finished"] for game in games))
    assert [(game.sight()["cause"], len(written(game, "TimedOut"))) for game in games] == [("time", 1)] * 10
    assert audits(both[0])


def test_after_an_outage_a_clients_move_is_still_the_step_after_the_version_that_it_saw(nodes):
    server = nodes.start()
    game = timed(server, bank=600)
    server.kill()
    time.sleep(1.1)
    server.start()
    assert ok(server.http.get(game.path))["version"] == 3, "a spectator causes no step"
    with Client(server.url, game.players[0].token) as client:
        seen = client.get(game.id).version
        assert client.move(game.id, "throw", seen).version == 6
    assert len(written(game, "Outage")) == 1
