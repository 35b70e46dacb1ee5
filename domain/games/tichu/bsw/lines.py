"""Parses the lines of a BrettspielWelt log, and its names for cards."""

import re
from enum import Enum
from functools import lru_cache

from msgspec import Struct

from ....rules.refusal import InputError
from ....rules.words import quoted
from ..cards import DOG, DRAGON, LETTER, MAHJONG, PHOENIX, RANKS, Cards

# A copy from a browser may have a no-break space for any space. A name may hold one too, or be empty.
_SPACES = " \xa0"
_GAP = f"[{_SPACES}]"
_WIDE_GAP = re.compile(f"{_GAP}{{2,}}")
_WORD = f"[^{_SPACES}]+"
_NAME = "[^ :]*"
_SEAT = r"\((?P<seat>[0-3])\)"
_PLAYER = f"{_SEAT}(?P<name>{_NAME})"
# Only the number of cards, 8 or 14, shows where a name with a no-break space ends.
_DEALT_PLAYER = f"{_SEAT}(?P<name>{_NAME}?(?=(?:{_GAP}{_WORD}){{8}}(?:(?:{_GAP}{_WORD}){{6}})?$)|[^{_SPACES}:]*)"
_GIFT = f"{_GAP}{_NAME}:{_GAP}({_WORD}){_GAP}-"
_POINTS = "(-?[0-9]{1,6})"


class LineKind(Enum):
    """The kinds of line, each with its pattern. A line is of the first kind that fits."""

    FIRST_EIGHT = r"-+Gr\.Tichukarten-+"
    ALL_FOURTEEN = "-+Startkarten-+"
    EXCHANGE = "Schupfen:"
    PLAY_BEGINS = "-+Rundenverlauf-+"
    PASS = rf"{_PLAYER}{_GAP}passt\."
    GIFTS = f"{_PLAYER}{_GAP}gibt:{_GIFT * 3}"
    PLAY = f"{_PLAYER}:{_GAP}(.+)"
    CARDS = f"{_DEALT_PLAYER}{_GAP}([^:]+)"
    GRAND = f"Grosses{_GAP}Tichu:{_GAP}{_PLAYER}"
    TICHU = f"Tichu:{_GAP}{_PLAYER}"
    BOMBS = "BOMBE:.*"
    WISH = "Wunsch:(.+)"
    DRAGON = f"Drache{_GAP}an:{_GAP}{_PLAYER}"
    RESULT = f"Ergebnis:{_GAP}{_POINTS}{_GAP}-{_GAP}{_POINTS}"


_PATTERNS = [(kind, re.compile(kind.value)) for kind in LineKind]
_OF_A_SEAT = [(kind, pattern) for kind, pattern in _PATTERNS if kind.value.startswith(_SEAT)]

_REMEMBERED_ROWS = 256
"""Half of a log's rows are the same four passes, so it pays to parse a row only once."""

_RANKS = dict(zip(["2", "3", "4", "5", "6", "7", "8", "9", "10", "B", "D", "K", "A"], RANKS, strict=True))
_SUITS = {"G": "g", "S": "k", "B": "b", "R": "r"}
_CARDS = {"Ma": MAHJONG, "Hu": DOG, "Ph": PHOENIX, "Dr": DRAGON} | {
    their_suit + their_rank: LETTER[rank] + suit
    for their_suit, suit in _SUITS.items()
    for their_rank, rank in _RANKS.items()
}


class Line(Struct, frozen=True, gc=False):
    """One parsed line. `kind` is None if it is not recognised. `rest` holds its cards, rank or points."""

    number: int
    text: str
    kind: LineKind | None = None
    seat: int = 0
    name: str = ""
    rest: str = ""

    @property
    def words(self) -> list[str]:
        """Splits `rest` on each call. Stored words would take twenty times the file's size in memory."""
        return self.rest.split()

    def cards(self) -> Cards:
        words = self.words
        for place, word in enumerate(words):
            if word not in _CARDS:
                raise InputError(f"{quoted(word)} is no card.", self.number)
            if word in words[:place]:
                raise InputError(f"The card {word} is there twice.", self.number)
        return tuple(map(_CARDS.__getitem__, words))

    def rank(self) -> int:
        word = " ".join(self.words)
        if word not in _RANKS:
            raise InputError(f"{quoted(word)} is no rank to wish for.", self.number)
        return _RANKS[word]

    def points(self) -> tuple[int, int]:
        first, second = map(int, self.words)
        return first, second

    def unexpected(self) -> InputError:
        problem = "is not expected here" if self.kind else "is no line of a BrettspielWelt log"
        return InputError(f"{quoted(self.text)} {problem}.", self.number)


def read_lines(text: str) -> tuple[list[Line], Line | None]:
    """Returns the lines that are not blank and, separately, a last line that was cut off.

    Each of several joined logs may start with a BOM.
    """
    rows = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    parse = lru_cache(_REMEMBERED_ROWS)(_parsed)
    lines = [Line(number, *parsed) for number, row in enumerate(rows, 1) if (parsed := parse(row))]
    unended = lines and lines[-1].number == len(rows)
    if unended and lines[-1].kind is not LineKind.RESULT:
        return lines[:-1], lines[-1]
    return lines, None


def _tidied(row: str) -> str:
    """Returns the row with no space at its ends, and with one space for each run of them."""
    row = row.lstrip("\ufeff").strip(f"{_SPACES}\t")
    if "  " not in row and "\xa0" not in row:
        return row
    return _WIDE_GAP.sub(lambda gap: " " if " " in gap[0] else "\xa0", row)


def _parsed(row: str) -> tuple[str, LineKind | None, int, str, str] | None:
    """Returns the fields of a `Line` after its number, or None if the row is blank."""
    text = _tidied(row)
    for kind, pattern in _OF_A_SEAT if text.startswith("(") else _PATTERNS:
        if found := pattern.fullmatch(text):
            seat, name, *rest = found.groups() if pattern.groupindex else (0, "", *found.groups())
            return text, kind, int(seat), name, " ".join(rest)
    return (text, None, 0, "", "") if text else None
