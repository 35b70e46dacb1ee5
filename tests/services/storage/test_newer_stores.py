"""A SQLite store from a newer version is refused, and its home folder stays byte for byte as it was."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from support.cli import Decklog

LATER = "UPDATE alembic_version SET version_num = '0000-later'"
ID = "abcdef12"


def contents(home):
    """Without SQLite's index of its log, which holds no data and which any reader of that log rebuilds."""
    found = (path for path in home.rglob("*") if not path.name.endswith("-shm"))
    return {str(path.relative_to(home)): path.is_file() and path.read_bytes() for path in found}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A folder with a home that has a game and its facts, and with a backup and a record of that."""
    folder = tmp_path_factory.mktemp("made")
    decklog = Decklog(folder / "home")
    decklog("export", decklog.simulated("jolly-roger"), "-o", folder / "game.jsonl")
    decklog("sql", "SELECT 1")
    decklog("db", "backup", folder / "backup.zip")
    return folder


@pytest.fixture
def newer(made, tmp_path):
    def migrated(script, killed=False):
        """A process that is killed leaves its last commits in the write-ahead log."""
        live, home = shutil.copytree(made / "home", tmp_path / "live"), tmp_path / "home"
        with closing(sqlite3.connect(live / "decklog.sqlite3")) as store:
            store.executescript(script)
            if not killed:
                store.close()
            shutil.copytree(live, home)
        return Decklog(home)

    return migrated


def assert_refused(decklog, *commands):
    before = contents(decklog.home)
    for command in commands:
        assert "from a newer decklog" in decklog.refuses(*command, code=2), command
        assert contents(decklog.home) == before, command


@pytest.mark.parametrize(
    ("script", "killed"),
    [(LATER, False), (LATER, True), (f"{LATER}; PRAGMA journal_mode=DELETE", False)],
    ids=["closed", "killed", "in another journal mode"],
)
def test_every_way_to_the_store_refuses_it(newer, made, tmp_path, script, killed):
    assert_refused(
        newer(script, killed),
        *(line.split() for line in ["serve --port 0", "key", "list", "stats", "audit --all", "player add Ann"]),
        *([command, "shanghaien"] for command in ("play", "simulate")),
        *([command, ID] for command in ("replay", "export", "audit", "review")),
        *(["db", command] for command in ("status", "upgrade", "rebuild")),
        ["tournament", "list"],
        ["sql", "SELECT 1"],
        ["import", made / "game.jsonl"],
        ["db", "backup", tmp_path / "backup.zip"],
        ["db", "restore", made / "backup.zip", "--replace"],
        ["db", "copy", f"postgresql:///none?host={tmp_path}"],
    )


@pytest.mark.parametrize(
    "script",
    [
        *(f"UPDATE alembic_version SET version_num = '{name}'" for name in ("0999", "00010", "0", "a1b2c3", "")),
        "INSERT INTO alembic_version VALUES ('branch')",
        "DELETE FROM alembic_version",
        "DROP TABLE alembic_version",
    ],
)
def test_however_its_revision_is_named_and_no_key_is_made(newer, script):
    decklog = newer(f"{script}; UPDATE host SET key = NULL")
    (decklog.home / "signing.key").unlink()
    assert_refused(decklog, ["key"])
