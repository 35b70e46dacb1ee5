"""Draws any game's table: with the game's module in `drawing`, or else as a plain listing of its view."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from msgspec import json, to_builtins

from ..domain.table.sight import Viewer, view_of
from ..domain.table.table import Table
from ..services.files import printable
from . import output

if TYPE_CHECKING:
    from rich.text import Text


def draw_table(table: Table, viewer: Viewer, names: Sequence[str]) -> list["Text"]:
    return draw_view(table.game.id, view_of(table, viewer), names)


def draw_view(kind: str, view: object, names: Sequence[str]) -> list["Text"]:
    from rich.text import Text

    module = f"{__package__}.drawing.{kind.replace('-', '_')}"
    if find_spec(module):
        return import_module(module).draw(view, [printable(name) for name in names])
    fields = to_builtins(view).items()
    return [Text(part) for name, value in fields for part in output.wrapped(_spelt(value), f"{name}: ")]


def _spelt(value: object) -> str:
    return json.format(json.encode(value), indent=0).decode().replace('"', "")
