"""Formats names, coloured cards and fixed-width columns."""

from collections.abc import Iterable
from typing import Literal

from rich.text import Text

WIDTH = 80

_STYLES = {
    "red": "red",
    "orange": "dark_orange",
    "yellow": "yellow",
    "green": "green",
    "cyan": "cyan",
    "blue": "dodger_blue2",
    "purple": "magenta",
    "grey": "grey62",
}


def short_name(name: str, width: int) -> Text:
    """Returns a name without control characters, cut to fit the width."""
    text = Text("".join(letter if letter.isprintable() else "?" for letter in name))
    text.truncate(width, overflow="ellipsis")
    return text


def coloured(text: str, colour: str) -> Text:
    return Text.assemble((text, _STYLES.get(colour, "")))


def card(notation: str) -> Text:
    """Returns a card such as `red3`, in its colour."""
    return coloured(notation, notation[:-1])


def cards(notations: Iterable[str]) -> Text:
    return Text(" ").join(map(card, notations))


def column(content: Text | str, width: int, align: Literal["left", "center", "right"] = "left") -> Text:
    text = Text.assemble(content)
    text.truncate(width, overflow="ellipsis")
    text.align(align, width)
    return text


def line(*parts: Text | str) -> Text:
    text = Text.assemble(*parts)
    text.rstrip()
    return text
