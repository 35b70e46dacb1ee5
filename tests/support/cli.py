"""Runs `decklog` with a home of its own: in this process for speed, or as a real one."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

import pytest

from decklog.cli.main import main


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def line(self):
        [only] = self.lines
        return only

    @property
    def prose(self):
        """Standard output, as if it had not been wrapped."""
        return " ".join(self.out.split())


class Decklog:
    """A call checks the exit code, which is 0 unless another is given."""

    def __init__(self, home, database_url=None):
        self.home, self.database_url = home, database_url

    @property
    def environment(self):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("DECKLOG_")}
        database = {"DECKLOG_DATABASE_URL": self.database_url} if self.database_url else {}
        return inherited | database | {"DECKLOG_HOME": str(self.home), "DECKLOG_DEBUG": "1"}

    def __call__(self, *arguments, code=0, typed=""):
        stdin, out, err = (io.TextIOWrapper(io.BytesIO(data), "utf-8") for data in (typed.encode(), b"", b""))
        with (
            patch.dict(os.environ, self.environment, clear=True),
            patch.object(sys, "stdin", stdin),
            redirect_stdout(out),
            redirect_stderr(err),
            pytest.raises(SystemExit) as ended,
        ):
            main([str(argument) for argument in arguments])
        result = Result(ended.value.code, _written(out), _written(err))
        assert result.code == code, result
        return result

    def refuses(self, *arguments, code):
        """The one message of a command that fails and prints nothing else."""
        result = self(*arguments, code=code)
        assert result.out == ""
        [message] = result.err.splitlines()
        return message

    def spawn(self, *arguments, python=(), env=None, **options):
        command = [sys.executable, *python, "-m", "decklog.cli", *map(str, arguments)]
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env=self.environment | (env or {}), **streams | options)

    def simulated(self, kind, *options, seed="test"):
        return self("simulate", kind, "--seed", seed, *options, "--json").line["id"]

    def stored(self):
        return self("list", "--json").lines


def _written(stream):
    stream.flush()
    return stream.buffer.getvalue().decode()


@pytest.fixture
def decklog(tmp_path):
    """Its store is that of the `host` fixture."""
    return Decklog(tmp_path / "home")
