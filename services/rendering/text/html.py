"""Turns a table that is drawn as text into HTML, for a notebook."""

from collections.abc import Sequence
from io import StringIO

from rich.console import Console
from rich.text import Text

# The colours are chosen for a light page, so the background is fixed whatever the notebook's theme.
_FRAME = '<pre style="color:{foreground};background:{background};padding:1em;line-height:1.3">{code}</pre>'


def as_html(lines: Sequence[Text]) -> str:
    """Returns one element with its styles inline. All text is escaped."""
    console = Console(file=StringIO(), record=True, force_jupyter=False)
    for line in lines:
        console.print(line, soft_wrap=True)
    return console.export_html(inline_styles=True, code_format=_FRAME)
