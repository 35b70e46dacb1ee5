"""Fills the templates. Every value is escaped, and a name that a template misspells is an error."""

from base64 import b64encode
from datetime import UTC, datetime, timedelta
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from ....domain.formats.grid import spelt
from ....domain.rules.words import counted, listed
from ....domain.tournaments.results import in_points
from ...files.disk import printable

if TYPE_CHECKING:
    from jinja2 import Environment

_FOLDER = Path(__file__).with_name("templates")
_EPOCH = datetime.fromtimestamp(0, UTC)
_LABELS = {"buchholz-cut1": "Buchholz cut 1", "sonneborn-berger": "Sonneborn-Berger", "direct": "Direct encounter"}


def fill(template: str, sheet: str, /, **values: object) -> str:
    """Makes a whole page. It holds its style sheet, and its Content-Security-Policy allows nothing else."""
    style, style_hash = _style(sheet)
    return _environment().get_template(template).render(values, style=style, style_hash=style_hash)


@cache
def _environment() -> "Environment":
    """Loads Jinja only when a page is made. A server does that in its workers, and so starts without it."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters.update(counted=counted, label=_label, listed=listed, points=_points, utc=_utc)
    return environment


@cache
def _style(sheet: str) -> tuple[str, str]:
    style = (_FOLDER / sheet).read_text(encoding="utf-8")
    return style, b64encode(sha256(style.encode()).digest()).decode()


def _shown(value: object) -> object:
    """Replaces control characters in text, which escaping leaves alone. None is shown as nothing."""
    if type(value) is str:  # The markup that a macro returns is a subclass.
        return "\n".join(map(printable, value.split("\n")))
    return "" if value is None else value


def _utc(milliseconds: int) -> datetime:
    """Converts a step's time. A record may hold any number, even one that is not a valid date."""
    try:
        return _EPOCH + timedelta(milliseconds=milliseconds)
    except OverflowError:
        return datetime.max


def _label(name: str) -> str:
    """Turns the name of a measure, such as `game-points`, into a heading."""
    return _LABELS.get(name) or name.replace("-", " ").capitalize()


def _points(points: float) -> str:
    return in_points(round(2 * points)) if 2 * points % 1 == 0 else spelt(points)
