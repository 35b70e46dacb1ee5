"""The library's files and queries, against what the command line says of them."""

import gc
import json

import msgspec
import pytest

import decklog
from support.bsw import HAND, WHOLE_GAME
from support.cli import Decklog
from support.data import ROOT

RELEASED = ROOT / "tests" / "release" / "frozen" / "1"
RECORDS = sorted((RELEASED / "records").iterdir())
FAULTY = HAND.replace("(2)cyd: B2", "(2)cyd: R2")


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKLOG_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("DECKLOG_DATABASE_URL", raising=False)
    return Decklog(tmp_path / "home")


def written(folder, text, name="game.tch"):
    (folder / name).write_text(text)
    return folder / name


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.stem)
def test_playing_a_records_moves_again_meets_its_own_draws(record):
    whole = decklog.read(record)
    moves = [step for step in whole.steps if step["move"]]
    game = whole.at(moves[0]["n"] - 1)
    for step in moves:
        game = game.play(step["by"], step["move"])
    assert (game.view(0), game.scores) == (whole.view(0), whole.scores)


def test_a_log_that_breaks_off_can_be_played_beyond_its_last_deal(tmp_path):
    whole = decklog.read(written(tmp_path, HAND))
    last = [step for step in whole.steps if step["move"]][-1]
    assert whole.at(last["n"] - 1).play(last["by"], last["move"]).legal(0) == ["decline", "grand"]


def test_why_answers_as_the_command_does(command, tmp_path):
    log = written(tmp_path, HAND)
    said = command("why", log, "--at", 13, "--seat", 1, "play dog", "--json", code=1).line
    assert msgspec.to_builtins(decklog.read(log).at(13).why(1, "play dog")) == said


def test_a_gift_outside_the_short_list_is_among_a_decisions_legal_moves(tmp_path):
    game = decklog.read(written(tmp_path, WHOLE_GAME))
    assert all(each.move in each.legal for each in game.decisions())
    gift = next(each for each in game.decisions(3, complete=True) if each.move.startswith("give"))
    assert len(gift.legal) == 14 * 13 * 12 + 1


def test_a_faulty_file_is_refused_unless_its_sound_part_is_asked_for(tmp_path):
    log = written(tmp_path, FAULTY)
    with pytest.raises(ValueError, match=r"game\.tch: line \d+"):
        decklog.read(log)
    assert decklog.read(log, partial=True).legal(2) == ["play 2b"]
    assert not decklog.audit(log).ok
    for call in (decklog.read, decklog.audit):
        with pytest.raises(OSError, match="missing"):
            call(tmp_path / "missing")


def test_a_changed_record_is_refused(tmp_path):
    lines = (RELEASED / "records" / "tichu.jsonl").read_text().splitlines(keepends=True)
    record = written(tmp_path, "".join(lines[:9] + lines[10:]))
    with pytest.raises(ValueError, match="fails its audit"):
        decklog.read(record)
    assert not decklog.audit(record).ok


def test_a_folder_is_read_past_a_faulty_file(tmp_path):
    for name, text in {"1.tch": HAND, "2.tch": FAULTY, "3.tch": WHOLE_GAME}.items():
        written(tmp_path, text, name)
    with pytest.warns(UserWarning, match=r"2\.tch: line"):
        assert [game.scores[0] for game in decklog.read_all(tmp_path)] == [200, 1000]
    for call in (decklog.read, decklog.audit):
        with pytest.raises(ValueError, match="several games"):
            call(tmp_path)


@pytest.mark.parametrize("name", ["records/tichu.jsonl", "swiss.zip", "scoresheet.txt"])
def test_an_audit_is_that_of_the_command(command, name):
    said = command("audit", RELEASED / name, "--json").lines[-1]
    assert json.loads(msgspec.json.encode(decklog.audit(RELEASED / name))) == {"evidence": []} | said


def test_another_hosts_key_fails_an_audit(command):
    assert decklog.audit(RECORDS[0], key=RELEASED / "host.pub").ok
    assert not decklog.audit(RECORDS[0], key=command("key").out).ok


def test_a_name_stays_text_in_a_notebook(tmp_path):
    drawn = decklog.read(written(tmp_path, HAND.replace("ann", "<i>[red]&")))._repr_html_()
    assert "&lt;i&gt;[red]&amp;" in drawn
    assert "<i>" not in drawn


def test_a_relation_keeps_its_rows_whatever_the_store_does_later(command, tmp_path):
    command("import", written(tmp_path, WHOLE_GAME))
    hands = decklog.sql("SELECT * FROM hands;").filter("seat = 0")
    command.simulated("tichu", "--option", "hands=1")
    command("db", "rebuild")
    gc.collect()
    assert hands.sum("points").fetchall() == [(1000,)]
    assert decklog.sql("SELECT count(*) FROM games").fetchall() == [(2,)]
    hands.write_csv(str(tmp_path / "hands.csv"))
    assert len((tmp_path / "hands.csv").read_text().splitlines()) == 6
    for query, message in {"FROM nothing": "--tables", "DROP VIEW hands": "only reads"}.items():
        with pytest.raises(ValueError, match=message):
            decklog.sql(query)


def test_extract_raises_the_errors_that_the_other_functions_do(tmp_path):
    with pytest.raises(OSError, match="no file or folder"):
        decklog.extract(tmp_path / "missing", tmp_path / "facts")
    with pytest.raises(ValueError, match="at least 1"):
        decklog.extract(tmp_path, tmp_path / "facts", workers=0)
