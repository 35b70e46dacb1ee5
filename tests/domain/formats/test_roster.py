import unicodedata

import pytest

from decklog.domain.formats.grid import Grid
from decklog.domain.formats.roster import RosterChoices, RosterRow, read_roster
from decklog.domain.formats.roster_rows import read_csv
from decklog.domain.rules.refusal import InputError

PLAIN = "Name,Club\nZoë Müller,Hafen\nBo Li,\n"
EXPECTED = [(("Zoë Müller",), None, "Hafen"), (("Bo Li",), None, None)]


TEAMS = "Ann Berg,Bo Li\nCy Dunn,Di Roth\n"
PAIRS = [("Ann Berg", "Bo Li"), ("Cy Dunn", "Di Roth")]


def roster_of(text, size=1, encoding="utf-8", **choices):
    return read_roster([read_csv(text.encode(encoding))], size, RosterChoices(**choices))


def read(text, size=1, **more):
    roster = roster_of(text, size, **more)
    if roster.error:
        raise roster.error
    return [(row.players, row.team, row.club) for row in roster.entrants]


def players(text, size=1, **choices):
    return [row[0] for row in read(text, size, **choices)]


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
    rows = roster_of('Open\n\nName,Notes,ID\nAnn,"two\nlines",\nBob,,abc\n').entrants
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


@pytest.mark.parametrize(
    "header",
    [
        "Your name,Partner's name",
        "Captain name,Partner name",
        "What is your full name?,Who is your partner?",
        "Team member 1,Team member 2",
        "Name of the 1st player,Name of the 2nd player",
        "Dein Name,Name deines Partners",
        "Spieler*in 1,Spieler*in 2",
        "Votre nom et prénom,Nom du partenaire",
        "Giocatore 1,Giocatore 2",
        "Tu nombre,Nombre de tu compañero",
        "Naam speler 1,Naam speler 2",
        "ΠΑΙΚΤΗΣ 1,Παίκτης 2",
        "Ονοματεπώνυμο,Όνομα συμπαίκτη",
        "Игрок 1,Игрок 2",
        "이름,파트너 이름",
        "選手1,選手2",
        "姓名,搭档姓名",
    ],
)
def test_headings_of_forms_and_in_other_languages(header):
    assert players(f"{header}\n{TEAMS}", 2) == PAIRS
    form = f"Timestamp,Partner's e-mail,{header}\n" + "".join(f"1/2/2026,a@b.c,{row}\n" for row in TEAMS.splitlines())
    assert players(form, 2) == PAIRS
    assert roster_of(form, 2).warnings == []


@pytest.mark.parametrize(
    "header", ["Team name,Home club", "Mannschaftsname,Vereinsname", "Nom de l'équipe,Club", "팀명,소속"]
)
def test_headings_of_teams_and_clubs(header):
    assert read(f"Name,Partner,{header}\nAnn,Bo,Owls,Kiel", 2) == [(("Ann", "Bo"), "Owls", "Kiel")]


def test_a_loose_heading_gives_way_to_a_plain_one():
    assert players("Captain,Name,Your partner\nyes,Ann,Bo") == [("Ann",)]
    assert players("Name;Mitglied\nAnn;ja") == [("Ann",)]
    assert read("Team,Captain,Name,Partner\nOwls,x,Ann,Bo", 2) == [(("Ann", "Bo"), "Owls", None)]


def test_a_form_for_pairs_in_an_event_for_single_players_says_who_is_left_out():
    warnings = roster_of(f"Your name,Your partner\n{TEAMS}").warnings
    assert warnings == ["Column B, 'Your partner', is not read: an entrant is 1 player."]


def test_a_name_that_holds_a_heading_is_still_a_name():
    names = ["Ann", "Tim Spieler", "Ad", "Di", "Nom Nguyen", "Jo Partner"]
    assert players("\n".join(names)) == [(name,) for name in names]


def test_a_list_without_a_known_header_warns_of_its_first_row_until_the_director_says():
    text = f"Mchezaji,Mwenzake\n{TEAMS}"
    assert players(text, 2) == players(text, 2, header=False) == [("Mchezaji", "Mwenzake"), *PAIRS]
    assert roster_of(text, 2).warnings == [
        "No header was found, so row 1, 'Mchezaji' and 'Mwenzake', is read as an entrant."
    ]
    assert players(text, 2, header=True) == players(f"Kombe\n{text}", 2, header=True) == PAIRS
    assert roster_of(text, 2, header=True).warnings == roster_of(text, 2, header=False).warnings == []
    assert players("Name\nAnn", header=False) == [("Name",), ("Ann",)]


@pytest.mark.parametrize("header", ["Mchezaji 1,Mchezaji 2", "Wewe ni nani?,Unacheza na nani?"])
def test_a_header_in_any_language_is_recognised_by_its_shape(header):
    assert players(f"{header}\n{TEAMS}", 2) == PAIRS
    assert "is not read as an entrant" in roster_of(f"{header}\n{TEAMS}", 2).warnings[0]
    assert players("P1,P2\nP3,P4", 2) == [("P1", "P2"), ("P3", "P4")]


def test_names_above_what_seems_a_header_are_not_dropped_in_silence():
    assert roster_of("Ann\nNimi\nBob").warnings == ["Row 1, 'Ann', is not read as an entrant."]


def test_columns_are_shown_though_they_are_not_understood_and_can_be_chosen():
    text = "Saa,Mchezaji,Mwenzake,Timu\n9:00,Ann,Bo,Owls\n"
    unread = roster_of(text, 2, header=True)
    assert (unread.error.line, unread.entrants) == (2, [])
    assert [(each.column, each.heading, each.example, each.role) for each in unread.columns[:2]] == [
        ("A", "Saa", "9:00", None),
        ("B", "Mchezaji", "Ann", None),
    ]
    assert read(text, 2, header=True, columns="c=player1, B=Player 2,D=team") == [(("Bo", "Ann"), "Owls", None)]


@pytest.mark.parametrize(
    ("columns", "says"),
    [
        ("C=player", "from A to B"),
        ("A=player,A=club", "once"),
        ("A=team", "It can hold player, first name, last name, id or club"),
        ("A=player,B=player", "columns A and B mean the same"),
        ("B=club", "name 0 players"),
    ],
)
def test_a_bad_choice_of_columns_is_explained(columns, says):
    with pytest.raises(InputError, match=says):
        read("Name,Club\nAnn,Kiel", columns=columns)


def test_one_cell_may_name_both_players():
    assert players("Ann Berg & Bo Li\nCy Dunn / Di Roth", 2) == PAIRS
    assert players("place,name,points\n1,Ann Berg & Bo Li,2\n2,Cy Dunn & Di Roth,0", 2) == PAIRS
    assert read("Name,Players\nSalt & Pepper,Ann und Bo", 2) == [(("Ann", "Bo"), "Salt & Pepper", None)]
    with pytest.raises(InputError, match="'Owls' is not two names"):
        read("Name\nAnn & Bo\nOwls", 2, columns="A=both players")


def test_a_name_that_was_escaped_for_a_spreadsheet_comes_back():
    names = [("=Eve",), ("a;+b",), ("'t Hart",)]
    assert players(Grid(["name"], names).csv().decode()) == names


def test_notes_under_a_list_are_passed_over_with_a_warning():
    members = "Nr.;Vorname;Nachname;E-Mail\n1;Ann;Berg;\n2;Bo;Li;\n"
    roster = roster_of(members + ";;;\nStand: 1.12.;;;\n;;;Fragen an Dee\n")
    assert [row.players for row in roster.entrants] == [("Ann Berg",), ("Bo Li",)]
    assert roster.warnings == ["Row 5, 'Stand: 1.12.', is not read.", "Row 6, 'Fragen an Dee', is not read."]
    for rows in ("3;;;cy@club.example\n", ";;;\n3;;;cy@club.example\n4;Di;Roth;\n"):
        with pytest.raises(InputError, match="The name is missing"):
            read(members + rows)
