import json
import pickle
import zipfile

import pytest

from decklog.domain.formats.game_logs import read_game_logs
from decklog.domain.formats.scoresheet import write_scoresheet
from decklog.domain.games.registry import game_ids
from decklog.services import parallel
from decklog.services.application.games.importing import import_files
from decklog.services.files import importing
from decklog.services.files.disk import sources
from decklog.services.storage import schema
from support.bsw import HAND
from support.cli import Decklog
from support.data import data
from support.server import short
from support.sheets import random_play

KINDS = game_ids()


def played(kind, seed):
    *_, transcript = random_play(kind, seed, **short(kind))
    return write_scoresheet(transcript.game, transcript.options, transcript.entries, [])


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """Enough for workers to be started: 120 games, a third of them in a zip file, and 4 bad files."""
    folder = tmp_path_factory.mktemp("logs")
    with zipfile.ZipFile(folder / "060.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for seed in range(120):
            sheet = played(KINDS[seed % len(KINDS)], seed) + "# padding\n" * 150
            if seed % 3:
                (folder / f"{seed:03}.txt").write_text(sheet)
            else:
                archive.writestr(f"inner/{seed:03}.txt", sheet)
        archive.writestr("inner/bad.txt", "game: chess\nplayers: A, B\n")
    (folder / "010-bad.txt").write_text("game: go\nplayers: A, B\n")
    (folder / "050-bad.txt").write_text("game: draughts\nplayers: A, B\n")
    (folder / "090-bad.zip").write_bytes(b"PK\x03\x04 and no more")
    return folder


def steps(host):
    return host.read(lambda session: session.store.db.rows(schema.steps.select().order_by(schema.steps.c.position)))


def test_many_cores_store_and_say_what_one_does(logs, decklog, host, tmp_path, monkeypatch):
    pools, start = [], parallel.worker_pool
    monkeypatch.setattr(parallel, "worker_pool", lambda *given: pools.append(given) or start(*given))
    monkeypatch.setattr(parallel, "cores", lambda: 3)
    lines = decklog("import", logs, "--json", code=1).lines
    assert decklog("import", "--check", logs, "--json", code=1).lines == lines
    monkeypatch.setattr(parallel, "cores", lambda: 1)
    serial = Decklog(tmp_path / "serial")
    assert serial("import", logs, "--json", code=1).lines == lines
    assert len(pools) == 2
    assert [line["file"] for line in lines] == [source.name for source in sources([logs])]
    assert list(dict.fromkeys(log for _, log, *_ in steps(host))) == [line["id"] for line in lines if "id" in line]
    assert serial.stored() == decklog.stored()


def test_a_killed_import_is_finished_by_running_it_again(logs, decklog):
    with decklog.spawn("import", logs, "--json") as process:
        first = json.loads(process.stdout.readline())
        process.kill()
    resumed = decklog("import", logs, "--json", code=1).lines
    assert resumed[0] == first
    assert resumed == decklog("import", "--check", logs, "--json", code=1).lines
    assert [verdict["ok"] for verdict in decklog("audit", "--all", "--json").lines] == [True] * 120


def test_it_ends_with_a_count_by_reason(logs, decklog):
    decklog("import", logs / "001.txt")
    summary = decklog("import", logs, code=1).prose.partition("119 imported, 1 already stored, 4 refused. ")[2]
    assert summary.startswith("3 This version has no game ….")
    assert " 1 The zip file is damaged" in summary


def test_only_changed_and_refused_files_are_judged_again(host, tmp_path, monkeypatch):
    files = [tmp_path / name for name in ("same", "changed", "bad")]
    for file, text in zip(files, (played("tichu", 1), played("tichu", 2), "nonsense"), strict=True):
        file.write_text(text)
    list(import_files(host, sources(files)))
    files[1].write_text(played("tichu", 3))
    judged = []
    monkeypatch.setattr(importing, "read_game_logs", lambda text: judged.append(text) or read_game_logs(text))
    same, changed, _ = import_files(host, sources(files))
    assert (same.new, changed.new) == (False, True)
    assert judged == [file.read_bytes() for file in files[1:]]
    assert host.caches.streams["game"].get(changed.summary.id) is None


@pytest.mark.parametrize("spoiled", [False, True])
def test_a_second_run_repeats_the_warnings_and_refusals_of_a_file_of_several_games(decklog, tmp_path, spoiled):
    first, second = (data("bsw", name).read_bytes() for name in ("short.tch", "site-misscores.tch"))
    file = tmp_path / "two.tch"
    file.write_bytes((first.replace(b"passt", b"tanzt", 1) if spoiled else first) + second)
    lines = decklog("import", file, "--json", code=int(spoiled)).lines
    assert ["error" in line for line in lines] == [spoiled, False]
    assert lines[1]["warnings"]
    assert decklog("import", file, "--json", code=int(spoiled)).lines == lines


@pytest.mark.parametrize("kind", KINDS)
def test_a_logbook_crosses_processes_without_copying_its_game(kind):
    [game_log] = read_game_logs(played(kind, 0).encode())
    assert pickle.loads(pickle.dumps(game_log)) == game_log


def test_a_sites_index_pages_are_skipped_in_a_zip_file_and_once_it_is_unpacked(decklog, tmp_path):
    packed, unpacked = tmp_path / "2007.zip", tmp_path / "2007"
    with zipfile.ZipFile(packed, "w") as archive:
        for name in ("index.html", "200701/index.html"):
            archive.writestr(name, '<html><a href="1.tch">1</a></html>')
        archive.writestr("200701/1.tch", HAND)
        archive.extractall(unpacked)
    for path in (packed, unpacked):
        assert decklog("import", path, "--json").line["file"].endswith("1.tch")
    assert "error" in decklog("import", unpacked / "index.html", "--json", code=1).line
