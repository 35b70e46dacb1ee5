"""The command line warns before a result is lost, and asks only a person at a terminal."""

import os

import pytest

CORRECTION = ("tournament", "report", "Cup", "1", "1", "3")
WARNING = "Warning: Round 1, table 1, Ann against Bo: the result 1–0 (3 to 1) is replaced by 0–1 (1 to 3)."


@pytest.fixture(autouse=True)
def reported(decklog):
    decklog("tournament", "new", "shanghaien", "Cup", "--real", "--rounds", 1)
    decklog("tournament", "enter", "Cup", "--name", "Ann", "--name", "Bo")
    decklog("tournament", "pair", "Cup")
    assert decklog("tournament", "report", "Cup", 1, 3, 1).err == ""


def leader(decklog):
    return decklog("tournament", "standings", "Cup", "--json").lines[0]["name"]


def test_a_script_is_warned_and_goes_on(decklog):
    assert WARNING in decklog(*CORRECTION).err
    assert leader(decklog) == "Bo"


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="It needs a terminal.")
@pytest.mark.parametrize(("typed", "flags", "winner"), [("", (), "Ann"), ("y", (), "Bo"), ("n", ("--yes",), "Bo")])
def test_a_person_is_asked(decklog, typed, flags, winner):
    keyboard, terminal = os.openpty()
    os.write(keyboard, f"{typed}\n".encode())
    code = decklog.spawn(*CORRECTION, *flags, stdin=terminal, stdout=terminal, stderr=terminal).wait(60)
    os.close(terminal)
    os.close(keyboard)
    assert (code == 0, leader(decklog)) == (winner == "Bo", winner)


def test_a_ruling_without_a_dispute_is_listed_with_its_reason(decklog):
    decklog("dispute", "rule", "Cup", "award", "--table", 1, "--winner", "Bo", "--reason", "Marked cards")
    assert "is awarded 0–1. The game is Ann against Bo. Reason: Marked cards" in decklog("dispute", "list", "Cup").prose


def test_a_bundle_is_not_written_under_the_name_of_a_document(decklog, tmp_path):
    assert "champ.zip" in decklog.refuses("tournament", "export", "Cup", "-o", tmp_path / "champ.HTML", code=2)
    assert not (tmp_path / "champ.HTML").exists()
