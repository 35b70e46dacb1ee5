"""Renders any game's table: with the game's module in this package, or else as a plain listing of its view."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from textwrap import wrap
from typing import TYPE_CHECKING

from msgspec import json, to_builtins

from ....domain.table.table import Table
from ....domain.table.views import Viewer, view_of
from ...files.disk import printable

if TYPE_CHECKING:
    from rich.text import Text


def draw_table(table: Table, viewer: Viewer, names: Sequence[str]) -> list["Text"]:
    return draw_view(table.game.id, view_of(table, viewer), names)


def draw_view(kind: str, view: object, names: Sequence[str]) -> list["Text"]:
    module = f"{__package__}.{kind.replace('-', '_')}"
    if find_spec(module):
        return import_module(module).draw(view, [printable(name) for name in names])
    return [line for name, value in to_builtins(view).items() for line in _listed(name, value)]


def _listed(name: str, value: object) -> list["Text"]:
    from rich.text import Text

    from .formatting import WIDTH

    text = json.format(json.encode(value), indent=0).decode().replace('"', "")
    return [Text(part) for part in wrap(printable(f"{name}: {text}"), WIDTH, subsequent_indent=" " * (len(name) + 2))]
