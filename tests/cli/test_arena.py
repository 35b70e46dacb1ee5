import sys

import pytest

from decklog.services.files.bots import find_bot
from decklog.services.problems import Problem

BOTS = """
import json

def last(view, legal, rng):
    assert view == json.loads(json.dumps(view)) and view["rounds"] == 8
    print("thinking")
    return legal[-1].upper()

def cheat(view, legal, rng):
    return "pick 1"

def crash(view, legal, rng):
    return view["nothing"]

def mute(view, legal, rng):
    pass
"""


@pytest.fixture(autouse=True)
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("mine", None)


def test_a_seed_gives_the_same_figures_on_any_number_of_workers(decklog):
    def figures(seed, workers):
        command = ("arena", "jolly-roger", "heuristic", "mine:last", "--games", 11, "--json")
        return decklog(*command, "--seed", seed, "--workers", workers).line | {"seconds": None}

    alone = figures("a", 1)
    assert alone == figures("a", 2) != figures("b", 1)
    assert alone["games"] == 12
    assert alone["low"] < alone["margin"] < alone["high"]
    assert not decklog.home.exists()


def test_equal_bots_are_not_told_apart(decklog):
    prose = decklog("arena", "tichu", "random", "random", "--games", 1).prose
    assert "+0.0 points a hand" in prose
    assert "do not tell the two apart" in prose


@pytest.mark.parametrize(
    ("bot", "complaint"),
    [
        ("clever", "There is no bot 'clever'"),
        ("search=0", "budget is from 1"),
        ("absent:bot", "No module named 'absent'"),
        ("mine:absent", "has no attribute 'absent'"),
        ("mine:cheat", "played 'pick 1', which is refused. It is North's turn to split"),
        ("mine:crash", "mine.py, line 13"),
        ("mine:mute", "returned 'None'"),
    ],
)
def test_a_bad_bot_is_explained(decklog, bot, complaint):
    assert complaint in decklog.refuses("arena", "jolly-roger", bot, "random", "--games", 4, code=2)


def test_an_own_bot_plays_in_simulations_and_forks(decklog):
    game = decklog.simulated("jolly-roger", "--bots", "mine:last,search=2")
    assert "Won by heuristic" in decklog("fork", game, "--at", 8, "--bots", "mine:last,heuristic").prose


def test_a_name_runs_no_code_unless_the_caller_allows_it():
    with pytest.raises(Problem, match="There is no bot"):
        find_bot("mine:last")
    assert "mine" not in sys.modules
