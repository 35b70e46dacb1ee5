import pytest

from decklog.domain.games.tichu import GAME
from decklog.domain.games.tichu.bsw import read_logs
from support.bsw import REAL, WORKED, expected_of, text_of

WARNED_LINES = {"player-replaced.tch": [1028], "seats-changed.tch": [12], "site-misscores.tch": [1126]}


@pytest.mark.parametrize("name", [WORKED, *REAL])
def test_a_real_game_gives_every_hands_result(name):
    expected = expected_of(name)
    ours = {difference["hand"]: difference["ours"] for difference in expected["differences"]}
    (game,) = read_logs(GAME, text_of(name))
    results = game.state.results
    assert [list(hand.points) for hand in results] == [
        ours.get(number, points) for number, points in enumerate(expected["results"], 1)
    ]
    assert list(GAME.scores(game.state)) == expected["scores"]
    assert (GAME.outcome(game.state) is not None) == expected["finished"]
    assert {
        "hands": len(results),
        "tichu_calls": sum(hand.calls.count("tichu") for hand in results),
        "grand_calls": sum(hand.calls.count("grand") for hand in results),
        "double_wins": sum(hand.double_win for hand in results),
    } == expected["counts"]
    assert [w.partition(":")[0] for w in game.warnings] == [f"line {n}" for n in WARNED_LINES.get(name, [])]


def test_real_games_joined_in_one_file_are_read_as_they_are_alone():
    joined = read_logs(GAME, "\n--END GAME--\n".join(map(text_of, REAL)))
    alone = (game for name in REAL for game in read_logs(GAME, text_of(name)))
    assert [(g.entries, g.lineups) for g in joined] == [(g.entries, g.lineups) for g in alone]


def test_a_game_that_only_the_site_holds_finished_is_parted_from_the_next():
    first, second = read_logs(GAME, text_of("site-misscores.tch") + "\n" + text_of("short.tch"))
    assert GAME.outcome(first.state) is None
    assert second.state.number == 4
