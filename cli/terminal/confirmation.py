"""Puts questions to a person at a terminal. A program is never asked."""

import sys
from collections.abc import Sequence

from ...services.problems import Problem
from . import output


def can_ask() -> bool:
    return all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        output.print_error(f"Warning: {warning}")


def confirm(warnings: Sequence[str], *, yes: bool) -> None:
    """Prints the warnings, and asks a person at a terminal whether to go on."""
    warn(warnings)
    if yes or not can_ask():
        return
    print("Go on? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Problem("unconfirmed", "Nothing was changed.")


def choose(question: str, choices: Sequence[str]) -> int:
    """Asks until one of the choices is picked by its number, and returns its index."""
    numbers = [str(number) for number in range(1, len(choices) + 1)]
    output.say(question)
    for number, choice in zip(numbers, choices, strict=True):
        output.say(choice, f"  {number}) ")
    while True:
        print(f"Type a number from 1 to {numbers[-1]}: ", end="", flush=True)
        if not (typed := sys.stdin.readline()):
            raise Problem("unconfirmed", "Nothing was changed.")
        if typed.strip() in numbers:
            return numbers.index(typed.strip())
