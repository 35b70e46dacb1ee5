"""Renders a dispute's case as one page: the complaint and the rulings, then the evidence."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from ....domain.study.case import Case, Moment
from ..text.registry import draw_view
from .templating import fill

Drawing = list[tuple[str, str]]
"""A table as the terminal draws it: pieces of text, each with its CSS classes."""


def render(case: Case) -> str:
    return fill("case.html", "case.css", case=case, drawings=_drawings(case.moment) if case.moment else [])


def _drawings(moment: Moment) -> list[tuple[str, Drawing]]:
    """Draws the table face up and as each seat saw it. Each drawing has its caption."""
    names = [seat.name for seat in moment.seats]
    views = [("Face up", moment.face_up), *((f"As {seat.name} saw it", seat.view) for seat in moment.seats)]
    drawn = [(caption, _pieces(draw_view(moment.game, view, names))) for caption, view in views]
    if all(each == drawn[0][1] for _, each in drawn):
        return [("As every seat saw it: nothing on the table was hidden", drawn[0][1])]
    return drawn


def _pieces(lines: Iterable[Text]) -> Drawing:
    console, pieces = Console(), Drawing()
    for line in lines:
        for text, style, _ in line.render(console):
            classes = [style.color and style.color.name, style.bold and "bold"] if style else []
            pieces.append((text, " ".join(filter(None, classes))))
        pieces.append(("\n", ""))
    return pieces
