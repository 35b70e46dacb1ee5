"""The guides stay short, and the code that they quote is real. test_commands.py runs their commands."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.backends import docker_answers
from support.cli import Decklog
from support.data import ROOT

GUIDES = [ROOT / "docs" / "hosting.md", *(ROOT / "docs" / "guides").glob("*.md")]
WORDS_A_MINUTE = 190


def test_the_guides_take_under_twenty_minutes_to_read():
    assert sum(len(guide.read_text("utf-8").split()) for guide in GUIDES) < 20 * WORDS_A_MINUTE


def test_the_house_rule_is_quoted_from_the_files_that_are_named():
    guide = (ROOT / "docs" / "guides" / "contributing.md").read_text("utf-8")
    quotes = re.findall(r"`(\S+)`:\n\n```python\n(.*?)```", guide, re.DOTALL)
    assert len(quotes) == guide.count("```python") > 0
    for file, quote in quotes:
        lines = [line.strip(" ,") for line in (ROOT / file).read_text("utf-8").splitlines()]
        assert [line for line in quote.splitlines() if line not in lines] == [], file


def test_a_backup_of_postgresql_is_restored_as_the_guide_says_also_after_a_new_key(postgres, tmp_path):
    if docker_answers() or not shutil.which("pg_dump"):
        pytest.skip("needs a local PostgreSQL, since pg_dump must be as new as its server")
    section = (ROOT / "docs" / "guides" / "serving.md").read_text("utf-8").partition("## Back up")[2]
    back_up, restore = re.findall("```sh\n(.*?)```", section, re.DOTALL)

    def run(script, node):
        path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=node.environment | path, check=True)

    with postgres.database() as lost, postgres.database() as empty:
        before, after = Decklog(tmp_path / "home", lost), Decklog(tmp_path / "home", empty)
        kept = before.simulated("jolly-roger")
        run(back_up, before)
        before("key", "--rotate")
        run(restore, after)
        later = after.simulated("shanghaien")
        assert [game["id"] for game in after.stored()] == [later, kept]


def test_every_picture_is_there_and_is_shown():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    named = ((page, name) for page in pages for name in re.findall(r"[\w./-]+\.png", page.read_text("utf-8")))
    assert {(page.parent / name).resolve() for page, name in named} == set(
        (ROOT / "docs" / "images").resolve().iterdir()
    )
