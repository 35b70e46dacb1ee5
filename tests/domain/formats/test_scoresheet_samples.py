"""The games that have a second implementation, against its sheets."""

import json
import re

import pytest

from decklog.domain.formats.scoresheet import read_scoresheet, write_scoresheet
from decklog.domain.formats.text import decode_text, split_lines
from support.data import data
from support.sheets import fault_in

pytestmark = pytest.mark.parametrize("game_id", ["jolly-roger", "shanghaien", "tichu", "tichu-booster"])


@pytest.fixture
def sheets(game_id):
    """The game's sheets, by file name."""
    own = re.compile(rf"{game_id}-[0-9]+\.txt")
    paths = sorted(path for path in data("scoresheets").iterdir() if own.fullmatch(path.name))
    assert paths, f"no sheets for {game_id}"
    return {path.name: decode_text(path.read_bytes()) for path in paths}


def test_each_sheet_gives_its_result(sheets):
    for name, sheet in sheets.items():
        play, _, result = sheet.rpartition("result:")
        read = read_scoresheet(play)
        assert read.game.outcome(read.state).scores == tuple(map(int, result.split(","))), name


def test_each_sheet_survives_writing_and_reading(sheets):
    for name, sheet in sheets.items():
        read = read_scoresheet(sheet)
        again = read_scoresheet(write_scoresheet(read.game, read.options, read.entries, read.lineups))
        assert (again.options, again.entries, again.lineups) == (read.options, read.entries, read.lineups), name


def test_each_illegal_line_is_refused_at_its_line(sheets):
    cases = json.loads(data("scoresheets", "illegal.json").read_bytes())
    own = [case for case in cases if case["file"] in sheets]
    assert own
    for case in own:
        before = split_lines(sheets[case["file"]])[: case["line"] - 1]
        assert fault_in("\n".join([*before, case["text"]])).line == case["line"], case


def test_a_sheet_may_stop_after_any_line_and_warns_only_inside_a_deal(sheets):
    lines = split_lines(next(iter(sheets.values())))
    whole = read_scoresheet("\n".join(lines))
    for length in range(2, 30):
        read = read_scoresheet("\n".join(lines[:length]))
        assert read.entries == whole.entries[: len(read.entries)]
        assert bool(read.warnings) == read.mid_draw
