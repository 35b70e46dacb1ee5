"""Compares players' names, and checks that a scoresheet can hold them."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

# Zero-width joiners are not printable, but some scripts and emoji need them.
_JOINERS = "\u200c\u200d"


def normalize_spaces(name: str) -> str:
    return " ".join(name.split())


def name_key(name: str) -> str:
    """Returns a key for comparing names, which ignores case, spacing, the encoding of accents and curly apostrophes."""
    return unicodedata.normalize("NFD", normalize_spaces(name)).casefold().replace("\u2019", "'")


def validate_name(name: str) -> str | None:
    """Says why a scoresheet cannot hold this name, if it cannot."""
    if not name.strip():
        return "is empty"
    if name.lstrip().startswith("#"):
        return "starts with '#', like a comment"
    if "," in name or ":" in name:
        return "holds a comma or a colon"
    if not all(letter.isprintable() or letter in _JOINERS for letter in name):
        return "holds a control character"
    return None


def seats_with_same_name(names: Sequence[str]) -> list[int]:
    """Returns the seats whose name another seat has too."""
    counts = Counter(map(name_key, names))
    return [seat for seat, name in enumerate(names) if counts[name_key(name)] > 1]


def writable(names: Sequence[str], defaults: Sequence[str]) -> list[str]:
    """Returns the names to write in a scoresheet. A name that could not be read back becomes its seat's default."""
    safe = [
        default if validate_name(name) else normalize_spaces(name)
        for name, default in zip(names, defaults, strict=True)
    ]
    # A default name may itself be another player's name.
    while clashing := [seat for seat in seats_with_same_name(safe) if safe[seat] != defaults[seat]]:
        for seat in clashing:
            safe[seat] = defaults[seat]
    return safe
