"""How much a file may hold. Its size alone does not bound memory: a line of two bytes costs hundreds once read."""

from collections.abc import Iterable, Sized

from .refusal import InputError

MOST_LINES = 500_000
MOST_GAMES = 10_000
MOST_STEPS = 100_000
LONGEST_LINE = 10_000
LONGEST_RECORD_LINE = 4 * 2**20
LARGEST_ROSTER = 2**20
MOST_ROSTER_ROWS = 5_000


def check_line_count(count: int) -> None:
    """Comes before the lines are made."""
    if count > MOST_LINES:
        raise InputError(f"The file has too many lines: the limit is {MOST_LINES:,}.")


def check_line_lengths(lines: Iterable[Sized], longest: int, unit: str) -> None:
    for number, line in enumerate(lines, 1):
        if len(line) > longest:
            raise InputError(f"The line is too long: the limit is {longest:,} {unit}.", number)
