"""Runs the manual's Python examples in the current folder, and writes those of docs/library.md to examples.py.

That file is for a type checker. This script needs only decklog, so that it can also try an installed wheel.
"""

import doctest
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).parents[1]
PAGE = TESTS.parent / "docs" / "library.md"
OTHER_PAGES = [TESTS.parent / "README.md", TESTS.parent / "docs" / "guides" / "analysing.md"]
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


def passes(page):
    text = "\n".join(re.findall("```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(text, {"__name__": "__main__"}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    return attempted > 0 and not failed


if __name__ == "__main__":
    lay_out_files()
    examples = doctest.DocTestParser().get_examples(PAGE.read_text("utf-8"))
    settings = "# pyright: strict, reportUnusedExpression=false\n"
    Path("examples.py").write_text(settings + "".join(each.source for each in examples), "utf-8")
    sys.exit(0 if all(map(passes, [PAGE, *OTHER_PAGES])) else 1)
