import errno
import shutil
import stat
import sys
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, Popen
from zipfile import ZipFile

import pytest

from decklog.domain.log.notes import Verifier
from decklog.domain.log.statements import Restored
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.cli import Decklog
from support.damage import dump, in_play, spoil
from support.server import Server


@pytest.fixture
def decklog(tmp_path):
    """Nothing holds its store open."""
    return Decklog(tmp_path / "home")


@pytest.fixture
def fresh(tmp_path):
    return Decklog(tmp_path / "fresh")


@pytest.fixture
def backup(decklog, tmp_path):
    decklog.simulated("shanghaien")
    decklog("db", "backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def contents(home, restores=0):
    """All but the notices, of which each restore adds one."""
    with open_host(Settings(Path(home))) as host:
        tables = dump(host)
        assert len(tables.pop("notices")) == restores
        return tables, host.signer.export()


def notices(decklog):
    key = Verifier.parse(decklog("key").out.strip())
    return [Restored.parse(key.open(note)) for note in decklog("ledger", "checkpoint", "--json").line["notices"]]


def repack(backup, name, change):
    with ZipFile(backup) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with ZipFile(backup, "w") as archive:
        for member, data in (members | {name: change(members[name])}).items():
            archive.writestr(member, data)


def test_a_restored_store_is_the_same_and_as_private(decklog, backup, fresh):
    assert fresh("db", "restore", backup, "--json").line["replaced"] is None
    assert sorted(file.name for file in fresh.home.iterdir()) == ["decklog.sqlite3", "signing.key"]
    assert {stat.S_IMODE(file.stat().st_mode) for file in [backup, *fresh.home.iterdir()]} == {0o600}
    assert contents(fresh.home, restores=1) == contents(decklog.home)


def test_a_served_store_is_backed_up_but_not_replaced(decklog, fresh, tmp_path):
    file = tmp_path / "live.zip"
    with Server(decklog.home) as server:
        with in_play(server) as another_move:
            made = decklog("db", "backup", file, "--json").line
            another_move()
        assert "in use" in decklog.refuses("db", "restore", file, "--replace", code=2)
        assert server.healthy()
    assert fresh("db", "restore", file, "--json").line["steps"] == made["steps"] > 0
    assert fresh("audit", "--all", "--key", made["key"], "--json").lines
    assert fresh("db", "rebuild", "--json").line["mended"] == 0
    # The server was killed, so its last moves are still in the write-ahead log.
    kept = decklog("db", "restore", file, "--replace", "--json").line["replaced"]
    assert len(contents(kept)[0]["steps"]) > made["steps"]
    assert contents(decklog.home, restores=1) == contents(fresh.home, restores=1)


def test_an_idle_server_is_noticed(decklog, backup):
    with Server(decklog.home):
        assert "in use" in decklog.refuses("db", "restore", backup, "--replace", code=2)


def test_the_replaced_store_is_kept_with_its_key(decklog, backup, fresh):
    fresh.simulated("shanghaien", seed="other")
    before = contents(fresh.home)
    assert "--replace" in fresh.refuses("db", "restore", backup, code=2)
    assert contents(fresh.home) == before
    assert contents(fresh("db", "restore", backup, "--replace", "--json").line["replaced"]) == before
    assert contents(fresh.home, restores=1) == contents(decklog.home)


def test_a_key_without_a_store_is_not_lost_either(backup, fresh):
    fresh("key")
    (fresh.home / "decklog.sqlite3").unlink()
    assert "--replace" in fresh.refuses("db", "restore", backup, code=2)
    assert [file.name for file in fresh.home.iterdir()] == ["signing.key"]
    key = (fresh.home / "signing.key").read_bytes()
    kept = fresh("db", "restore", backup, "--replace", "--json").line["replaced"]
    assert Path(kept, "signing.key").read_bytes() == key


@pytest.mark.parametrize(("start", "end"), [(0, 100), (100, 4096), (8192, 20_000), (9000, None)])
def test_a_wrecked_store_is_replaced_and_kept(decklog, backup, start, end):
    before, file = contents(decklog.home), decklog.home / "decklog.sqlite3"
    data = file.read_bytes()
    wreck = data[:start] + (b"\xff" * (end - start) + data[end:] if end else b"")
    file.write_bytes(wreck)
    kept = decklog("db", "restore", backup, "--replace", "--json").line["replaced"]
    assert Path(kept, file.name).read_bytes()[100:] == wreck[100:]
    assert contents(decklog.home, restores=1) == before


def test_a_backup_writes_over_nothing_but_a_backup_and_only_when_told(decklog, backup):
    before = backup.read_bytes()
    decklog.simulated("shanghaien", seed="more")
    assert "--replace" in decklog.refuses("db", "backup", backup, code=2)
    assert backup.read_bytes() == before
    for precious in [decklog.home, *decklog.home.iterdir()]:
        assert "not a backup" in decklog.refuses("db", "backup", precious, "--replace", code=2)
    decklog("db", "backup", backup, "--replace")
    assert backup.read_bytes() != before


def test_a_failed_backup_leaves_the_earlier_one_and_no_litter(decklog, backup, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = backup.read_bytes(), set(backup.parent.iterdir())
    monkeypatch.setattr(ZipFile, "write", full)
    assert "No space" in decklog.refuses("db", "backup", backup, "--replace", code=2)
    assert (backup.read_bytes(), set(backup.parent.iterdir())) == before


@contextmanager
def halfway(decklog, *arguments):
    """Runs a command until it has copied the key and begins to pack or unpack the database. Then it is killed."""
    script = """if True:
        import shutil, sys
        from decklog.cli.main import main
        shutil.copyfileobj = lambda *_: (print("halfway", flush=True), sys.stdin.read())
        main()"""
    command = [sys.executable, "-c", script, *map(str, arguments)]
    with Popen(command, env=decklog.environment, stdin=PIPE, stdout=PIPE) as process:
        try:
            assert process.stdout.readline().strip() == b"halfway"
            yield
        finally:
            process.kill()


def test_a_backup_removes_what_a_killed_one_has_left_and_nothing_else(decklog, backup, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    shutil.copytree(decklog.home, folder / ".decklog-tutorial")
    with halfway(decklog, "db", "backup", folder / "monday.zip"):
        in_use = set(folder.rglob("*"))
        decklog("db", "backup", folder / "tuesday.zip")
        assert set(folder.rglob("*")) == {*in_use, folder / "tuesday.zip"}
    assert len(list(folder.rglob("signing.key"))) == 2
    decklog("db", "backup", folder / "wednesday.zip")
    assert sorted(file.name for file in folder.iterdir()) == [".decklog-tutorial", "tuesday.zip", "wednesday.zip"]


def test_a_restore_removes_what_a_killed_one_has_left(backup, fresh):
    with halfway(fresh, "db", "restore", backup):
        assert list(fresh.home.rglob("signing.key"))
    fresh("db", "restore", backup)
    assert sorted(file.name for file in fresh.home.iterdir()) == ["decklog.sqlite3", "signing.key"]


def test_a_refusal_or_a_look_creates_no_store(backup, fresh, tmp_path):
    (tmp_path / "damaged.zip").write_bytes(backup.read_bytes()[:-200])
    fresh.refuses("db", "restore", tmp_path / "damaged.zip", code=1)
    fresh.refuses("db", "restore", tmp_path / "missing.zip", code=2)
    fresh.refuses("db", "backup", tmp_path / "new.zip", code=2)
    assert fresh("db", "status", "--json").line["revision"] is None
    assert list(fresh.home.iterdir()) == []


def test_there_must_be_something_to_back_up_or_restore(fresh, tmp_path):
    assert "no store" in fresh.refuses("db", "backup", tmp_path / "file", code=2)
    assert "no folder" in fresh.refuses("db", "backup", tmp_path / "missing" / "file", code=2)
    assert "No such file" in fresh.refuses("db", "restore", tmp_path / "file", code=2)


def flip_a_bit(backup):
    """In a copy that is not compressed: deflated data can say the same with a bit flipped."""
    with ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(backup, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    damaged = bytearray(backup.read_bytes())
    damaged[999] ^= 1
    backup.write_bytes(damaged)


def test_a_bad_backup_changes_nothing(decklog, backup, fresh):
    fresh("key")
    before, sound = contents(decklog.home), backup.read_bytes()
    for spoil_backup in [
        lambda: backup.write_bytes(sound[:-200]),
        lambda: flip_a_bit(backup),
        lambda: repack(backup, "decklog.sqlite3", lambda data: data[:8192] + b"\xff" * 8192 + data[16384:]),
        lambda: repack(backup, "decklog.sqlite3", lambda data: b""),
        lambda: repack(backup, "signing.key", lambda data: (fresh.home / "signing.key").read_bytes()),
    ]:
        backup.write_bytes(sound)
        spoil_backup()
        decklog.refuses("db", "restore", backup, "--replace", code=1)
    assert contents(decklog.home) == before
    assert len(list(decklog.home.iterdir())) == 2


def test_a_backup_from_a_newer_version_is_refused(decklog, backup, fresh):
    with open_host(Settings(decklog.home)) as host:
        spoil(host, "UPDATE alembic_version SET version_num = '0000-later'")
    with ZipFile(backup, "w") as archive:
        for member in (host.settings.sqlite_file, host.settings.key_file):
            archive.write(member, member.name)
    assert "The backup is from a newer decklog" in fresh.refuses("db", "restore", backup, code=2)
    assert not (fresh.home / "signing.key").exists()


@pytest.mark.parametrize(("command", "tool"), [("backup", "pg_dump"), ("restore", "pg_restore")])
def test_postgresql_has_its_own_tools(postgres, tmp_path, command, tool):
    message = Decklog(tmp_path, postgres.url()).refuses("db", command, tmp_path / "file", code=2)
    assert tool in message
    assert "signing.key" in message


def test_a_notice_says_what_was_restored_and_what_was_lost(decklog, backup):
    _, size, root, *_ = decklog("ledger", "checkpoint").out.split("\n")
    lost = decklog("simulate", "shanghaien", "--json").line["steps"]
    steps = decklog("db", "restore", backup, "--replace", "--json").line["steps"]
    [notice] = notices(decklog)
    assert notice == Restored(notice.date, steps, int(size), root, lost_steps=lost, lost_entries=1)
    with open_host(Settings(decklog.home)) as host:
        assert [position for _, position, _ in dump(host, "notices")["notices"]] == [steps]


@pytest.mark.parametrize("replaced", ["absent", "corrupt", "another host's"])
def test_a_notice_does_not_guess_what_was_lost(decklog, backup, fresh, replaced):
    if replaced != "absent":
        fresh.simulated("shanghaien", seed="other")
        fresh("db", "backup", other := backup.with_name("other.zip"))
        fresh("db", "restore", other, "--replace")
    if replaced == "corrupt":
        (fresh.home / "decklog.sqlite3").write_bytes(b"ruin" * 4096)
    fresh("db", "restore", backup, "--replace")
    assert [(notice.size, notice.lost_steps, notice.lost_entries) for notice in notices(fresh)] == [(1, None, None)]


def test_earlier_notices_outlive_a_restore_once_each(decklog, backup, tmp_path):
    decklog.simulated("shanghaien", seed="lost")
    decklog("db", "restore", backup, "--replace")
    decklog.simulated("shanghaien", seed="kept")
    decklog("db", "backup", later := tmp_path / "later.zip")
    decklog("db", "restore", backup, "--replace")
    for seed in "ab":
        decklog.simulated("shanghaien", seed=seed)
    decklog("db", "restore", later, "--replace")
    assert [(notice.size, notice.lost_entries) for notice in notices(decklog)] == [(1, 1), (1, 1), (2, 2)]
    decklog("audit", "--all")
