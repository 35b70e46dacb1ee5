"""Small helpers for sentences."""

import re
from collections.abc import Iterable, Sequence

_SEAT = re.compile(r"\{(\d)\}")
_LONGEST_QUOTE = 40
_LONGEST_ERROR = 200


def who(seat: int) -> str:
    """Stands for a seat's player in a sentence, until `worded` puts the name in."""
    return f"{{{seat}}}"


def worded(sentence: str, names: Sequence[str]) -> str:
    def name(found: re.Match[str]) -> str:
        seat = int(found[1])
        return names[seat] if seat < len(names) else f"seat {seat}"

    return _SEAT.sub(name, sentence)


def quoted(text: str) -> str:
    """A user's text, made short and harmless, for use in a sentence."""
    shown = "".join(c if c.isprintable() and c not in "{}" else "?" for c in text[:_LONGEST_QUOTE])
    return f"'{shown}…'" if len(text) > _LONGEST_QUOTE else f"'{shown}'"


def abridged(error: Exception) -> str:
    """A library's message, which may quote all that it was given. What it says of that stands at either end."""
    text, half = str(error), _LONGEST_ERROR // 2
    return text if len(text) <= _LONGEST_ERROR else f"{text[:half]}…{text[-half:]}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *most, last = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"
