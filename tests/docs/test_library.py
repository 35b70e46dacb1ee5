"""The library's manual and its notebook, run as they are written."""

import json
import re
import subprocess
import sys

from support.data import ROOT


def run(decklog, folder, *arguments):
    environment = decklog.environment | {"MPLBACKEND": "Agg", "TMPDIR": str(folder)}
    done = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_examples_print_what_the_manual_says(decklog, tmp_path):
    run(decklog, tmp_path, "-P", ROOT / "tests" / "support" / "library_examples.py")


def test_the_notebook_draws_its_chart_and_its_bot_beats_a_random_one(decklog, tmp_path):
    cells = json.loads((ROOT / "docs" / "example.ipynb").read_text("utf-8"))["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    printed = run(decklog, tmp_path, "-c", "\n".join([*code, "print(len(chart.patches), 'bars')"]))
    assert re.search(r"mybot:choose against random: \+\d", printed), printed
    assert re.search(r"[3-7] bars", printed), printed
    assert not decklog.home.exists()
