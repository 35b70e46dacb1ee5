import sys

import pytest

from decklog.domain.formats.roster import RosterChoices, RosterRow, read_roster
from decklog.domain.rules.refusal import InputError
from decklog.services.files.spreadsheets import read_sheets
from support.workbooks import ods, packed, xlsx

NAMES = [["Name"], ["Ann"]]
REPEATED = (
    '<table:table-row table:number-rows-repeated="{}"><table:table-cell table:number-columns-repeated="{}" '
    'office:value-type="string"><text:p>{}</text:p></table:table-cell></table:table-row>'
)
CORNERS = '<row r="1"><c r="A1"><v>1</v></c></row><row r="{1}"><c r="{0}{1}"><v>1</v></c></row>'


def read(data, size=1, **choices):
    return read_roster(read_sheets(data), size, RosterChoices(**choices))


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_workbook_keeps_its_rows_numbers_and_its_columns_letters(workbook):
    roster = read(workbook(Cup=[[""], ["", "Team", "Player 1", "Player 2"], ["", 7, "Zoë <Li>", " Bo "]]), 2)
    assert roster.entrants == [RosterRow(3, ("Zoë <Li>", "Bo"), "7")]
    assert ([each.column for each in roster.columns], roster.warnings) == (["B", "C", "D"], [])


def test_the_sheet_with_a_header_is_read_unless_another_is_chosen():
    sheets = read_sheets(xlsx(hidden=[["Name"], ["Old"]], Notes=[["Bring cards"]], Empty=[], Cup=NAMES))
    roster = read_roster(sheets, 1, RosterChoices())
    assert (roster.sheets, roster.entrants) == (["Notes", "Cup"], [RosterRow(2, ("Ann",))])
    assert roster.warnings == ["Of the workbook's 2 sheets, only 'Cup' is read."]
    assert read_roster(sheets, 1, RosterChoices(sheet="notes")).entrants == [RosterRow(1, ("Bring cards",))]
    with pytest.raises(InputError, match="It has 'Notes' and 'Cup'"):
        read_roster(sheets, 1, RosterChoices(sheet="Plate"))


def test_a_cell_with_an_error_is_not_dropped_in_silence():
    rows = '<row r="1"><c r="A1"><v>1</v></c></row><row r="2"><c r="A2" t="e"><v>#REF!</v></c></row>'
    assert "#REF!" in read(xlsx(Cup=rows)).warnings[0]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems do not limit the process's memory.")
@pytest.mark.parametrize(
    "make",
    [lambda: xlsx(Cup=CORNERS.format("CL", 1_000_000)), lambda: ods(Cup=REPEATED.format(1000, 500, "x" * 30_000))],
    ids=["far corners", "repeated text"],
)
def test_a_small_workbook_that_asks_for_gigabytes_is_refused(make):
    with pytest.raises(InputError, match="too much memory"):
        read_sheets(make())


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: xlsx(Cup=" " * 17 * 2**20), "unpacks to too much: the limit is 16 MB"),
        (lambda: xlsx(Cup=CORNERS.format("Z", 40_000)), "more than 1,000,000 cells"),
        (lambda: ods(Cup=REPEATED.format(1000, 1, "x" * 20_000)), "too much text"),
        (lambda: ods(Cup=REPEATED.format(5001, 1, "x")), "too many rows"),
        (lambda: xlsx(Cup=NAMES)[:-40], "damaged"),
        (lambda: packed({"word/document.xml": "<a/>"}), "cannot be read as an .xlsx or .ods"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "old .xls file"),
        (lambda: xlsx(Cup=[]), "names nobody"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused_with_the_cause(make, says):
    with pytest.raises(InputError, match=says):
        read(make())
