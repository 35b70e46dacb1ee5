"""All that reaches the terminal. Text is never markup here, and never carries a control character."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import json

from ...services.files.disk import printable, write_file
from ...services.problems import Problem

if TYPE_CHECKING:
    from rich.text import Text

WIDTH = 80
SHORT_ID = 12

_LOOKALIKES = "decklog-lookalikes"
_ASCII = dict(zip("─━═│┃║┌┐└┘├┤┬┴┼╭╮╰╯╲╱·•×…—–−→←↑↓▶►", "--=|||+++++++++++++\\/-*x~---><^v>>", strict=True))


def prepare_streams() -> None:
    """Where the terminal's encoding lacks a character, it gets one that looks alike, or a question mark."""
    codecs.register_error(_LOOKALIKES, _lookalikes)
    for stream, errors in ((sys.stdout, _LOOKALIKES), (sys.stderr, _LOOKALIKES), (sys.stdin, "replace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _lookalikes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_ASCII.get(letter, "?") for letter in error.object[error.start : error.end]), error.end


def abandon_stdout() -> None:
    """Python flushes standard output once more as it exits, and would fail again aloud."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def line(text: str = "") -> None:
    """As it is, however long: for what a user may copy."""
    sys.stdout.write(printable(text) + "\n")


def lines(texts: Iterable[str]) -> None:
    for text in texts:
        line(text)


def wrapped(text: str, lead: str = "") -> list[str]:
    """Lines that fit the width. The first starts with `lead`, and the others are indented as far."""
    text = printable(text)
    room = max(WIDTH - _cells(lead), 2)
    if _cells(text) <= room:
        return [lead + text]
    parts = [""]
    for gap, word in re.findall("( *)([^ ]+)", text):
        if _cells(parts[-1] + gap + word) <= room:
            parts[-1] += gap + word
            continue
        if not parts[-1]:
            parts.pop()
        parts += _chopped(word, room)
    return [lead + parts[0], *(" " * _cells(lead) + part for part in parts[1:])]


def _cells(text: str) -> int:
    """How wide a terminal draws it: 李 takes two cells, and a combining accent none."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _chopped(text: str, room: int) -> list[str]:
    if _cells(text) <= room:
        return [text]
    from rich.cells import chop_cells

    return chop_cells(text, room)


def say(text: str, lead: str = "") -> None:
    lines(wrapped(text, lead))


def heading(text: str) -> None:
    from rich.text import Text

    drawing([Text(part, "bold") for part in wrapped(text)])


def drawing(parts: Iterable["Text"]) -> None:
    """In colour on a terminal, and plain anywhere else."""
    if not sys.stdout.isatty():
        lines(part.plain for part in parts)
        return
    from rich.console import Console

    Console(soft_wrap=True).print(*parts, sep="\n")


def columns(rows: Sequence[Sequence[str]], *, whole: bool = False) -> None:
    """Rows of cells, aligned. A line that would be too long is cut, unless it is wanted `whole`."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(_cells, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        text = "  ".join(cell + " " * (width - _cells(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        line(text if whole else cut(text, WIDTH))


def cut(text: str, room: int) -> str:
    return text if _cells(text) <= room else _chopped(text, room - 1)[0] + "…"


def emit(value: object) -> None:
    """One line of JSON Lines, in UTF-8 whatever the terminal's encoding."""
    raw(json.encode(value) + b"\n")


def raw(data: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def save(file: Path | None, data: bytes, mode: int = 0o666) -> None:
    """No file, or `-`, is standard output."""
    if file is None or str(file) == "-":
        raw(data)
        return
    try:
        write_file(file, data, mode)
    except OSError as error:
        raise Problem("bad-request", f"{file} cannot be written: {(error.strerror or str(error)).lower()}.") from None


def note(signed: str) -> None:
    """Byte for byte into a file or a pipe, so that its signature still holds there."""
    if sys.stdout.isatty():
        lines(signed.removesuffix("\n").split("\n"))
    else:
        raw(signed.encode())


def evidence(notes: Iterable[str]) -> None:
    for signed in notes:
        line()
        note(signed)


def complain(message: str) -> None:
    """One line on standard error, after whatever was printed before it."""
    try:
        sys.stdout.flush()
    except OSError:
        abandon_stdout()
    print(f"decklog: {printable(message)}", file=sys.stderr, flush=True)


def clear_screen() -> None:
    """Its scrollback too, which could hold somebody's cards."""
    sys.stdout.write("\x1b[H\x1b[2J\x1b[3J")


def short(game_id: str) -> str:
    """Enough of an id to name the game in a command."""
    return game_id[:SHORT_ID]


def numbers(values: Iterable[int]) -> str:
    return ", ".join(map(str, values))


def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}"


def instant(milliseconds: int) -> str:
    """In this machine's time zone. A record may name any time, also one past the calendar's end."""
    try:
        return datetime.fromtimestamp(milliseconds / 1000, UTC).astimezone().isoformat(" ", "milliseconds")
    except (OverflowError, OSError, ValueError):
        return f"{milliseconds} ms after 1970"
