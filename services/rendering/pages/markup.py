"""Builds HTML safely: every string is escaped, and only what `tag` returns counts as markup."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct

from ...files.disk import printable

if TYPE_CHECKING:
    from rich.text import Text


class Html(Struct, frozen=True):
    source: str


Content: TypeAlias = "Html | str | Iterable[Content] | None"


def tag(name: str, *content: Content, kind: str = "") -> Html:
    """Builds an element. `kind` is its CSS class."""
    attributes = f' class="{escape(kind)}"' if kind else ""
    return Html(f"<{name}{attributes}>{''.join(_sources(content))}</{name}>")


def table(heads: Sequence[str], rows: Iterable[Html]) -> Html:
    return tag("table", tag("thead", tag("tr", (tag("th", head) for head in heads))), tag("tbody", rows))


def row(*cells: Content, kind: str = "") -> Html:
    return tag("tr", (tag("td", cell) for cell in cells), kind=kind)


def drawing(lines: Iterable["Text"]) -> Html:
    """Converts styled terminal lines to a `pre` element, with a CSS class for each colour."""
    from rich.console import Console

    console, parts = Console(), list[Content]()
    for line in lines:
        for text, style, _ in line.render(console):
            kinds = [style.color and style.color.name, style.bold and "bold"] if style else []
            parts.append(tag("span", text, kind=" ".join(filter(None, kinds))) if any(kinds) else text)
        parts.append("\n")
    return tag("pre", parts)


def page(title: str, *body: Content) -> str:
    """Builds a whole document. Its Content-Security-Policy allows its own style sheet, and nothing else."""
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    allowed = b64encode(sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{allowed}'; base-uri 'none'; form-action 'none'"
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
{tag("title", title).source}
<style>{style}</style>
</head>
{tag("body", body).source}
</html>
"""


def _sources(content: Content) -> Iterator[str]:
    if isinstance(content, Html):
        yield content.source
    elif isinstance(content, str):
        yield escape("\n".join(map(printable, content.split("\n"))))
    elif content is not None:
        for part in content:
            yield from _sources(part)
