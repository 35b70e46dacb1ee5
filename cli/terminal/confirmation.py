"""Warns of what a command will destroy."""

import sys
from collections.abc import Sequence

from ...services.problems import Problem
from . import output


def confirm(warnings: Sequence[str], *, yes: bool) -> None:
    """Prints the warnings, and asks a person at a terminal whether to go on. A program is never asked."""
    for warning in warnings:
        output.print_error(f"Warning: {warning}")
    if yes or not all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        return
    print("Go on? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Problem("unconfirmed", "Nothing was changed.")
