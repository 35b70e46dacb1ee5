import pytest

from support.cli import decklog  # noqa: F401

SHEET = """\
game: shanghaien
players: Ann, Bob

deal red1 trick blue4 grey3 red3 cyan2
Ann: throw
dice 2 5
Ann: place 5 left
"""


@pytest.fixture
def sheet(tmp_path):
    """An unfinished game of steps 0 to 4, with Bob on turn."""
    file = tmp_path / "sheet.txt"
    file.write_text(SHEET)
    return file


@pytest.fixture
def tichu(decklog):  # noqa: F811
    return decklog.simulated("tichu", "--option", "hands=2")


@pytest.fixture
def record(decklog, tmp_path):  # noqa: F811
    file = tmp_path / "game.jsonl"
    decklog("export", decklog.simulated("shanghaien"), "-o", file)
    return file


@pytest.fixture
def running(decklog):  # noqa: F811
    """A hosted game of Tichu in which Ann has yet to answer."""
    decklog("play", "tichu", "--players", "Ann")
    return decklog.stored()[0]["id"]
