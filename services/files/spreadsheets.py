"""Reads the sheets of a roster, which is CSV or a workbook. The content decides, not the name of the file."""

import re
import subprocess
import sys

from msgspec import json

from ...domain.formats.roster_rows import Row, Sheet, check_row_count, read_csv
from ...domain.rules.limits import LARGEST_ROSTER, LARGEST_UNPACKED_WORKBOOK
from ...domain.rules.refusal import InputError
from ...domain.rules.words import abridged
from .disk import printable, unpacked

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ERROR_CELL = re.compile(rb'<(\w+:)?c [^<>]{0,200}\bt="e"|:value-type="error"')
_MOST_SECONDS = 30
_ADVICE = "Save the list as CSV."


def read_sheets(data: bytes) -> list[Sheet]:
    if len(data) > LARGEST_ROSTER:
        raise InputError(f"The roster is too large: the limit is {LARGEST_ROSTER // 2**20} MB.")
    if data.startswith(_COMPOUND_FILE):
        raise InputError("This is an old .xls file, or it has a password. Save it as .xlsx or CSV, with no password.")
    return _read_workbook(data) if data.startswith(_ZIP) else [read_csv(data)]


def _read_workbook(data: bytes) -> list[Sheet]:
    parts = unpacked(data, LARGEST_UNPACKED_WORKBOOK)
    # calamine gives a cell such as #REF! as an empty one.
    has_errors = any(map(_ERROR_CELL.search, parts))
    warnings = ["A cell of the workbook shows an error, such as #REF!, and is read as empty."] if has_errors else []
    sheets = []
    for name, numbered in _parse(data).items():
        rows = [row for number, cells in numbered if (row := Row.of(number, cells)).filled]
        check_row_count(len(rows))
        sheets.append(Sheet(rows, name, warnings))
    return sheets


def _parse(data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    command = [sys.executable, "-P", "-m", f"{__package__}.workbook_process"]
    try:
        output = subprocess.run(command, input=data, capture_output=True, timeout=_MOST_SECONDS, check=True).stdout
    except subprocess.SubprocessError:
        raise InputError(f"The workbook is damaged, or takes too much memory or time to read. {_ADVICE}") from None
    answer = json.decode(output, type=str | dict[str, list[tuple[int, list[str]]]])
    if isinstance(answer, str):
        reason = printable(abridged(ValueError(answer)))
        raise InputError(f"This cannot be read as an .xlsx or .ods workbook: {reason}. {_ADVICE}")
    return answer
