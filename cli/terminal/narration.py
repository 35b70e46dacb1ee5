"""Describes a game step by step, showing only what one viewer may know."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ...domain.rules.words import listed
from ...domain.table.game_log import GameLog
from ...domain.table.history import History
from ...domain.table.table import Table
from ...domain.table.views import Viewer, seen, told
from ...services.rendering.text.registry import draw_table
from . import output

if TYPE_CHECKING:
    from rich.text import Text

RECENT_STEPS = 5

_WITHOUT_RESULT = {
    "aborted": "The game was aborted",
    "cancelled": "The table was cancelled before its start",
    "expired": "The table expired, because it waited too long for its players",
}
_HOW_DECIDED = {
    "resigned": " by resignation",
    "time": " on time",
    "no-show": " by forfeit",
    "round-time": " at the round's end",
}


class Narration:
    """Gives the text and the table for any step. A chapter is a round or a hand; 0 is before the first deal."""

    def __init__(self, game_log: GameLog, viewer: Viewer) -> None:
        history = History(game_log.lines)
        self.game_log = game_log
        self.viewer: Viewer = viewer
        self.game = history.game
        self.tables = history.tables
        self.last = game_log.table.version
        self.chapters = [self.game.chapter(table.state) for table in self.tables]
        self._steps = history.steps
        self._matches: dict[tuple[Viewer, str], list[int]] = {}

    def title(self, n: int) -> str:
        names = self.game_log.names(n)
        sides = " against ".join(listed(names[seat] for seat in side) for side in self.game.sides)
        return f"{self.game.title} {output.short(self.game_log.table.id)}: {sides}"

    def viewpoint(self, n: int) -> str:
        if self.viewer == "all":
            return "every card shown"
        return f"as {'a spectator' if self.viewer is None else self.game_log.names(n)[self.viewer]} sees it"

    def chapter_title(self, n: int) -> str:
        name, number = self.game.chapter_name, self.chapters[n]
        return f"{name.capitalize()} {number}" if number else f"Before the first {name}"

    def position(self, n: int) -> str:
        return f"Step {n} of {self.last} · {self.chapter_title(n)} · {self.viewpoint(n)}"

    def chapter_starts(self) -> list[int]:
        return [n for n, chapter in enumerate(self.chapters) if n == 0 or chapter != self.chapters[n - 1]]

    def sentence(self, n: int) -> str:
        return told(seen(self._steps[n], self.viewer), self.game_log.names(n))

    def numbered(self, steps: Iterable[int]) -> list[str]:
        return [part for n in steps for part in numbered(n, self.sentence(n))]

    def recent(self, n: int) -> list[str]:
        return self.numbered(range(max(0, n + 1 - RECENT_STEPS), n + 1))

    def table(self, n: int) -> list["Text"]:
        return draw_table(self.tables[n], self.viewer, self.game_log.names(n))

    def find(self, word: str) -> list[int]:
        """Returns the steps that contain the word. The result is cached, since a search describes every step."""
        wanted = word.casefold()
        if (self.viewer, wanted) not in self._matches:
            found = [n for n in range(self.last + 1) if any(wanted in text.casefold() for text in self._visible(n))]
            self._matches[self.viewer, wanted] = found
        return self._matches[self.viewer, wanted]

    def _visible(self, n: int) -> list[str]:
        step = seen(self._steps[n], self.viewer)
        return [self.sentence(n), step.move or "", *(type(event).__name__ for event in step.events)]


def numbered(n: int, sentence: str) -> list[str]:
    return output.wrapped(sentence, f"{n:>5}  ")


def standing(table: Table, names: Sequence[str]) -> str:
    """Describes how a game ended, or its score so far."""
    if (outcome := table.outcome) is None:
        return f"Unfinished, at {output.numbers(table.scores)}."
    return result(outcome.cause, outcome.scores if table.started else (), [names[seat] for seat in outcome.winners])


def result(cause: str, scores: Sequence[int], winners: Sequence[str]) -> str:
    """Describes how a game ended. One that never started has no scores."""
    decision = f"Won by {listed(winners)}" if winners else "No winner"
    words = _WITHOUT_RESULT.get(cause) or decision + _HOW_DECIDED.get(cause, "")
    return f"{words}: {output.numbers(scores)}." if scores else f"{words}."
