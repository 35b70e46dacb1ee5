"""The library's manual and its notebook, run as they are written."""

import re
import subprocess
import sys

import nbformat
from nbclient import NotebookClient

from support.data import ROOT


def test_the_examples_print_what_the_manual_says(decklog, tmp_path):
    command = [sys.executable, "-P", ROOT / "tests" / "support" / "library_examples.py"]
    done = subprocess.run(command, cwd=tmp_path, env=decklog.environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_notebook_draws_its_chart_and_its_bot_beats_a_random_one(decklog, tmp_path):
    """It runs in Jupyter's own kernel, because DuckDB behaves differently there."""
    notebook = nbformat.read(ROOT / "docs" / "example.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("print(len(chart.patches), 'bars')"))
    folders = dict.fromkeys(("TMPDIR", "IPYTHONDIR", "JUPYTER_DATA_DIR"), str(tmp_path))
    NotebookClient(notebook).execute(cwd=tmp_path, env=decklog.environment | folders)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    printed = "".join(output.get("text", "") for output in outputs)
    assert re.search(r"mybot:choose against random: \+\d", printed), printed
    assert re.search(r"[3-7] bars", printed), printed
    assert any("image/png" in output.get("data", ()) for output in outputs)
    assert not decklog.home.exists()
