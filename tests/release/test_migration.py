"""The first release's store, with a clock running in it, migrated on each database."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.cli import Decklog
from support.games import finished, pulse, table_of
from support.migrating import copy_unmigrated

HOME = Path(__file__).with_name("frozen") / "1" / "home"


@pytest.mark.parametrize("charged", [0, 7000], ids=["last step after the heartbeat", "heartbeat 7 s after it"])
def test_a_running_clock_keeps_the_time_that_it_had(tmp_path, database_url, charged):
    home = shutil.copytree(HOME, tmp_path / "home")
    with closing(sqlite3.connect(home / "decklog.sqlite3")) as store, store:
        query = "SELECT id, deadline, line FROM games JOIN steps ON log = id AND n = version WHERE deadline"
        [(game, deadline, line)] = store.execute(query)
        last_step = json.loads(line)["time"]
        store.execute("UPDATE host SET beat = ?", [last_step + charged if charged else 0])
    if database_url:
        copy_unmigrated(home / "decklog.sqlite3", database_url)

    with open_host(Settings(home, database_url)) as host:
        decklog, moment = Decklog(home, database_url), [last_step + 10**9]
        assert decklog("db", "rebuild", "--json").line["mended"] == 0
        host.clock.now = host.clock.monotonic = lambda: moment[0]
        pulse(host)
        with host.store.writing() as transaction:
            transaction.uptime.advance(deadline - last_step - charged - 1)
        pulse(host)
        assert table_of(host, game).running
        moment[0] += 1
        pulse(host)
        assert table_of(host, game).outcome.cause == "time"
        finished(host)
        assert all(line["ok"] for line in decklog("audit", "--all", "--json").lines)
