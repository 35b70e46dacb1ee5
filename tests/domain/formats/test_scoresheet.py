import pytest
from hypothesis import given
from hypothesis import strategies as st

from decklog.domain.formats.scoresheet import is_scoresheet, read_scoresheet, write_scoresheet
from decklog.domain.rules.transcript import Lineup
from support.sheets import fault_in, random_play

SHEET = """\
game: shanghaien
players: Ann, Bob
options: tricks=printed, next_starter=non-caller

deal red1 trick-both blue4 grey3 red3 cyan2
Ann: throw
dice 2 5
Ann: place 5 left
Bob: throw
"""
READ = read_scoresheet(SHEET)


def written(transcript, lineups=None):
    lineups = transcript.lineups if lineups is None else lineups
    return write_scoresheet(transcript.game, transcript.options, transcript.entries, lineups)


def finished_sheet():
    *_, transcript = random_play("shanghaien", seed=7)
    return written(transcript), transcript.game.outcome(transcript.state)


def test_a_sheet_that_stops_early_is_an_unfinished_game():
    assert [(entry.by, entry.move) for entry in READ.entries] == [
        (None, None),
        (0, "throw"),
        (None, None),
        (0, "place 5 left"),
        (1, "throw"),
    ]
    assert (READ.game.outcome(READ.state), READ.warnings) == (None, [])


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET.upper(),
        SHEET.replace(" ", " \t\u00a0").replace(":", " : ").replace("=", " = "),
        SHEET.replace(": ", ":").replace(", ", ","),
        SHEET.replace("\n", "\r\n\r\n"),
        SHEET.replace("\n", "\r"),
        "# Club night\n" + SHEET.replace("\n", "\n  # Ann: shanghai\n"),
        "".join(SHEET.splitlines(keepends=True)[line] for line in (2, 1, 0, 4, 5, 6, 7, 8)),
        SHEET.replace("Ann:", "0:").replace("Bob:", "1:"),
    ],
    ids=["case", "wide", "tight", "blank lines", "CR", "comments", "header order", "seat numbers"],
)
def test_how_a_sheet_is_typed_makes_no_difference(sheet):
    assert is_scoresheet(sheet)
    read = read_scoresheet(sheet)
    assert (read.options, read.entries) == (READ.options, READ.entries)


@pytest.mark.parametrize("text", ["", "# game: tichu", '{"game":"tichu"}', "Dear Ann: what a game"])
def test_other_text_is_no_scoresheet(text):
    assert not is_scoresheet(text)


@pytest.mark.parametrize("name", ["Zoë van Dijk", "Game", "players", "Options", "Result", "deal", "dice", "1"])
def test_a_player_may_be_called_almost_anything(name):
    sheet = SHEET.replace("Ann", name) + "result: 0, 0"
    read = read_scoresheet(sheet)
    assert (read.entries, read.lineups) == (READ.entries, [Lineup(0, (name, "Bob"))])
    assert written(read) == SHEET.replace("Ann", name)


def test_an_accent_matches_however_it_is_encoded():
    sheet = SHEET.replace("Ann,", "Zoe\u0308,").replace("Ann:", "ZOË:")
    assert read_scoresheet(sheet).entries == READ.entries


def test_a_later_players_line_changes_the_lineup():
    sheet = SHEET.replace("Bob: throw", "players: Ann, Cy\nCy: throw")
    read = read_scoresheet(sheet)
    assert read.lineups == [Lineup(0, ("Ann", "Bob")), Lineup(5, ("Ann", "Cy"))]
    assert written(read) == sheet
    assert "Nobody here is called 'Bob'" in fault_in(sheet + "dice 1 2\nBob: place 1").reason


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("shanghaien", "chess", 1, "no game 'chess'"),
        ("game: shanghaien", "", 5, "'game:' line"),
        ("players: Ann, Bob", "", 5, "'players:' line"),
        ("players:", "palyers:", 2, "'players:' line before 'palyers: Ann, Bob'"),
        (SHEET, "game: shanghaien", 1, "has no 'players:' line"),
        ("Ann, Bob", "Ann", 2, "takes 2 players"),
        ("Ann, Bob", "Ann,", 2, "seat 1 is empty"),
        ("Ann, Bob", "Ann, ANN", 2, "Two players are called 'Ann'"),
        ("Ann, Bob", "Ann, #1", 2, "starts with '#'"),
        ("Ann, Bob", "Ann, B\x1bb", 2, "control character"),
        ("tricks=printed", "tricks", 3, "name=value"),
        ("tricks=printed", "tricks=wild", 3, "any or printed"),
        ("cyan2", "red1", 5, "more often than it is left"),
        (" cyan2", "", 5, "takes 6 items"),
        ("Ann: throw", "Bob: throw", 6, "It is Ann's turn"),
        ("Ann: throw", "Cy: throw", 6, "Nobody here is called 'Cy'"),
        ("Ann: throw", "2: throw", 6, "Nobody here is called '2'"),
        ("Ann: throw", "Ann: fling", 6, "'fling' is not a move"),
        ("Ann: throw", "Ann throw", 6, "waits for Ann"),
        ("Ann: throw", "game: tichu", 6, "one 'game:' line"),
        ("dice 2 5", "dice 2 7", 7, "'7' is not among"),
        ("dice 2 5", "", 8, "'dice' is due"),
        ("Bob: throw", "result: 0", 9, "2 whole numbers"),
        ("Bob: throw", "result: 0, ²", 9, "2 whole numbers"),
        ("Bob: throw", "result: 14, 9", 9, "not finished, and stands at 0, 0"),
        ("Bob: throw", "result: 0, 0\nBob: throw", 10, "Nothing may follow the result"),
    ],
)
def test_a_fault_names_its_line_and_its_cause(old, new, line, reason):
    fault = fault_in(SHEET.replace(old, new))
    assert fault.line == line
    assert reason in fault.reason


def test_a_finished_game_ends_with_its_result_which_is_checked():
    sheet, outcome = finished_sheet()
    play, _, result = sheet.partition("result: ")
    north, south = outcome.scores
    assert result == f"{north}, {south}\n"
    assert f"the game ends {north}, {south}" in fault_in(f"{play}result: {north + 1}, {south}").reason
    assert "The game is over" in fault_in(f"{play}North: throw").reason


def test_a_blank_line_comes_before_each_round():
    sheet, _ = finished_sheet()
    _header, *rounds = sheet.split("\n\n")
    assert [paragraph.split()[0] for paragraph in rounds] == ["deal"] * 8


@pytest.mark.parametrize(
    ("names", "players"),
    [
        (("", "Bob"), "North, Bob"),
        (("Lee, Ann", "B:b"), "North, South"),
        ((" #1", "Bob\nAnn: throw"), "North, South"),
        (("Ann", "ann"), "North, South"),
        (("South", ""), "North, South"),
        (("South", "North"), "South, North"),
        ((" Ann  Lee ", "Bob"), "Ann Lee, Bob"),
    ],
)
def test_a_name_that_could_not_be_read_back_gives_way_to_the_seats_own(names, players):
    assert f"\nplayers: {players}\n" in written(READ, [Lineup(0, names)])


NAMES = st.text(max_size=6) | st.sampled_from(["north", "South", "0", "1", "game", "players", "result"])


@given(st.lists(st.builds(Lineup, st.integers(0, 6), st.tuples(NAMES, NAMES)), max_size=3))
def test_whatever_the_names_a_written_sheet_reads_back(lineups):
    assert read_scoresheet(written(READ, lineups)).entries == READ.entries
