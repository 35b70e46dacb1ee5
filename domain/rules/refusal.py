"""The two ways of saying no: to a move, and to a file."""

from typing import Literal, final

from msgspec import Struct


@final
class Refusal(Struct, frozen=True):
    """Why a move is not accepted: a code for programs, and the rule in a player's words.

    The rules know no names. A reason says "{0}" for seat 0, and `worded` fills it in.
    """

    code: Literal["malformed", "illegal", "ambiguous"]
    reason: str


def malformed(reason: str) -> Refusal:
    return Refusal("malformed", reason)


def illegal(reason: str) -> Refusal:
    return Refusal("illegal", reason)


class InputError(Exception):
    """A file cannot be accepted. `line` counts from 1."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason, line)
        self.reason = reason
        self.line = line

    def __str__(self) -> str:
        return self.reason if self.line is None else f"line {self.line}: {self.reason}"
