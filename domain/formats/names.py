"""Players' names in a scoresheet: which are the same, and which a sheet can hold."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

# They print nothing, but some scripts and emoji are spelt with them.
_JOINERS = "\u200c\u200d"


def tidied(name: str) -> str:
    return " ".join(name.split())


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing, the encoding of accents or an apostrophe's curl."""
    return unicodedata.normalize("NFD", tidied(name)).casefold().replace("\u2019", "'")


def validate_name(name: str) -> str | None:
    """What keeps a name out of a scoresheet."""
    if not name.strip():
        return "is empty"
    if name.lstrip().startswith("#"):
        return "starts with '#', like a comment"
    if "," in name or ":" in name:
        return "holds a comma or a colon"
    if not all(letter.isprintable() or letter in _JOINERS for letter in name):
        return "holds a control character"
    return None


def doubled(names: Sequence[str]) -> list[int]:
    """The seats whose name another seat has too."""
    counts = Counter(map(name_key, names))
    return [seat for seat, name in enumerate(names) if counts[name_key(name)] > 1]


def writable(names: Sequence[str], defaults: Sequence[str]) -> list[str]:
    """The names, with the seat's default for each that could not be read back."""
    safe = [default if validate_name(name) else tidied(name) for name, default in zip(names, defaults, strict=True)]
    # A default may in turn be what another player is called.
    while clashing := [seat for seat in doubled(safe) if safe[seat] != defaults[seat]]:
        for seat in clashing:
            safe[seat] = defaults[seat]
    return safe
