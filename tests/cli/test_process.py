"""The command as a whole: start-up, streams and signals."""

import os
import re
import signal
import sys

import pytest

from decklog.cli.main import COMMANDS

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and pseudo-terminals")


@pytest.mark.parametrize("command", ["replay", "--help"])
def test_a_quick_command_imports_no_framework_or_store(decklog, record, command):
    process = decklog.spawn(command, record, python=("-X", "importtime"))
    imported = {line.rpartition("|")[2].strip() for line in process.communicate()[1].decode().splitlines()}
    assert process.returncode == 0
    assert "typer" in imported
    assert imported.isdisjoint({"litestar", "uvicorn", "sqlalchemy", "alembic", "decklog.services.application"})


@pytest.mark.parametrize("encoding", ["ascii", "windows-1252"])
def test_a_narrow_encoding_gets_lookalikes(decklog, sheet, encoding):
    sheet.write_text(sheet.read_text().replace("Bob", "李"), "utf-8")
    process = decklog.spawn("replay", sheet, env={"PYTHONIOENCODING": encoding})
    out, err = process.communicate()
    assert (process.returncode, err) == (0, b"")
    assert b"Ann against ?" in out
    assert b"+---------+" in out


@posix_only
def test_a_closed_pipe_ends_it_quietly(decklog, record):
    with decklog.spawn("replay", record) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix_only
def test_ctrl_c_leaves_a_game_that_can_be_resumed(decklog):
    # A shell that runs the tests in the background has them ignore Ctrl-C, and a child would inherit that.
    with decklog.spawn(
        "play", "shanghaien", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        seen = b""
        while not seen.endswith(b"North> "):
            chunk = process.stdout.read1()
            assert chunk, process.stderr.read()
            seen += chunk
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"decklog: Interrupted.\n")
    assert decklog.stored()[0]["status"] == "running"


@posix_only
def test_the_progress_bar_goes_to_a_terminal_and_not_into_the_json(decklog, sheet):
    screen, terminal = os.openpty()
    out, _ = decklog.spawn("import", sheet, "--json", stderr=terminal).communicate()
    os.close(terminal)
    assert b"Importing [" in os.read(screen, 4096)
    os.close(screen)
    assert out.decode() == decklog("import", sheet, "--json").out


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(decklog, command):
    assert f"Usage: decklog {command}" in decklog(command, "--help").out


def test_version(decklog):
    assert re.fullmatch(r"decklog \d+\.\d+\S*\n", decklog("--version").out)


def test_the_key_is_printed_alone_and_stays(decklog):
    assert re.fullmatch(r"\S+\+[0-9a-f]{8}\+\S+\n", decklog("key").out)
    assert decklog("key", "--json").line == {"key": decklog("key").out.strip()}


def test_db_status_does_not_migrate(decklog):
    assert decklog("db", "status", "--json").line["revision"] is None
    assert "up to date" in decklog("db", "upgrade").out
    assert decklog("db", "status", "--json").line["current"]
