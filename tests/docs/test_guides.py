"""The guides stay short, and the code that they quote is real. test_commands.py runs their commands."""

import re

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


def test_every_picture_is_there_and_is_shown():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    named = ((page, name) for page in pages for name in re.findall(r"[\w./-]+\.png", page.read_text("utf-8")))
    assert {(page.parent / name).resolve() for page, name in named} == set(
        (ROOT / "docs" / "images").resolve().iterdir()
    )
