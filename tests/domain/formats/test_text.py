import gzip

import pytest

from decklog.domain.formats.text import decode_text, split_lines
from decklog.domain.rules.refusal import InputError

TEXT = "game: shanghaien\nplayers: Zoë O’Neill, René\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "windows-1252"]
)
def test_the_encoding_makes_no_difference(encoding):
    assert decode_text(TEXT.encode(encoding)) == TEXT


def test_big_endian_utf16_may_have_a_mark():
    assert decode_text(f"\ufeff{TEXT}".encode("utf-16-be")) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_cut_inside_its_last_character_keeps_its_encoding(encoding):
    assert decode_text("Zoë and René".encode(encoding)[:-1]) == "Zoë and Ren\ufffd"


def test_a_last_and_only_accent_in_windows_1252_is_not_taken_for_a_cut():
    assert decode_text("Ann and René".encode("windows-1252")) == "Ann and René"
    assert decode_text("Ann and René".encode()[:-1]) == "Ann and Ren\ufffd"


@pytest.mark.parametrize("data", [b"", b" \r\n", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_an_empty_file_is_a_fault(data):
    with pytest.raises(InputError, match="empty"):
        decode_text(data)


@pytest.mark.parametrize("data", [bytes(100), bytes(range(1, 256)), gzip.compress(TEXT.encode(), mtime=0)])
def test_binary_data_is_a_fault(data):
    with pytest.raises(InputError, match="binary"):
        decode_text(data)


def test_bytes_that_break_a_marked_encoding_are_a_fault_at_their_line():
    with pytest.raises(InputError, match="line 2: The file starts as UTF-8"):
        decode_text(b"\xef\xbb\xbfone\n\xfftwo\n")


@pytest.mark.parametrize("text", ["a\n\nb", "a\n\nb\n", "a\r\n\r\nb\r\n", "a\r\rb\r", "a\r\n\nb\r"])
def test_any_line_end_parts_lines(text):
    assert split_lines(text) == ["a", "", "b"]


def test_nothing_else_parts_lines():
    assert split_lines("a\fb\x85c\u2028d") == ["a\fb\x85c\u2028d"]
