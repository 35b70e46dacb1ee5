"""Decodes a text file and splits it into lines, whichever encoding and line ends an editor used."""

import codecs
import re
from contextlib import suppress

from ..rules.limits import LONGEST_LINE, check_line_count, check_line_lengths
from ..rules.refusal import InputError

# UTF-32 comes first: its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32-LE"),
    (codecs.BOM_UTF32_BE, "UTF-32-BE"),
    (codecs.BOM_UTF16_LE, "UTF-16-LE"),
    (codecs.BOM_UTF16_BE, "UTF-16-BE"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_SAMPLE_SIZE = 4096
_MOST_CONTROLS = 0.05
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_DOS_END_OF_FILE = "\x1a"


def decode_text(data: bytes) -> str:
    """Reads UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252.

    A last character that was cut in two becomes U+FFFD. Empty or binary data, or too many lines, raise an `InputError`.
    """
    text = _decode(data).lstrip("\ufeff").removesuffix(_DOS_END_OF_FILE)
    if not text or text.isspace():
        raise InputError("The file is empty.")
    sample = text[:_SAMPLE_SIZE]
    if "\0" in text or len(_CONTROL.findall(sample)) > _MOST_CONTROLS * len(sample):
        raise InputError("The file holds binary data, not text.")
    check_line_count(_line_ends(text) + (not text.endswith(("\r", "\n"))))
    return text


def split_lines(text: str) -> list[str]:
    """Splits text into lines as an editor numbers them. `str.splitlines` would also split at form feeds."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    check_line_lengths(lines, LONGEST_LINE, "characters")
    return lines if lines[-1] else lines[:-1]


def _line_ends(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def _decode(data: bytes) -> str:
    encoding = _marked_encoding(data) or _unmarked_utf16(data[:_SAMPLE_SIZE])
    if encoding is None:
        return _decode_narrow(data)
    try:
        return _decode_to_cut(data, encoding)
    except UnicodeDecodeError as error:
        line = _line_ends(data[: error.start].decode(encoding)) + 1
        raise InputError(f"The file starts as {encoding} text, but holds bytes that are not.", line) from None


def _decode_narrow(data: bytes) -> str:
    # ASCII with one high byte at the end is far more often Windows-1252, as in "René", than truncated UTF-8.
    ends_in_only_accent = data[-1:] >= b"\xe0" and data[:-1].isascii()
    if not ends_in_only_accent:
        with suppress(UnicodeDecodeError):
            return _decode_to_cut(data, "UTF-8")
    return data.decode("windows-1252", errors="replace")


def _decode_to_cut(data: bytes, encoding: str) -> str:
    decoder = codecs.getincrementaldecoder(encoding)()
    text = decoder.decode(data)
    unfinished, _ = decoder.getstate()
    return f"{text}\ufffd" if unfinished else text


def _marked_encoding(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)


def _unmarked_utf16(sample: bytes) -> str | None:
    """Detects UTF-16 without a BOM. In mostly ASCII text, most high bytes are zero and few low bytes are."""
    half = len(sample) // 2 / 2
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if odd > half > even:
        return "UTF-16-LE"
    return "UTF-16-BE" if even > half > odd else None
