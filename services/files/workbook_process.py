"""The process in which a workbook is parsed. It reads the file on standard input, and writes its cells as JSON.

calamine allocates the whole rectangle around a sheet's cells, so a file of 2 KB can ask for gigabytes, and it aborts
when it does not get them. So it never runs in a process that has other work.
"""

import json
import sys
from contextlib import suppress
from io import BytesIO

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ...domain.rules.limits import LARGEST_UNPACKED_WORKBOOK, MOST_WORKBOOK_CELLS

_MOST_MEMORY = 512 * 2**20


def main() -> None:
    _limit_memory()
    try:
        answer = _sheets(sys.stdin.buffer.read())
    except CalamineError as error:
        answer = str(error)
    json.dump(answer, sys.stdout)


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, _MOST_MEMORY)):
            with suppress(ValueError, OSError):  # The limit is lower already, or the system has none.
                resource.setrlimit(limit, (most, most))


def _sheets(data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    """Returns the numbered rows of each sheet that is not hidden."""
    workbook, sheets, cells, letters = CalamineWorkbook.from_filelike(BytesIO(data)), {}, 0, 0
    for each in workbook.sheets_metadata:
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(each.name)
            last_row, last_column = sheet.end or (0, 0)
            if (cells := cells + (last_row + 1) * (last_column + 1)) > MOST_WORKBOOK_CELLS:
                raise CalamineError(f"its sheets span more than {MOST_WORKBOOK_CELLS:,} cells")
            rows = enumerate((list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)), 1)
            sheets[each.name] = filled = [(number, row) for number, row in rows if any(row)]
            # Many cells can share one long text, which the file holds only once.
            if (letters := letters + sum(len(cell) for _, row in filled for cell in row)) > LARGEST_UNPACKED_WORKBOOK:
                raise CalamineError("its cells hold too much text")
    return sheets


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


if __name__ == "__main__":
    main()
