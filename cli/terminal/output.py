"""Writes all of the commands' output. Text is never treated as markup, and control characters are removed."""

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
    """Makes the streams replace a character that their encoding lacks with a similar one, or a question mark."""
    codecs.register_error(_LOOKALIKES, _lookalikes)
    for stream, errors in ((sys.stdout, _LOOKALIKES), (sys.stderr, _LOOKALIKES), (sys.stdin, "replace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _lookalikes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_ASCII.get(letter, "?") for letter in error.object[error.start : error.end]), error.end


def abandon_stdout() -> None:
    """Sends standard output to the null device, or Python's last flush at exit would print another error."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def line(text: str = "") -> None:
    """Prints one line without wrapping it, so that a user can copy it."""
    sys.stdout.write(printable(text) + "\n")


def lines(texts: Iterable[str]) -> None:
    for text in texts:
        line(text)


def wrapped(text: str, lead: str = "") -> list[str]:
    """Wraps text to the width. The first line starts with `lead`, and the others are indented to match."""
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
    """Returns the text's width on a terminal: 李 takes two cells, and a combining accent none."""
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
    """Prints styled lines: in colour on a terminal, and plain anywhere else."""
    if not sys.stdout.isatty():
        lines(part.plain for part in parts)
        return
    from rich.console import Console

    Console(soft_wrap=True).print(*parts, sep="\n")


def columns(rows: Sequence[Sequence[str]], *, whole: bool = False) -> None:
    """Prints rows as aligned columns. A line that is too long is cut, unless `whole` is set."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(_cells, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        text = "  ".join(cell + " " * (width - _cells(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        line(text if whole else cut(text, WIDTH))


def cut(text: str, room: int) -> str:
    return text if _cells(text) <= room else _chopped(text, room - 1)[0] + "…"


def emit(value: object) -> None:
    """Prints one line of JSON Lines, in UTF-8 whatever the terminal's encoding."""
    raw(json.encode(value) + b"\n")


def raw(data: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def save(file: Path | None, data: bytes, mode: int = 0o666) -> None:
    """Writes the data to a file, or to standard output if `file` is None or `-`."""
    if file is None or str(file) == "-":
        raw(data)
        return
    try:
        write_file(file, data, mode)
    except OSError as error:
        raise Problem("bad-request", f"{file} cannot be written: {(error.strerror or str(error)).lower()}.") from None


def note(signed: str) -> None:
    """Prints a signed note. A file or a pipe gets its exact bytes, so that the signature stays valid."""
    if sys.stdout.isatty():
        lines(signed.removesuffix("\n").split("\n"))
    else:
        raw(signed.encode())


def evidence(notes: Iterable[str]) -> None:
    for signed in notes:
        line()
        note(signed)


def print_error(message: str) -> None:
    """Prints one line on standard error, after flushing standard output to keep the order."""
    try:
        sys.stdout.flush()
    except OSError:
        abandon_stdout()
    print(f"decklog: {printable(message)}", file=sys.stderr, flush=True)


def clear_screen() -> None:
    """Clears the screen and its scrollback, which could show another player's cards."""
    sys.stdout.write("\x1b[H\x1b[2J\x1b[3J")


def short(game_id: str) -> str:
    """Returns a prefix of an id that is long enough to use in a command."""
    return game_id[:SHORT_ID]


def numbers(values: Iterable[int]) -> str:
    return ", ".join(map(str, values))


def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}"


def instant(milliseconds: int) -> str:
    """Formats a time in the local zone. A record may hold any number, even one that is not a valid date."""
    try:
        return datetime.fromtimestamp(milliseconds / 1000, UTC).astimezone().isoformat(" ", "milliseconds")
    except (OverflowError, OSError, ValueError):
        return f"{milliseconds} ms after 1970"
