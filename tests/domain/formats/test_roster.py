import unicodedata

import pytest

from decklog.domain.formats.roster import RosterRow, read_roster
from decklog.domain.rules.refusal import InputError

PLAIN = "Name,Club\nZoë Müller,Hafen\nBo Li,\n"
EXPECTED = [(("Zoë Müller",), None, "Hafen"), (("Bo Li",), None, None)]


def read(text, size=1, encoding="utf-8"):
    return [(row.players, row.team, row.club) for row in read_roster(text.encode(encoding), size)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "windows-1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_delimiter_and_line_ending(encoding, delimiter, newline):
    assert read(PLAIN.replace(",", delimiter).replace("\n", newline), encoding=encoding) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "sep=|\nName|Club\nZoë Müller|Hafen\nBo Li|",
        "Spring Open, 3 May;\n;\nNAME;club\n;\nZoë Müller;Hafen\n\nBo Li;\n;\n",
        "Players\n3 May\n" + PLAIN,
        '"Name", "Club"\n " Zoë\u00a0 Müller ", "Hafen"\n"Bo\nLi",""',
        "No.,Club,E-mail,Participant (full)\n1,Hafen,z@example.org,Zoë Müller\n2,,,Bo Li\n3,,,\n",
        "Last name,First name,Club\nMüller,Zoë,Hafen\nLi,Bo",
        "Name;Vorname;Verein\nMüller;Zoë;Hafen\nLi;Bo;",
        "First name,Name,Club\nZoë,Zoë Müller,Hafen\nBo,Bo Li,",
        "Name,Club\nZoë Müller,Hafen\nName,Club\nBo Li,\nTotal,2\n",
        f"```csv\n{PLAIN}```\n",
        unicodedata.normalize("NFD", PLAIN),
    ],
)
def test_as_people_lay_it_out(text):
    assert read(text) == EXPECTED


@pytest.mark.parametrize(
    "header",
    [
        "Team,Player 1,Player 2,Club",
        "team name,player_a,player_b,club",
        "Name,First player,Second player,Club",
        "Team,Name,Partner,Club",
        "Team,Player,Player,Club",
    ],
)
def test_a_team_and_its_players(header):
    assert read(f"{header}\nDragons,Ann,Bob,Kiel\n,Cy,Dee,", 2) == [
        (("Ann", "Bob"), "Dragons", "Kiel"),
        (("Cy", "Dee"), None, None),
    ]


def test_a_plain_list_needs_no_header():
    assert [row[0] for row in read('Player 1\n"Li, Bo"\n李\n')] == [("Player 1",), ("Li, Bo",), ("李",)]
    assert [row[0] for row in read("Ann;Bob\nCy;Dee", 2)] == [("Ann", "Bob"), ("Cy", "Dee")]


def test_a_lone_column_keeps_its_commas():
    assert [row[0] for row in read("Name\nLi, Bo\nAnn")] == [("Li, Bo",), ("Ann",)]


def test_rows_are_numbered_as_in_the_spreadsheet_and_carry_their_ids():
    rows = read_roster(b'Open\n\nName,Notes,ID\nAnn,"two\nlines",\nBob,,abc\n', 1)
    assert rows == [RosterRow(4, ("Ann",)), RosterRow(5, ("Bob",), ids=("abc",))]


@pytest.mark.parametrize(
    ("text", "size", "row", "says"),
    [
        ("Name\nZoë\nAl\n" + unicodedata.normalize("NFD", "ZOË"), 1, 4, "in row 2 too"),
        ("Name\nO'Neil\nO\u2019Neil", 1, 3, "in row 2 too"),
        ("Name,Club\nAnn,Kiel\n,Kiel", 1, 3, "name is missing"),
        ("Name,Club\nLi, Bo,Kiel", 1, 2, "more cells"),
        ('Name,Club\nAnn,Kiel\n"Bob,Kiel\nCy,Kiel', 1, 3, "never closed"),
        ("Name\nAnn\n#REF!", 1, 3, "spreadsheet's error"),
        ("Name,Player\nAnn,Bob", 1, 1, "mean the same"),
        ("Ann,Kiel\nBob,Kiel", 1, 1, "No header"),
        ("Spring Open\n\nAnn\nBob", 1, 1, "a title or a name"),
        ("Team,Player 1,Player 2\nA,Ann,Bob", 1, 1, "names 2 players"),
        ("Name,Club\nAnn,Kiel", 2, 1, "names 1 player"),
        ("Team,Club\nDragons,Kiel", 2, 1, "no column of players"),
        ("Team,Player 1,Player 2\nA,Ann,", 2, 2, "player 2 is missing"),
        ("Team,Player 1,Player 2\nA,Ann,ann", 2, 2, "twice in this row"),
        ("Team,Player 1,Player 2\nA,Ann,Bob\na,Cy,Dee", 2, 3, "The team 'a' is in row 2"),
        ("Name,Club\n", 1, None, "nobody"),
        (",,\n,,\n", 1, None, "nobody"),
    ],
)
def test_a_fault_names_its_row(text, size, row, says):
    with pytest.raises(InputError, match=says) as raised:
        read(text, size)
    assert raised.value.line == row
