import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from decklog.domain.table.audit import LEGAL, SCRIPTED, UNFINISHED
from support.cli import Decklog


def test_a_bad_file_does_not_stop_the_others(decklog, sheet, tmp_path):
    bad = tmp_path / "bad.txt"
    bad.write_text(sheet.read_text() + "Ann: throw\n")
    refused, imported = decklog("import", bad, sheet, "--json", code=1).lines
    assert list(refused) == ["file", "error", "line"]
    assert (refused["file"], refused["line"]) == (str(bad), 8)
    assert [game["id"] for game in decklog.stored()] == [imported["id"]]


def test_a_game_is_stored_once_under_any_name(decklog, sheet, tmp_path):
    folder = tmp_path / "folder"
    folder.mkdir()
    with zipfile.ZipFile(folder / "games.zip", "w") as archive:
        archive.write(sheet, "copy.txt")
    first, second = decklog("import", sheet, folder, "--json").lines
    assert second == first | {"file": f"{folder}/games.zip/copy.txt"}
    assert "already stored" in decklog("import", sheet).out
    assert len(decklog.stored()) == 1


def test_an_empty_folder_is_reported(decklog, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "no file" in decklog.refuses("import", tmp_path / "empty", code=2)


def test_commands_on_files_make_no_store(sheet, record, tmp_path):
    homeless = Decklog(tmp_path / "nowhere")
    for file in (sheet, record):
        homeless("import", "--check", file)
        homeless("replay", file)
        homeless("audit", file)
        homeless("diff", file, file)
        homeless("why", file, "--at", 0, "--seat", 0, "throw", code=1)
        homeless("export", file, "--format", "scoresheet")
    assert homeless("export", record).out == record.read_text("utf-8")
    assert not homeless.home.exists()


def test_of_a_scoresheet_only_the_rules_are_audited(decklog, sheet):
    verdict = decklog("audit", sheet, "--json").line
    assert verdict == {
        "id": verdict["id"],
        "ok": True,
        "step": None,
        "problem": None,
        "caveats": [SCRIPTED, UNFINISHED],
        "proved": [LEGAL],
        "interventions": [],
    }
    assert not decklog("audit", sheet, "--key", decklog("key").out.strip(), "--json", code=1).line["ok"]


def test_a_key_pins_the_signer(decklog, record, tmp_path):
    file = tmp_path / "key.pub"
    file.write_text(decklog("key").out)
    assert "you gave no key" in decklog("audit", record).out
    assert "you gave no key" not in decklog("audit", record, "--key", file).out
    stranger = Decklog(tmp_path / "stranger")("key").out.strip()
    assert "not by the key that you gave" in decklog("audit", record, "--key", stranger, code=1).prose


def test_all_covers_running_games_and_open_forks(decklog, tichu, running):
    fork = decklog("fork", tichu, "--at", 20, "--reseed", "--json").line["id"]
    decklog("play", "jolly-roger", "--seed", "1")
    verdicts = decklog("audit", "--all", "--json").lines
    assert [verdict["ok"] for verdict in verdicts] == [True] * 4
    assert {tichu, running, fork} < {verdict["id"] for verdict in verdicts}


def retimed(line):
    step = json.loads(line)
    return json.dumps(step | {"time": step["time"] + 1}, separators=(",", ":")).encode()


@pytest.mark.parametrize("damage", [retimed, lambda line: line[:50]], ids=["retimed", "cut"])
def test_a_last_step_that_was_changed_in_the_store_is_named(decklog, tichu, damage):
    with closing(sqlite3.connect(decklog.home / "decklog.sqlite3")) as db, db:
        for (trigger,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
            db.execute(f"DROP TRIGGER {trigger}")
        n, line = db.execute("SELECT n, line FROM steps ORDER BY n DESC").fetchone()
        db.execute("UPDATE steps SET line = ? WHERE n = ?", (damage(line), n))
    verdict = decklog("audit", "--all", "--json", code=1).line
    assert (verdict["id"], verdict["step"]) == (tichu, n)
