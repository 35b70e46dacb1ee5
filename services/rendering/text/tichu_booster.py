"""Renders Tichu Booster: the Tichu table, the display, each seat's boosters and those in force."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from ....domain.games.tichu_booster.boosters import BOOSTERS
from ....domain.games.tichu_booster.view import TichuBoosterView
from . import tichu
from .formatting import WIDTH, column, line, short_name

_LABEL = 14


def draw(view: TichuBoosterView, names: Sequence[str]) -> list[Text]:
    awaited = view.drafters[:1] if view.display_due else None
    lines = [*tichu.draw(view.tichu, names, awaited), Text(), Text(f"Boosters ({len(view.deck)} in the deck):")]
    lines += _row(Text("display"), ", ".join(view.display) or "empty")
    for seat, held in enumerate(view.held):
        if held:
            lines += _row(short_name(names[seat], _LABEL - 2), ", ".join(held))
    for boost in view.boosts:
        player = short_name(names[boost.seat], _LABEL - 2).plain
        lines += _row(Text("in force", "bold"), f"{boost.booster} ({player}): {BOOSTERS[boost.booster].effect}")
    if view.drafters:
        lines += _row(
            Text("to draft", "bold"), ", ".join(short_name(names[s], _LABEL - 2).plain for s in view.drafters)
        )
    return lines


def _row(label: Text, text: str) -> list[Text]:
    parts = Text(text).wrap(Console(), WIDTH - _LABEL - 1)  # by cells, as a name may have wide letters
    return [
        line("  ", column("" if index else label, _LABEL - 1), part.plain.rstrip()) for index, part in enumerate(parts)
    ]
