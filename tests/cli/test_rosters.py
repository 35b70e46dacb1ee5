"""Entering the lists that people have, and naming an entrant afterwards."""

from functools import partial

import pytest

from support.workbooks import ods

FORM = "Timestamp,Team,Captain name,Partner name\n1/2/2026 9:00:00,Owls,Ann Berg,Bo Li\n1/2/2026 9:01:00,,Cy,=Di\n"
GAP = "Team,Player 1,Player 2\n{0}1,Ann,Bo\n{0}3,Cy,Di\n{0}4,Ed,Fay\n{0}5,Gus,Hal\n"


@pytest.fixture
def tournament(decklog):
    decklog("tournament", "new", "tichu", "Cup", "--real")
    return partial(decklog, "tournament")


@pytest.fixture
def refused(decklog):
    return partial(decklog.refuses, "tournament", code=2)


@pytest.fixture
def roster(tmp_path):
    def write(content):
        (tmp_path / "roster").write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "roster"

    return write


def entrants(tournament, title="Cup"):
    return tournament("show", title, "--json").line["entrants"]


def said(result):
    return " ".join(result.err.split())


def test_a_preview_enters_nobody_and_its_columns_can_be_changed(tournament, roster):
    file = roster(ods(Cup=[["Nr", "Team", "Your name", "Partner's name"], [1, "Owls", "Ann", "Bo"]]))
    shown = tournament("enter", "Cup", file, "--preview").prose
    assert "Owls Ann & Bo new & new" in shown
    assert "B=team,C=player1,D=player2" in shown
    assert entrants(tournament) == []
    entered = tournament("enter", "Cup", file, "--columns", "A=team,D=player1,C=player2", "--json").lines
    assert [(each["team"], each["name"]) for each in entered] == [("1", "Bo"), ("1", "Ann")]


def test_an_unknown_first_row_is_named_and_can_be_called_a_header(tournament, roster):
    file = roster("Mchezaji,Mwenzake\nAnn,Bo\n")
    tournament("new", "tichu", "Plain")
    assert "row 1, 'Mchezaji' and 'Mwenzake', is read as an entrant" in said(tournament("enter", "Plain", file))
    assert "Mchezaji" not in tournament("enter", "Cup", file, "--header").err
    assert [each["name"] for each in entrants(tournament)] == ["Ann & Bo"]


def test_of_a_list_that_has_grown_only_the_newcomers_enter(tournament, refused, roster):
    tournament("enter", "Cup", roster(FORM))
    assert "Nobody is new." in tournament("enter", "Cup", roster(FORM)).out
    grown = tournament("enter", "Cup", roster("Team,Name,Partner\nHawks,BO LI,Ann Berg\nBats,Ed,Fay\n"), "--json")
    assert [(each["entrant"], each["name"]) for each in grown.lines] == [(3, "Ed"), (3, "Fay")]
    assert "another team or club, which is not taken over: Owls." in said(grown)
    assert "Not listed, but still in the tournament: Cy & =Di." in said(grown)
    for other in ("Gus", "Ed"):
        refusal = refused("enter", "Cup", roster(f"Name,Partner\nIda,Jo\nCy,{other}\n"))
        assert "Row 3: 'Cy' is in the tournament already, with another partner." in refusal
    assert len(entrants(tournament)) == 3


def test_the_standings_of_teams_are_a_roster(tournament, roster):
    tournament("enter", "Cup", roster(FORM))
    tournament("pair", "Cup")
    tournament("report", "Cup", "Cy", 1000, 400)
    tournament("new", "tichu", "Next")
    tournament("enter", "Next", roster(tournament("standings", "Cup", "--csv").out))
    before, after = ([(each["name"], each["players"]) for each in entrants(tournament, t)] for t in ("Cup", "Next"))
    assert after == before[::-1]


@pytest.mark.parametrize("prefix", ["", "Team "])
def test_a_number_that_the_names_contradict_withdraws_nobody(tournament, refused, roster, prefix):
    tournament("enter", "Cup", roster(GAP.format(prefix)))
    assert f"Write name:4 for '{prefix}4', or number:4 for entrant 4" in refused("withdraw", "Cup", 4)
    assert f"number:2 for entrant 2, which is called '{prefix}3'" in refused("withdraw", "Cup", 2)
    for wanted, gone in (("name:4", [3]), ("number:2", [2, 3]), (1, [1, 2, 3]), (5, [1, 2, 3, 4])):
        tournament("withdraw", "Cup", wanted)
        assert [each["number"] for each in entrants(tournament) if each["withdrawn"]] == gone
