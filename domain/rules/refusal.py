"""The two kinds of error in the rules: a refused move, and a file that cannot be read."""

from typing import Literal, final

from msgspec import Struct


@final
class Refusal(Struct, frozen=True):
    """The reason why a move is not accepted: a code for programs, and a sentence for players.

    The rules do not know the players' names. A reason has "{0}" for seat 0, and `worded` puts the name in.
    """

    code: Literal["malformed", "illegal", "ambiguous", "stale", "unsigned"]
    reason: str


def malformed(reason: str) -> Refusal:
    return Refusal("malformed", reason)


def illegal(reason: str) -> Refusal:
    return Refusal("illegal", reason)


class InputError(Exception):
    """Raised when a file cannot be accepted. `line` counts from 1."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason, line)
        self.reason = reason
        self.line = line

    def __str__(self) -> str:
        return self.reason if self.line is None else f"line {self.line}: {self.reason}"
