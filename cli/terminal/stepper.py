"""The interactive viewer of `replay --step`, which moves through a game by key."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ...domain.rules.words import quoted
from ...domain.table.views import Viewer
from ...services.files.disk import printable
from . import keyboard, output
from .narration import Narration

_HINT = "←→ step  ↑↓ {chapter}  g go to  s seat  / find  ? help  q quit"
_HELP = (
    "→  n  space   the next step",
    "←  p          the step before",
    "↓  ]          the start of the next {chapter}",
    "↑  [          the start of this {chapter}, or of the one before",
    "Home  <       the first step",
    "End   >       the last step",
    "g             go to a step, by number",
    "r  h          go to a {chapter}, by number",
    "s             show it as the next seat sees it",
    "/             find a word",
    "f  F          the next match, and the one before",
    "q             quit",
)


def step_through(narration: Narration, start: int, *, face_up: bool, word: str | None) -> None:
    viewers: list[Viewer] = ["all", *range(narration.game.seats), None] if face_up else [None]
    with keyboard.keys() as keys, _screen() as live:
        _Stepper(narration, start, viewers, keys, word or "", live).run()


@contextmanager
def _screen() -> Iterator[bool]:
    """Switches a terminal to its alternate screen, and yields True.

    Elsewhere it yields False, and frames are appended.
    """
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        yield False
        return
    sys.stdout.write("\x1b[?1049h")
    try:
        yield True
    finally:
        sys.stdout.write("\x1b[?1049l")


class _Stepper:
    def __init__(
        self, narration: Narration, at: int, viewers: Sequence[Viewer], keys: Iterator[str], word: str, live: bool
    ) -> None:
        self._narration = narration
        self._at = at
        self._viewers = viewers
        self._keys = keys
        self._word = word
        self._live = live
        self._chapter = narration.game.chapter_name
        self._starts = narration.chapter_starts()
        self._notice = ""
        self._helping = False

    def run(self) -> None:
        if self._word:
            self._find(forwards=True)
        self._show()
        for key in self._keys:
            if key in ("q", "eof"):
                return
            self._notice, self._helping = "", False
            if self._handle_key(key) or self._live:
                self._show()

    def _handle_key(self, key: str) -> bool:
        """Acts on a key, and says whether it is a known one."""
        at, last = self._at, self._narration.last
        match key:
            case "right" | "n" | " ":
                self._at = min(at + 1, last)
            case "left" | "p":
                self._at = max(at - 1, 0)
            case "down" | "]":
                self._at = next((n for n in self._starts if n > at), last)
            case "up" | "[":
                self._at = max((n for n in self._starts if n < at), default=0)
            case "home" | "<":
                self._at = 0
            case "end" | ">":
                self._at = last
            case "g":
                self._jump("step", {n: n for n in range(last + 1)})
            case "r" | "h":
                self._jump(self._chapter, {self._narration.chapters[n]: n for n in self._starts})
            case "s":
                self._change_seat()
            case "/":
                self._word = self._ask("Find: ")
                self._find(forwards=True)
            case "f" | "F":
                self._find(forwards=key == "f")
            case "?":
                self._helping = True
            case _:
                return False
        return True

    def _jump(self, what: str, steps: dict[int, int]) -> None:
        answer = self._ask(f"Go to {what}: ")
        if answer.isdecimal() and int(answer) in steps:
            self._at = steps[int(answer)]
        elif answer:
            self._notice = f"There is no {what} {quoted(answer)}: the last is {max(steps)}."

    def _change_seat(self) -> None:
        if len(self._viewers) == 1:
            self._notice = "While the game runs, it is shown only as a spectator sees it."
        following = self._viewers.index(self._narration.viewer) + 1
        self._narration.viewer = self._viewers[following % len(self._viewers)]

    def _find(self, *, forwards: bool) -> None:
        if not self._word:
            return
        matches = self._narration.find(self._word)
        if not matches:
            self._notice = f"No step matches {quoted(self._word)}."
            return
        if forwards:
            self._at = next((n for n in matches if n > self._at), matches[0])
        else:
            self._at = max((n for n in matches if n < self._at), default=matches[-1])
        self._notice = f"Match {matches.index(self._at) + 1} of {len(matches)}. f goes to the next, F back."

    def _ask(self, prompt: str) -> str:
        answer = ""
        self._echo(prompt)
        for key in self._keys:
            if key == "enter":
                break
            if key in ("escape", "eof"):
                return ""
            if key == "backspace":
                answer = answer[:-1]
            elif len(key) == 1 and len(prompt + answer) < output.WIDTH - 1:
                answer += key
            self._echo(prompt + answer)
        return answer.strip()

    def _echo(self, text: str) -> None:
        if self._live:
            print(f"\r\x1b[K{printable(text)}", end="", flush=True)

    def _show(self) -> None:
        if self._live:
            sys.stdout.write("\x1b[H\x1b[2J")
        if self._helping:
            output.lines(text.format(chapter=self._chapter) for text in _HELP)
        else:
            self._show_step()
        if self._live:
            self._echo(self._notice or _HINT.format(chapter=self._chapter))
        else:
            output.lines([self._notice, ""] if self._notice else [""])
            sys.stdout.flush()

    def _show_step(self) -> None:
        narration, at = self._narration, self._at
        table, sentences = narration.table(at), narration.recent(at)
        if self._live:
            # In a short window, drop the earliest steps. The blank line, position and hint take three rows.
            room = shutil.get_terminal_size().lines - len(table) - 3
            sentences = sentences[-max(room, len(narration.numbered([at]))) :]
        output.drawing(table)
        output.lines(["", *sentences])
        output.heading(narration.position(at))
