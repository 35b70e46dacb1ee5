"""Reads the Tichu logs of BrettspielWelt (`.tch`), one game or several joined in a file."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ....rules.game import AnyGame
from ....rules.refusal import InputError
from ....rules.transcript import Transcript
from .game import GameReader
from .lines import Line, LineKind, read_lines


def read_logs(game: AnyGame, text: str) -> Iterator[Transcript | InputError] | None:
    """Returns each game in the text or why it is refused, or None if the text is not a BrettspielWelt log."""
    if "Gr.Tichukarten" not in text:
        return None
    lines, cut_off = read_lines(text)
    if not any(line.kind is LineKind.FIRST_EIGHT for line in lines):
        return None
    return _games(game, _logs(lines), cut_off)


def _logs(lines: Sequence[Line]) -> list[list[list[Line]]]:
    """Groups the lines by log and by hand. An unknown line separates two logs if a hand starts after it."""
    logs: list[list[list[Line]]] = [[]]
    separators: set[str] = set()
    for line, following in zip_longest(lines, lines[1:]):
        parts = following.kind is LineKind.FIRST_EIGHT if following else line.text in separators
        if line.kind is None and parts:
            separators.add(line.text)
            logs.append([])
        elif line.kind is LineKind.FIRST_EIGHT or not logs[-1]:
            logs[-1].append([line])
        else:
            logs[-1][-1].append(line)
    return [log for log in logs if log]


def _games(game: AnyGame, logs: list[list[list[Line]]], cut_off: Line | None) -> Iterator[Transcript | InputError]:
    for log in logs:
        reader = GameReader(game)
        for hand, following in zip_longest(log, log[1:]):
            if reader.has_ended_before(hand):
                yield reader.error or reader.transcript
                reader = GameReader(game)
            reader.read(hand, following[0] if following else None)
        if cut_off and log is logs[-1]:
            reader.transcript.warn(cut_off.number, "The log breaks off inside this line, which is dropped.")
        yield reader.error or reader.transcript
