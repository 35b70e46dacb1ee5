"""`make surface`: adds what is new to the snapshots, and refuses if a change would break a client."""

import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from support.backends import Postgres
from support.server import Server
from support.surface import snapshots


def main():
    parts = {}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        get_server = cache(lambda: stack.enter_context(Server(folder / "server")))
        for part in snapshots.BREAKS:
            try:
                parts[part] = snapshots.describe(part, folder, get_server, lambda: stack.enter_context(Postgres()))
            except pytest.skip.Exception as lacking:
                print(f"{part}.json is left as it is, because it {lacking}", file=sys.stderr)
    try:
        snapshots.update(parts)
    except snapshots.BreakingChange as change:
        sys.exit("\n  ".join(["These changes would break a released client, so nothing was written:", *change.args]))


if __name__ == "__main__":
    main()
