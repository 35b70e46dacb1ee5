"""Games that people really played, and one that was scored by hand, through every command."""

import json

import pytest

from decklog.domain.study.why import legal_moves
from decklog.domain.table.history import History
from decklog.services.files.reading import only_game
from support.bsw import REAL, WORKED, expected_of, text_of
from support.cli import Decklog
from support.data import data


@pytest.fixture(scope="module", params=[WORKED, *REAL])
def log(request, tmp_path_factory):
    file = tmp_path_factory.mktemp("log") / request.param
    file.write_bytes(text_of(request.param).encode())
    return file


@pytest.fixture
def game(decklog, log):
    return decklog("import", log, "--json").line["id"]


def test_no_real_log_is_left_out():
    assert sorted(json.loads(data("bsw", "expected.json").read_text())) == REAL


@pytest.mark.parametrize("names", [[WORKED], REAL], ids=["worked", "real"])
def test_an_import_gives_the_expected_scores_and_warnings(decklog, tmp_path, names):
    for name in names:
        (tmp_path / name).write_bytes(text_of(name).encode())
    lines = decklog("import", *(tmp_path / name for name in names), "--json").lines
    for expected, line in zip(map(expected_of, names), lines, strict=True):
        assert list(line) == ["file", "id", "game", "finished", "scores", "warnings"]
        assert (line["scores"], line["finished"]) == (expected["scores"], expected["finished"])
        misscored = [warning.partition(":")[0] for warning in line["warnings"] if "The site scores" in warning]
        assert misscored == [f"line {difference['line']}" for difference in expected["differences"]]


def test_every_hand_has_its_expected_result(decklog, log, game):
    expected = expected_of(log.name)
    for difference in expected["differences"]:
        expected["results"][difference["hand"] - 1] = difference["ours"]
    view = decklog("replay", game, "--json").line["view"]
    assert [hand["points"] for hand in view["results"]] == expected["results"]


def test_it_replays_from_any_seat(decklog, game):
    for seat in range(4):
        view = decklog("replay", game, "--at", 12, "--seat", seat, "--json").line["view"]
        assert [bool(each["cards"]) for each in view["seats"]] == [other == seat for other in range(4)]
        told = decklog("replay", game, "--seat", seat).out
        assert "Hand 4" in told
        assert max(map(len, told.splitlines())) <= 80


def test_it_forks_and_audits(decklog, game):
    fork = decklog("fork", game, "--at", 100, "--json").line
    assert fork == {"id": fork["id"], "parent": game, "at": 100}
    assert (
        decklog("replay", fork["id"], "--json").line["view"]
        == decklog("replay", game, "--at", 100, "--json").line["view"]
    )
    verdicts = decklog("audit", "--all", "--json").lines
    assert [(verdict["id"], verdict["ok"]) for verdict in verdicts] == [(game, True), (fork["id"], True)]


@pytest.mark.parametrize("form", ["record", "scoresheet"])
def test_it_keeps_its_id_through_export_and_import(decklog, game, form, tmp_path):
    file, elsewhere = tmp_path / "exported", Decklog(tmp_path / "elsewhere")
    decklog("export", game, "--format", form, "-o", file)
    assert elsewhere("import", file, "--json").line["id"] == game
    assert elsewhere("export", game, "--format", form).out == file.read_text("utf-8")


def test_an_audit_tells_of_a_wrong_score(decklog):
    caveats = decklog("audit", data("bsw", "site-misscores.tch"), "--json").line["caveats"]
    assert any("The site scores hand 13" in caveat for caveat in caveats)


def test_a_log_that_lacks_a_play_has_a_case_at_the_next(decklog, tmp_path):
    lines, file = data("bsw", "plain.tch").read_bytes().splitlines(keepends=True), tmp_path / "cut.tch"
    file.write_bytes(b"".join([*lines[:59], *lines[60:]]))
    told = decklog("dispute", "show", file).prose
    assert "Line 60 has player02's move" in told
    assert "was not legal. It is player01's turn." in told


def test_a_file_of_several_games_is_imported_and_audited_but_not_replayed(decklog, tmp_path):
    file = tmp_path / "joined.tch"
    file.write_bytes(b"\n--END GAME--\n".join(data("bsw", name).read_bytes() for name in ("short.tch", "plain.tch")))
    advice = "several games. Name a file with one game, or import them and name one by its id."
    assert advice in decklog.refuses("replay", file, code=2)
    assert [line["ok"] for line in decklog("audit", file, "--json").lines] == [True, True]
    assert len({line["id"] for line in decklog("import", file, "--json").lines}) == 2


def test_every_move_that_was_made_is_in_the_list_of_legal_moves(log):
    history = History(only_game(log).lines)
    for before, step in zip(history.tables, history.steps[1:], strict=False):
        if step.by is not None:
            assert step.move in before.legal(step.by) or step.move in legal_moves(before, step.by, None), step.n


def test_a_long_list_says_how_much_it_leaves_out_and_keeps_the_move_that_was_made(decklog):
    log = data("bsw", "plain.tch")
    step = next(step for step in History(only_game(log).lines).steps if (step.move or "").startswith("give "))
    moves = decklog("why", log, "--at", step.n, "--json").line["moves"]
    assert sum(move.startswith("give ") for move in moves) == 14 * 13 * 12
    assert moves.index(step.move) > 100
    for command, shown in ((["why"], 101), (["dispute", "show"], 41)):
        lists = decklog(*command, log, "--at", step.n).prose.partition("could play:")[2]
        assert f"{step.move} and {len(moves) - shown:,} more" in lists
