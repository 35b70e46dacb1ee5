"""One person stays one player, however the name is typed."""

import os

import pytest

from support.cli import Decklog

needs_terminal = pytest.mark.skipif(not hasattr(os, "openpty"), reason="It needs a terminal.")


def new(decklog, title, kind="shanghaien"):
    decklog("tournament", "new", kind, title, "--real", "--rounds", 1)


def enter(decklog, title, *names):
    return decklog("tournament", "enter", title, *(word for name in names for word in ("--name", name)), "--json")


def entered(decklog, title):
    entrants = decklog("tournament", "show", title, "--json").line["entrants"]
    return [player["id"] for entrant in entrants for player in entrant["players"]]


def at_terminal(decklog, typed, *arguments):
    keyboard, terminal = os.openpty()
    os.write(keyboard, typed.encode())
    code = decklog.spawn(*arguments, stdin=terminal, stdout=terminal, stderr=terminal).wait(60)
    os.close(terminal)
    os.close(keyboard)
    return code


@pytest.fixture
def ann(decklog):
    for title in ("May", "June", "July"):
        new(decklog, title)
    return enter(decklog, "May", "Ann Berg", "Bo").lines[0]["id"]


def test_a_script_gets_a_new_player_and_a_warning(decklog, ann):
    result = enter(decklog, "June", "Ann Breg", "Jan Berg")
    assert ann not in entered(decklog, "June")
    assert f"'Ann Breg' is taken as a new player, but is close to 'Ann Berg' ({ann}, last in 'May')" in result.err
    assert "Jan" not in result.err


def test_a_regular_who_is_on_the_list_is_not_offered_for_her_sister(decklog, ann):
    assert "close to" not in enter(decklog, "June", "Anne Berg", "Ann Berg").err


def test_a_regular_who_was_misspelt_and_renamed_is_merged(decklog, ann, tmp_path):
    twin = enter(decklog, "June", "Ann Breg").line["id"]
    assert f"decklog player merge {ann} {twin}" in decklog("player", "rename", "Ann Breg", "Ann Berg").err
    which = decklog("player", "token", "Ann Berg", code=2).err
    assert f"({ann}, last in 'May')" in which
    assert f"({twin}, last in 'June')" in which
    assert decklog("player", "merge", ann, twin, "--json").line == {"id": ann, "name": "Ann Berg", "role": "player"}
    decklog("db", "backup", tmp_path / "backup")
    restored = Decklog(tmp_path / "restored")
    restored("db", "restore", tmp_path / "backup")
    restored("db", "rebuild")
    assert enter(restored, "July", "ann berg").line["id"] == ann
    restored("audit", "--all")


def test_of_two_with_one_name_a_script_picks_one_by_id(decklog, ann):
    twin = enter(decklog, "June", "Cy").line["id"]
    decklog("player", "rename", twin, "Ann Berg")
    assert enter(decklog, "July", twin).line["id"] == twin


@needs_terminal
def test_a_person_is_asked_until_the_answer_is_one_of_the_choices(decklog, ann, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text('Name\nCy\n"Berg, Ann"\n')
    assert at_terminal(decklog, "\x04", "tournament", "enter", "June", roster) != 0
    assert entered(decklog, "June") == []
    assert at_terminal(decklog, "\ny\n1\n", "tournament", "enter", "June", roster) == 0
    assert entered(decklog, "June")[1] == ann


def test_a_substitute_is_looked_up_like_an_entrant(decklog, ann):
    new(decklog, "Pairs", "tichu")
    enter(decklog, "Pairs", "Cy", "Di")

    def substitute(leaving, coming):
        terms = "--leaving", leaving, "--coming", coming, "--reason", "Ill"
        return decklog("dispute", "rule", "Pairs", "substitute", *terms)

    assert "is close to 'Ann Berg'" in substitute("Cy", "Anne Berg").err
    substitute("Di", "ann berg")
    assert entered(decklog, "Pairs")[1] == ann
