"""Changes a copy of the public names, and checks that the guard tells the breaking changes from the harmless."""

import pytest

from support.surface import snapshots
from support.surface.guard import GONE, Guard, edited, minus, plus

TARGET, TRICKS = "options tichu properties target", "options shanghaien properties tricks"

BREAKING = {
    "error stale is gone.": {"error stale": GONE},
    "error stale is 412, not 409.": {"error stale": 412},
    "metric decklog_streams is gone.": {"metric decklog_streams": GONE},
    "metric decklog_requests labels route is gone.": {"metric decklog_requests labels": {"path": {}, "status": {}}},
    "statistic dice is gone.": {"statistic dice": GONE},
    "column games.game is gone.": {"column games.game": GONE},
    'column games.game is "INTEGER", not "VARCHAR".': {"column games.game": "INTEGER"},
    "game tichu is gone.": {"game tichu": GONE, "options tichu": GONE},
    "option tichu.target is gone.": {TARGET: GONE},
    "option tichu.target defaults to 500, not 1000.": {f"{TARGET} default": 500},
    "option tichu.target has a new or tighter maximum: 1000.": {f"{TARGET} maximum": 1000},
    'option shanghaien.tricks can no longer be "printed".': {f"{TRICKS} enum": minus("printed")},
    "plan tichu swiss best_of is 3, not 1.": {
        "plan": lambda old: old | {"tichu swiss": old["tichu swiss"] | {"best_of": 3}}
    },
}
HARMLESS = {
    "an error code": {"error gone": 410},
    "a column": {"column games.hall": "VARCHAR"},
    "an option": {"options tichu properties bombs": {"enum": ["no", "yes"], "default": "yes"}},
    "a looser limit": {f"{TARGET} maximum": lambda most: most + 1},
    "one more choice": {f"{TRICKS} enum": plus("none")},
}


@pytest.fixture
def names():
    return snapshots.read("names")


@pytest.mark.parametrize("reason", BREAKING)
def test_a_breaking_change_is_refused(names, tmp_path, reason):
    assert Guard("names", names, tmp_path).refuses(edited(names, BREAKING[reason])) == (reason,)


@pytest.mark.parametrize("change", HARMLESS)
def test_a_harmless_change_is_recorded(names, tmp_path, change):
    Guard("names", names, tmp_path).records(edited(names, HARMLESS[change]))


def test_only_what_a_new_game_brings_may_stay_out_of_the_snapshot(names):
    grown = edited(names, {"game skat": {}, "statistic bids": {}, "error gone": 410})
    assert snapshots.unrecorded(names, grown, {"skat"}) == ["error gone"]
    assert snapshots.unrecorded(names, grown) == ["error gone", "game skat", "statistic bids"]


def test_no_part_is_written_if_another_breaks(names, tmp_path):
    python = snapshots.read("python")
    snapshots.write("names", names, tmp_path)
    snapshots.write("python", python, tmp_path)
    parts = {"names": edited(names, {"error gone": 410}), "python": edited(python, {"Client": GONE})}
    with pytest.raises(snapshots.BreakingChange, match="Client is gone"):
        snapshots.update(parts, tmp_path)
    assert snapshots.read("names", tmp_path) == names
