"""Limits on the contents of input files.

A limit on size alone would not bound memory: a line of two bytes takes hundreds of bytes once it is parsed.
"""

from collections.abc import Iterable, Sized

from .refusal import InputError

MOST_LINES = 500_000
MOST_GAMES = 10_000
MOST_STEPS = 100_000
LONGEST_LINE = 10_000
LONGEST_RECORD_LINE = 4 * 2**20
LARGEST_ROSTER = 2**20
MOST_ROSTER_ROWS = 5_000
LARGEST_UNPACKED_WORKBOOK = 16 * 2**20
MOST_WORKBOOK_CELLS = 1_000_000


def check_line_count(count: int) -> None:
    """Refuses a file with too many lines. Call it before splitting the file, which takes the memory."""
    if count > MOST_LINES:
        raise InputError(f"The file has too many lines: the limit is {MOST_LINES:,}.")


def check_line_lengths(lines: Iterable[Sized], longest: int, unit: str) -> None:
    for number, line in enumerate(lines, 1):
        if len(line) > longest:
            raise InputError(f"The line is too long: the limit is {longest:,} {unit}.", number)
