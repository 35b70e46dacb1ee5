"""Prints lists of moves, in as many columns as fit."""

from collections.abc import Sequence

from . import output

_GAP = 2


def show_moves(moves: Sequence[str], *, numbered: bool = False) -> None:
    digits = len(str(len(moves)))
    entries = [f"{number:>{digits}}) {move}" for number, move in enumerate(moves, 1)] if numbered else moves
    width = max(map(len, entries), default=0) + _GAP
    per_line = max(1, output.WIDTH // width)
    for first in range(0, len(entries), per_line):
        output.say("".join(entry.ljust(width) for entry in entries[first : first + per_line]).rstrip(), " " * _GAP)


def show_some_moves(shown: Sequence[str], total: int) -> None:
    """Prints a part of a list of `total` moves, and says how many it leaves out."""
    show_moves(shown)
    if total > len(shown):
        output.say(f"and {total - len(shown):,} more, which --json lists.", " " * _GAP)
