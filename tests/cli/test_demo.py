"""The demo, and the store that it leaves."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import url2pathname

import httpx
import pytest

from decklog.domain.games.registry import game_ids
from support.server import ok
from support.sites import files_in, pages_of

FORKS, TABLES = 1, 3 * 3
GAMES = len(game_ids()) + FORKS + TABLES


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_the_demo_catches_its_forgery_and_says_how_to_serve_its_own_store(decklog, tmp_path):
    theirs, temporary = tmp_path / "theirs.sqlite3", tmp_path / "Ann's files"
    temporary.mkdir()
    environment = {"DECKLOG_DATABASE_URL": f"sqlite:///{theirs}", "PYTHONUTF8": "1", "TMPDIR": str(temporary)}
    process = decklog.spawn("demo", env=environment)
    out, err = process.communicate()
    told = " ".join(out.decode().split())
    assert (process.returncode, err) == (0, b"")
    assert re.findall(r"\$ decklog simulate (\S+)", told) == game_ids()
    assert re.search(r"one die: in step (\d+),.* FAILED at step \1 ", told)
    assert re.search(r"\$ decklog audit tournament.zip --key host.key.pub tournament.zip \S+ ok ", told)

    site = Path(url2pathname(re.search(r"file://(\S+)/index.html", told)[1]))
    assert "League table" in pages_of(files_in(site))["index.html"].text

    command = f"{out.decode().splitlines()[-1]} --port 0"
    options = {"env": decklog.environment | environment, "cwd": temporary, "start_new_session": True}
    with subprocess.Popen(command, shell=True, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            url = server.stdout.readline().split()[-1]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as http:
                assert len(ok(http.get("/v1/games"))["games"]) == GAMES
                assert [each["status"] for each in ok(http.get("/v1/tournaments"))["tournaments"]] == ["closed"] * 4
                assert "<title>" in http.get("/").text
        finally:
            os.killpg(server.pid, signal.SIGKILL)
    assert not decklog.home.exists()
    assert not theirs.exists()


def test_a_demo_empties_its_own_folder_only_when_asked_and_follows_no_link(decklog, tmp_path):
    decklog("demo", "--home", decklog.home)
    earlier = {game["id"] for game in decklog.stored()}
    assert "--fresh" in decklog.refuses("demo", "--home", decklog.home, code=2)
    assert len(decklog.stored()) == len(earlier) == GAMES

    kept = tmp_path / "elsewhere" / "notes.txt"
    kept.parent.mkdir()
    kept.touch()
    (decklog.home / "link").symlink_to(kept.parent)
    decklog("demo", "--home", decklog.home, "--fresh")
    later = {game["id"] for game in decklog.stored()}
    assert len(later) == GAMES
    assert not later & earlier
    assert kept.exists()


@pytest.mark.parametrize("flags", [(), ("--fresh",)])
def test_a_demo_leaves_the_users_store_alone(decklog, flags):
    game = decklog.simulated("jolly-roger")
    assert "no demo made it" in decklog.refuses("demo", "--home", decklog.home, *flags, code=2)
    assert [each["id"] for each in decklog.stored()] == [game]
