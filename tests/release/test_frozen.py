"""What a release stored, opened by this version. The files in frozen/ are never made again: a release adds a folder.

Their signing key and tokens were made for these tests, and guard nothing.
"""

import json
import shutil
import signal
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from support.cli import Decklog
from support.migrating import copy_unmigrated
from support.server import Caller, Server, ok
from support.signing import Device

FROZEN = Path(__file__).with_name("frozen")


@pytest.fixture(params=sorted(FROZEN.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_bytes())


@pytest.fixture
def old(release, tmp_path):
    """The command, on a copy of the store."""
    home = shutil.copytree(release / "home", tmp_path / "old")
    (home / "signing.key").chmod(0o600)
    return Decklog(home)


@pytest.fixture
def new(tmp_path):
    return Decklog(tmp_path / "new")


def held_to(rows, wanted):
    """Without the fields that later versions have added."""
    return [{field: row[field] for field in wanted[0]} for row in rows]


def is_whole(decklog, release, expected):
    assert held_to(decklog("list", "--limit", 100, "--json").lines, expected["games"]) == expected["games"]
    standings = decklog("tournament", "standings", "Spring", "--json").lines
    assert held_to(standings, expected["standings"]) == expected["standings"]
    assert decklog("ledger", "checkpoint", "--json").line["checkpoint"] == expected["checkpoint"]
    for command, rows in expected.get("outputs", {}).items():
        assert held_to(decklog(*command.split(), "--json").lines, rows) == rows
    assert "The screen froze" in decklog("dispute", "show", "Spring", 1).prose
    verdicts = decklog("audit", "--all", "--receipt", release / "receipts.jsonl", "--json").lines
    assert {game["id"] for game in expected["games"]} <= {verdict["id"] for verdict in verdicts if verdict["ok"]}
    return True


def test_the_files_are_as_they_were_released(release):
    sums = dict(line.split()[::-1] for line in (release / "SHA256SUMS").read_text().splitlines())
    files = [file for file in release.rglob("*") if file.is_file() and file.name != "SHA256SUMS"]
    assert {file.relative_to(release).as_posix(): sha256(file.read_bytes()).hexdigest() for file in files} == sums


def test_the_store_opens_whole_and_a_rebuild_finds_nothing_to_mend(old, release, expected):
    assert is_whole(old, release, expected)
    assert old("db", "rebuild", "--json").line["mended"] == 0


def test_the_backup_is_restored_whole(new, release, expected):
    new("db", "restore", release / "backup.zip")
    assert is_whole(new, release, expected)


def test_the_store_moves_to_postgresql_whole(old, postgres, release, expected):
    with postgres.database() as url:
        old("db", "copy", url)
        assert is_whole(Decklog(old.home, url), release, expected)


def test_every_frozen_game_replays_to_the_same_end(old, new, release, expected):
    ends = {game["id"]: (game["version"], game["scores"]) for game in expected["games"]}
    for game_id, end in ends.items():
        stored = old("replay", game_id, "--json").line
        assert (stored["at"], stored["scores"]) == end
    for name, game_id in expected["records"].items():
        filed = new("replay", release / "records" / f"{name}.jsonl", "--json").line
        assert (filed["id"], filed["at"], filed["scores"]) == (game_id, *ends[game_id])


def test_records_and_bundles_audit_under_the_hosts_key(new, release, expected):
    files = [*release.glob("records/*.jsonl"), *(set(release.glob("*.zip")) - {release / "backup.zip"})]
    verdicts = new("audit", *files, "--key", release / "host.pub", "--json").lines
    assert all(verdict["ok"] for verdict in verdicts)
    assert {verdict["id"] for verdict in verdicts} > set(expected["records"].values())


def test_a_record_keeps_its_bytes_in_the_old_store_and_in_a_new_one(old, new, release, expected):
    for name, game_id in expected["records"].items():
        file = release / "records" / f"{name}.jsonl"
        record = file.read_text("utf-8")
        new("import", file)
        assert new("export", game_id).out == record
        assert old("export", game_id).out.splitlines()[:-1] == record.splitlines()[:-1]


def test_the_scoresheet_is_still_the_same_game(new, release, expected):
    assert new("import", release / "scoresheet.txt", "--json").line["id"] == expected["records"]["import"]


def plays_on(old, release, expected):
    """In the first release, one game is a tournament's final, whose clock was running when its host stopped."""
    with Server(old.home, DECKLOG_DATABASE_URL=old.database_url) as server:
        retry = expected["retry"]
        path, key = f"/v1/games/{retry['game']}/moves", {"Idempotency-Key": retry["key"]}
        again = Caller(server.http, retry["token"]).post(path, {"move": retry["move"]}, key)
        assert ok(again)["receipt"] == retry["receipt"]

        for game in expected["running"]:
            seats, path = [Caller(server.http, token) for token in game["tokens"]], f"/v1/games/{game['id']}"
            sight = ok(server.http.get(path))
            while not sight["finished"]:
                seat = sight["awaited"][0]
                sight = ok(seats[seat].get(path))
                body = {"move": sight["legal"][0]}
                if "private_keys" in game:
                    device = Device(bytes.fromhex(game["private_keys"][seat]))
                    body = device.sign("move", game["id"], seat, sight["version"], sight["head"], body["move"])
                sight = ok(seats[seat].post(f"{path}/moves", body))
            assert sight["cause"] == "played"
    assert old("tournament", "overview", "Autumn", "--json").line["disputes"] == []
    assert all(line["ok"] for line in old("audit", "--all", "--key", release / "host.pub", "--json").lines)
    return True


def test_unfinished_games_are_played_on_with_the_old_tokens(old, release, expected):
    assert plays_on(old, release, expected)


KILLED_AT_STATEMENT = """
import os, signal, sys
from sqlalchemy import Engine, event
from decklog.cli.main import main

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *rest):
    if sys.argv[1] in statement:
        os.kill(os.getpid(), signal.SIGKILL)

main(["list"])
"""


@pytest.mark.parametrize("release", [FROZEN / "1"], ids=["1"])
def test_a_migration_that_is_killed_changes_nothing_and_the_next_one_loses_nothing(
    old, release, expected, database_url
):
    if database_url:
        copy_unmigrated(old.home / "decklog.sqlite3", database_url)
        old = Decklog(old.home, database_url)
    # Its first change, the moment at which the steps are not protected, and its last change.
    for statement in ("RENAME TO", "UPDATE steps", "UPDATE alembic_version"):
        killed = subprocess.run([sys.executable, "-c", KILLED_AT_STATEMENT, statement], env=old.environment)
        assert killed.returncode == -signal.SIGKILL
        assert old("db", "status", "--json").line["revision"] == "0001"
    assert is_whole(old, release, expected)
    assert plays_on(old, release, expected)


@pytest.mark.parametrize("field", ["format", "rules"])
@pytest.mark.parametrize("command", ["audit", "import", "replay", "export"])
def test_a_record_from_a_newer_version_is_refused_and_left_alone(new, tmp_path, field, command):
    record = (FROZEN / "1" / "records" / "shanghaien.jsonl").read_bytes()
    newer = record.replace(b'"%b":1' % field.encode(), b'"%b":999,"unheard_of":1' % field.encode(), 1)
    (file := tmp_path / "newer.jsonl").write_bytes(newer)
    result = new(command, file, code=1)
    assert "upgrade decklog" in " ".join((result.out + result.err).split())
    assert file.read_bytes() == newer
    assert new.stored() == []
