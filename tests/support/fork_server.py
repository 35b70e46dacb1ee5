"""Starts `decklog` as a fork of a process that has imported the server, since importing is most of a server's start.

Run as a script, this file is that process. It takes one request on each line of its input, and ends with its input.
"""

import gc
import json
import os
import signal
import subprocess
import sys
import time
from functools import cache
from importlib import import_module
from pathlib import Path
from threading import Lock

_IMPORTED = [
    "alembic.command",
    "decklog.cli.commands.serve",
    "decklog.services.server.process",
    "decklog.services.server.api.app",
]
_ASKING = Lock()


class Forked:
    """A command in a session of its own, with the part of `Popen` that tests use."""

    def __init__(self, arguments, environment, log):
        self._status = log.with_suffix(".status")
        self._status.unlink(missing_ok=True)
        request = [arguments, environment, str(Path.cwd()), str(log), str(self._status)]
        with _ASKING:
            print(json.dumps(request), file=_fork_server().stdin, flush=True)
            self.pid = int(_fork_server().stdout.readline())

    def poll(self):
        return int(self._status.read_text()) if self._status.exists() else None

    def wait(self, timeout=60):
        give_up = time.monotonic() + timeout
        while (status := self.poll()) is None:
            assert time.monotonic() < give_up, f"the process is still running after {timeout} s"
            time.sleep(0.005)
        return status

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)


@cache
def _fork_server():
    return subprocess.Popen([sys.executable, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def _serve():
    for module in _IMPORTED:
        import_module(module)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # So that its children leave no zombies.
    for line in sys.stdin.buffer:
        if not os.fork():
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            _run(*json.loads(line))


def _run(arguments, environment, folder, log, status):
    """Forks again, since only a parent can learn how a process has ended. Neither of the two returns."""
    if child := os.fork():
        _, ended = os.waitpid(child, 0)
        draft = Path(f"{status}.new")
        draft.write_text(str(os.waitstatus_to_exitcode(ended)))
        draft.replace(status)
        os._exit(0)
    os.setsid()
    print(os.getpid(), flush=True)
    with Path(os.devnull).open() as nothing, Path(log).open("ab") as output:
        for number, file in enumerate((nothing, output, output)):
            os.dup2(file.fileno(), number)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    import_module("decklog.cli.main").main(arguments)


if __name__ == "__main__":
    _serve()
