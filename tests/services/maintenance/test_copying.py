import shutil

import psycopg
import pytest

from decklog.services.application import job_records
from decklog.services.application.games import play
from decklog.services.application.model import JobProgress
from decklog.services.application.players import access
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.cli import Decklog
from support.damage import allow_damage, dump, in_play, spoil
from support.games import finished, play_on
from support.server import Server, free_port


@pytest.fixture
def url(postgres):
    with postgres.database() as made:
        yield made


@pytest.fixture
def node(host, url, tmp_path):
    """A home with the key, on the target database."""
    assert host.signer
    (tmp_path / "node").mkdir()
    shutil.copy(host.settings.key_file, tmp_path / "node")
    return Settings(tmp_path / "node", url)


def test_every_table_arrives_and_play_goes_on(host, decklog, stocked, url, node, monkeypatch):
    monkeypatch.setattr("decklog.services.storage.maintenance.scanning._PAGE", 3)
    spoil(
        host,
        "INSERT INTO idempotency_keys VALUES ('g', 'p', 'a', 'throw', 1, 1), ('g', 'p', 'B', 'throw', 2, 2)",
        "INSERT INTO refusals VALUES ('g', 0, 1, 1700000000000, 1, 'illegal', '李', 'No.')",
    )
    told = decklog("db", "copy", url.replace("postgres@", "postgres:hunter2@"))
    assert "hunter2" not in told.out + told.err
    assert str(host.settings.key_file) in told.out
    with open_host(node) as there:
        assert dump(there) == dump(host)
        assert play_on(there, stocked["clocked"]).closed
    assert len(Decklog(node.home, url)("audit", "--all", "--json").lines) == len(stocked)


def test_who_opened_a_table_is_copied_and_jobs_are_not(host, decklog, url, node):
    def command(uow):
        job_records.create(uow, JobProgress("a", "running", 0, 1), None)
        return play.open_table(uow, access.operator(uow), "tichu", {}, None, None, host.settings.limits)

    table = host.write(command)
    host.store.probe_write()
    decklog("db", "copy", url)
    with open_host(node) as there:
        assert there.read(lambda session: session.metadata(table.id)).creator == host.write(access.operator).id
        assert dump(there) == dump(host) | {"jobs": set(), "write_probe": set()}


def test_a_copy_in_mid_play_is_of_one_moment(decklog, url, node):
    with Server(decklog.home, DECKLOG_DATABASE_URL=decklog.database_url) as server, in_play(server):
        copied = decklog("db", "copy", url, "--json").line
    there = Decklog(node.home, url)
    assert there("db", "rebuild", "--json").line == {"checked": copied["rows"]["logs"], "mended": 0, "damaged": 0}
    assert there("audit", "--all", "--json").lines


def test_a_damaged_log_stops_all_of_it_and_it_can_be_tried_again(host, decklog, url, node):
    game = finished(host)
    *_, (position, _, _, line, _) = sorted(dump(host, "steps")["steps"])
    change = "UPDATE steps SET line = :line WHERE position = :position"
    allow_damage(host)
    spoil(host, change, line=line + b" ", position=position)
    assert f"log {game} is damaged" in decklog.refuses("db", "copy", url, code=1)
    with open_host(node) as there:
        assert [name for name, rows in dump(there).items() if rows] == ["host", "uptime"]
    spoil(host, change, line=line, position=position)
    assert decklog("db", "copy", url, "--json").line["rows"]["steps"] == position
    assert "not empty" in decklog.refuses("db", "copy", url, code=2)


def test_a_row_that_changes_on_the_way_is_caught(host, decklog, url, node):
    finished(host)
    with open_host(node), psycopg.connect(url) as connection:
        connection.execute("ALTER TABLE players ALTER name TYPE char(64)")
    assert "players did not read back" in decklog.refuses("db", "copy", url, code=1)


def test_somebody_elses_database_is_not_touched(decklog, url):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE TABLE accounts (id int)")
        assert "accounts" in decklog.refuses("db", "copy", url, code=2)
        assert connection.execute("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'").fetchone() == (1,)


def test_no_error_shows_the_password(decklog, postgres, tmp_path):
    here = f"127.0.0.1:{postgres.port}"
    for url in [
        f"postgresql://ann:hunter2@127.0.0.1:{free_port()}/db",
        f"postgresql://postgres:hunter2@{here}/missing",
        f"postgresql://postgres@{here}/missing?password=hunter2&colour=red",
        f"postgresql://ann:x@hunter2@{here}/db",
        f"sqlite:///{tmp_path}/hunter2",
        "hunter2",
    ]:
        assert "hunter2" not in decklog.refuses("db", "copy", url, code=2)


@pytest.mark.parametrize("is_the_target", [False, True], ids=["another home", "the target's own URL"])
def test_where_there_is_no_store_none_is_made_and_the_target_stays_empty(decklog, url, tmp_path, is_the_target):
    mistaken = Decklog(tmp_path / "elsewhere", url) if is_the_target else Decklog(tmp_path / "elsewhere")
    assert "no store to copy" in mistaken.refuses("db", "copy", url, code=2)
    assert not (mistaken.home / "signing.key").exists()
    decklog("db", "copy", url)


def test_a_user_without_rights_is_told_what_it_needs(decklog, url):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    refusal = decklog.refuses("db", "copy", f"{url}?options=-crole%3Dpg_monitor", code=2)
    assert "the owner of the database" in refusal
