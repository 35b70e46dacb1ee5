"""Runs the examples of docs/library.md in the current folder, and writes their code to examples.py for a type checker.

It is a script that needs only decklog, so that it can also try an installed wheel.
"""

import doctest
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).parents[1]
PAGE = TESTS.parent / "docs" / "library.md"
RELEASED = TESTS / "release" / "frozen" / "1"


def lay_out_files():
    """What the page takes for granted that the reader has."""
    log = runpy.run_path(str(TESTS / "support" / "bsw.py"))["WHOLE_GAME"]
    Path("logs").mkdir()
    for name in ("game.tch", "logs/1.tch"):
        Path(name).write_text(log)
    shutil.copy(RELEASED / "records" / "tichu.jsonl", "game.jsonl")
    shutil.copy(RELEASED / "host.pub", "host.pub")
    os.environ["DECKLOG_HOME"] = "home"
    os.environ.pop("DECKLOG_DATABASE_URL", None)
    subprocess.run([sys.executable, "-m", "decklog.cli", "import", "logs"], check=True, capture_output=True)


if __name__ == "__main__":
    lay_out_files()
    examples = doctest.DocTestParser().get_examples(PAGE.read_text("utf-8"))
    settings = "# pyright: strict, reportUnusedExpression=false\n"
    Path("examples.py").write_text(settings + "".join(each.source for each in examples), "utf-8")
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    sys.exit(1 if failed or not attempted else 0)
