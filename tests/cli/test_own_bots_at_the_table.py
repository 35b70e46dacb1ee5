"""A user's own bot in `decklog play`."""

import sys

import pytest

from decklog.services.application.games import bot_seats


@pytest.fixture(autouse=True)
def own_bot(tmp_path, monkeypatch):
    (tmp_path / "tablebot.py").write_text("def choose(view, legal, rng):\n    return legal[-1]\n")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("tablebot", None)


@pytest.mark.parametrize("bot", ["tablebot:choose", "search=1"])
def test_it_plays_its_seat_and_counts_as_a_bot(decklog, bot):
    decklog("play", "jolly-roger", "--players", f"{bot},random")
    assert decklog.stored()[0]["status"] == "finished"
    assert decklog("sql", "SELECT bot FROM seats WHERE seat = 0", "--json").line == {"bot": True}


def test_a_stored_name_runs_no_code_until_it_is_typed_again(decklog):
    stopped = decklog("play", "jolly-roger", "--players", "Ann: the first,tablebot:choose", typed="quit\n")
    [game] = decklog.stored()
    assert stopped.prose.endswith("--players tablebot:choose")
    del sys.modules["tablebot"]
    assert "name it in --players" in decklog.refuses("play", game["id"], code=2)
    assert "tablebot" not in sys.modules
    assert "The game ends" in decklog("play", game["id"], "--players", "tablebot:choose", typed="1\n" * 200).out


def test_one_that_cannot_be_loaded_leaves_no_game(decklog):
    assert "cannot be loaded" in decklog.refuses("play", "tichu", "--players", "Ann,tablebot:chose", code=2)
    assert decklog.stored() == []


def test_a_server_leaves_its_table_to_the_terminal(decklog, host, tmp_path):
    (tmp_path / "tablebot.py").write_text("def choose(view, legal, rng):\n    return 'fly'\n")
    decklog("play", "jolly-roger", "--players", "tablebot:choose,random", code=2)
    [game] = decklog.stored()
    assert host.read(lambda session: bot_seats.bot_table(session, game["id"])).bots == {}
