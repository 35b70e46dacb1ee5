"""A referee is handed a written game that breaks the rules."""

import re
from pathlib import PureWindowsPath
from zipfile import ZipFile

import pytest

from decklog.domain.log.chain import EDITED
from decklog.domain.table.audit import LEGAL
from decklog.services.files.disk import sources

FOUL = "Bob's dice show 1 and 3, not 6."


@pytest.fixture
def foul(sheet):
    """Steps 0 to 6 are sound, and line 10 would be step 7."""
    sheet.write_text(sheet.read_text() + "Bob: throw\ndice 1 3\nBob: place 6\nAnn: throw\n")
    return sheet


def test_it_is_replayed_up_to_its_fault(decklog, foul):
    told = decklog("replay", foul, code=1)
    assert "6 Bob throws 1 and 3." in told.prose
    assert f"line 10: {FOUL} That is after step 6: see `decklog dispute show " in told.err
    assert FOUL in decklog.refuses("replay", foul, "--at", 7, code=1)


def test_the_illegal_move_is_judged_with_what_was_legal(decklog, foul):
    judgement = decklog("why", foul, "--at", 7, "--json", code=1).line
    assert judgement == {"legal": False, "reason": FOUL, "moves": ["place 1", "place 3"]}


def test_its_case_needs_no_step_and_no_store(decklog, foul):
    case = decklog("dispute", "show", foul, "--json").line
    assert case["moment"]["move"] == {"seat": 1, "move": "place 6", "legal": False, "reason": FOUL}
    assert (case["moment"]["at"], case["moment"]["hash"], case["verdict"]["ok"]) == (7, None, False)
    assert "Bob's move, place 6, was not legal." in decklog("dispute", "show", foul).prose
    assert "was not legal." in decklog("dispute", "report", foul).out
    assert not decklog.home.exists()


@pytest.mark.parametrize("line", ["result: 3, 4", "Bob: dance", "Cy: throw", "dice 1 1"])
def test_any_other_faulty_line_has_a_case_too(decklog, sheet, line):
    sheet.write_text(f"{sheet.read_text()}{line}\n")
    reason = decklog("import", sheet, "--check", "--json", code=1).line["error"]
    assert f"5 Line 8 is wrong. {reason}" in decklog("dispute", "show", sheet).prose
    assert reason in decklog.refuses("why", sheet, "--at", 5, code=1)


def test_its_sound_part_is_never_taken_for_the_game(decklog, foul):
    for command in (["import"], ["export"], ["fork", "--at", 3], ["review"], ["ledger", "prove"]):
        assert FOUL in decklog.refuses(*command, foul, code=1)
    assert decklog.stored() == []


@pytest.mark.parametrize("member", ["march/foul.txt", "./march//foul.txt"])
def test_a_member_of_a_zip_file_opens_by_the_name_that_import_gives_it(decklog, foul, tmp_path, member):
    with ZipFile(packed := tmp_path / "logs.zip", "w") as logs:
        logs.writestr(member, foul.read_bytes())
    name = decklog("import", packed, "--json", code=1).line["file"]
    assert FOUL in decklog("dispute", "show", name).prose
    assert "no such file" in decklog.refuses("replay", packed / "april.txt", code=2)


def test_a_member_of_a_zip_file_opens_by_a_windows_path(tmp_path):
    with ZipFile(packed := tmp_path / "logs.zip", "w") as logs:
        logs.writestr("march/a.txt", "small")
        logs.writestr("march/A.txt", "capital")

    class InsideTheZip(PureWindowsPath):
        parents = (packed,)
        exists = is_dir = is_file = lambda self: False

    assert [source.read() for source in sources([InsideTheZip(packed, "march", "a.txt")])] == [b"small"]


def test_a_step_alone_means_the_move_that_was_made(decklog, sheet):
    assert "Step 4 is Ann's move place 5 left. Legal." in decklog("why", sheet, "--at", 4).prose
    one_step_late = decklog("why", sheet, "--at", 4, "--seat", "Ann", "place 5 left", code=1)
    assert "Step 4 itself is Ann's move place 5 left, which was legal" in one_step_late.prose
    assert "not a player's move" in decklog.refuses("why", sheet, "--at", 3, code=2)
    assert "both --seat and MOVE" in decklog.refuses("why", sheet, "--at", 4, "throw", code=2)


def test_an_audit_vouches_for_the_dice_of_a_record_only(decklog, sheet, record):
    assert "Each card and die follows" in decklog("audit", record).prose
    assert decklog("audit", sheet, "--json").line["proved"] == [LEGAL]


def test_a_fault_that_was_edited_into_a_record_is_not_blamed_on_a_player(decklog, record):
    lines = record.read_text().splitlines(keepends=True)
    at = next(n for n, line in enumerate(lines) if '"move":"throw"' in line)
    lines[at] = lines[at].replace('"move":"throw"', '"move":"place 6"')
    record.write_text("".join(lines))
    verdict = decklog("audit", record, "--json", code=1).line
    assert (verdict["step"], "not allowed" in verdict["problem"], verdict["caveats"]) == (at, True, [EDITED])
    for command in ("show", "report"):
        assert f"at step {at}, so it is shown only up to step {at - 1}." in decklog("dispute", command, record).prose


def test_a_game_in_a_bundle_opens_by_the_name_that_the_refusal_gives(decklog, tmp_path):
    decklog("tournament", "simulate", "jolly-roger", "--entrants", 2, "--rounds", 1, "-o", tmp_path / "cup.zip")
    [name] = re.findall(r"such as (.*\.jsonl)", decklog.refuses("replay", tmp_path / "cup.zip", code=2))
    assert "takes seat 0" in decklog("replay", name).prose
