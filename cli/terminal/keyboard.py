"""Reads single keys, from a terminal or from a pipe."""

import os
import re
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_KEY = re.compile(r"\x1b\[[0-9;]*[A-Za-z~]|\x1bO[A-Z]|.", re.DOTALL)
_ANSI = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_ANSI_NUMBERED = {"1": "home", "7": "home", "4": "end", "8": "end", "5": "up", "6": "down"}
_WINDOWS = {"H": "up", "I": "up", "P": "down", "Q": "down", "M": "right", "K": "left", "G": "home", "O": "end"}
_NAMES = {
    **{f"\x1b{lead}{letter}": name for letter, name in _ANSI.items() for lead in "[O"},
    **{f"\x1b[{number}~": name for number, name in _ANSI_NUMBERED.items()},
    "\r": "enter",
    "\n": "enter",
    "\x7f": "backspace",
    "\b": "backspace",
    "\x1b": "escape",
    "\x04": "eof",
}


@contextmanager
def keys() -> Iterator[Iterator[str]]:
    """Yields each key as it is pressed, until the input ends. A key is a character, or a name such as "left"."""
    if not sys.stdin.isatty():
        yield _split(iter(lambda: sys.stdin.readline(4096), ""))
    elif sys.platform == "win32":
        yield _from_console()
    else:
        import termios
        import tty

        descriptor = sys.stdin.fileno()
        before = termios.tcgetattr(descriptor)
        try:
            tty.setcbreak(descriptor, termios.TCSANOW)
            yield _split(_from_terminal(descriptor))
        finally:
            termios.tcsetattr(descriptor, termios.TCSADRAIN, before)


def _split(chunks: Iterable[str]) -> Iterator[str]:
    return (_NAMES.get(found[0], found[0]) for chunk in chunks for found in _KEY.finditer(chunk))


def _from_terminal(descriptor: int) -> Iterator[str]:
    """Reads without buffering, so that an arrow key's sequence arrives whole and a lone Escape at once."""
    decoder = getincrementaldecoder(sys.stdin.encoding)("replace")
    while chunk := os.read(descriptor, 4096):
        yield decoder.decode(chunk)


def _from_console() -> Iterator[str]:
    from typer import getchar

    while True:
        key = getchar()
        yield _WINDOWS.get(key[1], key) if len(key) == 2 else _NAMES.get(key, key)
