"""Helpers for building the sentences that people read."""

import re
from collections.abc import Iterable, Sequence

_SEAT = re.compile(r"\{(\d)\}")
_LONGEST_QUOTE = 40
_LONGEST_ERROR = 200


def who(seat: int) -> str:
    """Returns a placeholder for the name of a seat's player. `worded` replaces it."""
    return f"{{{seat}}}"


def worded(sentence: str, names: Sequence[str]) -> str:
    """Replaces the placeholders that `who` made with the players' names."""

    def name(found: re.Match[str]) -> str:
        seat = int(found[1])
        return names[seat] if seat < len(names) else f"seat {seat}"

    return _SEAT.sub(name, sentence)


def quoted(text: str) -> str:
    """Quotes a user's text for a sentence. It is shortened, and control characters and braces are replaced."""
    shown = "".join(c if c.isprintable() and c not in "{}" else "?" for c in text[:_LONGEST_QUOTE])
    return f"'{shown}…'" if len(text) > _LONGEST_QUOTE else f"'{shown}'"


def abridged(error: Exception) -> str:
    """Shortens a library's error message, which may quote its whole input. The useful parts are at its two ends."""
    text, half = str(error), _LONGEST_ERROR // 2
    return text if len(text) <= _LONGEST_ERROR else f"{text[:half]}…{text[-half:]}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *most, last = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"
