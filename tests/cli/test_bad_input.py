"""One clear message, the right exit code, and nothing half stored."""

from subprocess import DEVNULL

import pytest

from decklog.services.files.disk import LARGEST_FILE

ON_A_FILE = [
    ("import",),
    ("replay",),
    ("export",),
    ("fork", "--at", 0),
    ("why", "--at", 0, "--seat", 0, "throw"),
]
BAD_FILES = {
    "empty": (b"", "The file is empty"),
    "binary": (bytes(range(256)) * 8, "binary"),
    "prose": (b"Dear diary\n", "line 1: This is not a record"),
    "unknown game": (b"game: chess\nplayers: A, B\n", "line 1: This version has no game 'chess'"),
    "unknown option": (b"game: tichu\nplayers: A, B, C, D\noptions: x=1\n", "line 3: This version has no option 'x'"),
}


@pytest.mark.parametrize("command", ON_A_FILE, ids=lambda command: command[0])
@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_wrong(decklog, tmp_path, command, kind):
    content, cause = BAD_FILES[kind]
    file = tmp_path / "bad"
    file.write_bytes(content)
    message = decklog.refuses(command[0], file, *command[1:], code=1)
    assert str(file) in message
    assert cause in message
    assert decklog.stored() == []


@pytest.mark.parametrize("command", [*ON_A_FILE, ("audit",)], ids=lambda command: command[0])
def test_a_missing_file_cannot_be_examined(decklog, tmp_path, command):
    assert "no such file" in decklog.refuses(command[0], tmp_path / "gone.txt", *command[1:], code=2)


def test_an_oversized_file_is_wrong(decklog, tmp_path):
    file = tmp_path / "huge"
    with file.open("wb") as huge:
        huge.truncate(LARGEST_FILE + 1)
    assert "too large" in decklog.refuses("import", file, code=1)
    assert "too large" in decklog("audit", file, "--json", code=1).line["problem"]


@pytest.mark.parametrize("command", [("sql",), ("play", "shanghaien")], ids=lambda command: command[0])
def test_standard_input_is_read_only_up_to_a_limit(decklog, tmp_path, command):
    with (tmp_path / "huge").open("w+b") as huge:
        huge.truncate(2 * LARGEST_FILE)
        process = decklog.spawn(*command, stdin=huge, stdout=DEVNULL)
        _, message = process.communicate()
        assert huge.tell() < 2 * LARGEST_FILE
    assert process.returncode == 1
    assert b"the limit is" in message


def test_a_cut_off_record_is_not_imported_and_replays_up_to_the_cut(decklog, record):
    lines = record.read_bytes().splitlines(keepends=True)
    record.write_bytes(b"".join(lines[:30]) + lines[30][:40])
    assert decklog("import", "--check", record, "--json", code=1).line["line"] == 31
    assert decklog("audit", record, "--json", code=1).line["step"] == 30
    replayed = decklog("replay", record, "--json", code=1)
    assert replayed.line["at"] == 29
    assert "line 31" in replayed.err
    assert "line 31" in decklog.refuses("replay", record, "--at", 35, code=1)
    assert "line 31" in decklog.refuses("fork", record, "--at", 5, code=1)
    assert decklog("why", record, "--at", 3, "--seat", 0, "throw", "--json", code=1).line["legal"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("simulate", "chess"), "no game 'chess'"),
        (("simulate", "tichu", "--option", "trumps=1"), "no option 'trumps'"),
        (("simulate", "tichu", "--option", "hands"), "name=value"),
        (("simulate", "tichu", "--bots", "oracle"), "no bot 'oracle'"),
        (("play", "chess"), "no game 'chess'"),
        (("play", "shanghaien", "--players", "A,B,C"), "2 free seats"),
        (("play", "shanghaien", "--players", "A,"), "A name has"),
        (("replay", "abc123"), "no game whose id starts so"),
        (("list", "--status", "asleep"), "not 'asleep'"),
        (("audit",), "--all"),
        (("audit", "--all", "--key", "nonsense"), "neither a file nor a key"),
    ],
)
def test_a_bad_request_stores_nothing(decklog, arguments, cause):
    assert cause in decklog.refuses(*arguments, code=2)
    assert decklog.stored() == []


@pytest.mark.parametrize("at", [5, -1])
@pytest.mark.parametrize("command", [("replay",), ("fork",), ("why", "--seat", 0, "throw")], ids=str)
def test_a_step_outside_the_game(decklog, sheet, command, at):
    assert "has steps 0 to 4" in decklog.refuses(command[0], sheet, "--at", at, *command[1:], code=2)


@pytest.mark.parametrize("seat", ["2", "-1", "Cy"])
def test_an_unknown_seat(decklog, sheet, seat):
    assert "The seats are 0 (Ann) and 1 (Bob)" in decklog.refuses("replay", sheet, "--seat", seat, code=2)


def test_a_place_that_cannot_be_written(decklog, sheet, tmp_path):
    assert "cannot be written" in decklog.refuses("export", sheet, "-o", tmp_path / "no" / "such", code=2)


def test_a_store_that_is_no_database(decklog):
    decklog.home.mkdir()
    (decklog.home / "decklog.sqlite3").write_text("not a database" * 100)
    assert "cannot be used" in decklog.refuses("list", code=2)


def test_a_file_name_cannot_steer_the_terminal(decklog, sheet):
    file = sheet.rename(sheet.with_name("[bold]\x1b[2J.txt"))
    assert "[bold]?[2J.txt" in decklog("import", file).out
    assert "\x1b" not in decklog.refuses("replay", f"{file}.gone", code=2)


def test_a_mistyped_command_gets_a_suggestion(decklog):
    assert "replay" in decklog("reply", code=2).err


@pytest.mark.parametrize("command", [*ON_A_FILE, ("audit",)], ids=lambda command: command[0])
def test_an_empty_argument_is_not_the_current_folder(decklog, sheet, monkeypatch, command):
    monkeypatch.chdir(sheet.parent)
    assert "argument is empty" in decklog.refuses(command[0], "", *command[1:], code=2)
    assert decklog.stored() == []


@pytest.mark.parametrize("tail", [b"\n", b"\n \n"])
def test_a_blank_line_after_a_record_is_named_and_blames_no_step(decklog, record, tail):
    record.write_bytes(record.read_bytes() + tail)
    verdict = decklog("audit", record, "--json", code=1).line
    assert verdict["step"] is None
    assert "a blank line follows it" in verdict["problem"]


def test_a_record_that_a_shell_turned_into_utf16_is_told_so(decklog, record):
    record.write_bytes(record.read_bytes().decode().encode("utf-16"))
    assert "A record is UTF-8" in decklog.refuses("import", record, code=1)
    assert "A record is UTF-8" in decklog("audit", record, "--json", code=1).line["problem"]
