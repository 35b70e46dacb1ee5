"""Games as values."""

import pickle
import subprocess
import sys
from random import Random

import pytest

import decklog
from decklog.domain.games.registry import game_ids
from support.cli import Decklog

SHORT = {"tichu": {"hands": 1}, "tichu-booster": {"hands": 2}}


def positions(game, rng):
    yield game
    while not game.finished:
        seat = game.awaited[0]
        yield (game := game.play(seat, rng.choice(game.legal(seat))))


@pytest.fixture(scope="module", params=game_ids())
def played(request):
    return list(positions(decklog.new_game(request.param, seed=7, **SHORT.get(request.param, {})), Random(0)))


def modules_after(code):
    command = [sys.executable, "-c", f"import sys, decklog; {code}; print(*sys.modules)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_the_import_loads_nothing_else():
    assert {name for name in modules_after("pass") if name.startswith(("decklog", "msgspec"))} == {"decklog"}


def test_games_and_files_need_no_server_or_database():
    loaded = modules_after("decklog.new_game('tichu').play(0, 'grand'), decklog.read, decklog.audit")
    assert not loaded & {"litestar", "sqlalchemy", "sqlite3", "duckdb", "httpx", "rich", "decklog.services.application"}


def test_every_earlier_position_is_as_it_was(played):
    last = played[-1]
    for game in played[::9]:
        earlier = last.at(len(game.steps) - 1)
        assert (earlier, hash(earlier), earlier.view(0), earlier.legal(1)) == (
            game,
            hash(game),
            game.view(0),
            game.legal(1),
        )
    assert len(set(played)) == len(played)
    assert (last.awaited, last.legal(0), last.steps[-1]["events"][-1]["type"]) == ((), [], "Ended")


def test_a_pickled_game_plays_on_alike(played):
    copy = pickle.loads(pickle.dumps(played[0]))
    assert list(positions(copy, Random(0))) == played


def test_the_decisions_are_the_moves_with_what_was_known_before_each(played):
    last, decisions = played[-1], list(played[-1].decisions())
    assert len(decisions) == len(played) - 1
    for before, after, (view, legal, move, result) in zip(played, played[1:], decisions, strict=False):
        seat = before.awaited[0]
        assert (view, legal, before.play(seat, move)) == (before.view(seat), before.legal(seat), after)
        assert result == last.scores[seat] - last.scores[seat ^ 1]
    assert list(last.decisions(1)) == [
        each for game, each in zip(played, decisions, strict=False) if game.awaited[0] == 1
    ]
    assert [each.result for each in played[1].play(0, "resign").decisions()] == [0]
    assert [each.result for each in played[1].decisions()] == [None]


def test_an_imagined_game_fits_the_view_and_can_be_played_to_its_end(played):
    rng, game = Random(1), played[len(played) // 2]
    seat = game.awaited[0]
    imagined = decklog.determinize(game.kind, game.view(seat), rng)
    assert (imagined.view(seat), imagined.legal(seat)) == (game.view(seat), game.legal(seat))
    ends = [list(positions(decklog.determinize(game.kind, game.view(seat), rng), Random(0)))[-1] for _ in range(2)]
    assert ends[0].view(0) != ends[1].view(0)
    assert ends[0].at(0).view(seat) == game.view(seat)
    assert decklog.determinize(game.kind, played[-1].view(0), rng).finished


def test_a_seed_gives_the_deal_of_the_command_line(tmp_path):
    command = Decklog(tmp_path)
    command("play", "tichu", "--seed", "7", "--players", "A,B,C,D", typed="quit\n")
    shown = command("replay", command.stored()[0]["id"], "--seat", 0, "--look", "--json").line
    assert shown["view"] == decklog.new_game("tichu", seed="7").view(0)
    assert decklog.new_game("tichu").view(0) != decklog.new_game("tichu").view(0)


def test_changing_a_view_or_the_steps_leaves_the_game_alone():
    game = decklog.new_game("tichu", seed="7")
    game.view(0)["seats"][0]["cards"].clear()
    game.steps.clear()
    assert (len(game.view(0)["seats"][0]["cards"]), len(game.steps)) == (8, 6)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda game: game.play(0, "pass"),
            decklog.IllegalMove,
            "North, East, South and West must say grand or decline",
        ),
        (lambda game: game.play(0, "fly"), decklog.IllegalMove, "fly"),
        (lambda game: game.legal(4), ValueError, "There is no seat 4"),
        (lambda game: game.view(-1), ValueError, "There is no seat -1"),
        (lambda game: game.at(6), ValueError, "has steps 0 to 5"),
        (lambda game: decklog.new_game("chess"), ValueError, "no game 'chess'"),
        (lambda game: decklog.new_game("tichu", hands=0), ValueError, "from 1 to 1000"),
        (
            lambda game: decklog.determinize("shanghaien", game.view(0), Random()),
            ValueError,
            "not a view of Shanghaien",
        ),
    ],
)
def test_bad_input_says_what_is_wrong(call, error, message):
    with pytest.raises(error, match=message):
        call(decklog.new_game("tichu", seed="7"))
