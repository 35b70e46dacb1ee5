"""Finds users' files in folders and zip files, reads them within size limits, and writes them atomically."""

import os
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from io import BufferedReader, BytesIO, FileIO
from pathlib import Path
from secrets import token_hex
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ...domain.rules.refusal import InputError
from ...domain.rules.words import abridged

LARGEST_FILE = 32 * 2**20
MOST_MEMBERS = 500_000
MOST_GROWTH = 100
ZIP_ERRORS = (BadZipFile, zlib.error, struct.error, EOFError, OverflowError, RuntimeError, ValueError)

_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_ENCRYPTED = 1
_IN_MEGABYTES = f"{LARGEST_FILE // 2**20} MB"


class Unreadable(InputError):
    """The file could not be read at all, so nothing is known about its content."""


class Source(NamedTuple):
    """A file, or a member of a zip file. `read` raises an `InputError`."""

    name: str
    read: Callable[[], bytes]


def read_file(path: Path) -> bytes:
    return _read(partial(path.open, "rb"))


def read_stream(stream: IO[bytes]) -> bytes:
    return _read(partial(nullcontext, stream))


def is_zip(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return starts_as_zip(file.read(4))
    except OSError:
        return False


def starts_as_zip(data: bytes) -> bool:
    return data.startswith(_ZIP_STARTS)


def sources(paths: Iterable[Path]) -> Iterator[Source]:
    """Yields every file in or under the paths, in order of name. Read each before asking for the next."""
    for path in paths:
        if path.is_dir():
            yield from _folder(path)
        elif is_zip(path):
            with archive(path) as members:
                yield from (member for member in members if not _is_index_page(member.name))
        elif not path.exists() and (packed := next(filter(is_zip, path.parents), None)):
            yield from _member(packed, path)
        else:
            yield Source(printable(str(path)), partial(read_file, path))


@contextmanager
def archive(path: Path) -> Iterator[list[Source]]:
    """Yields a zip file's members, readable inside the block.

    A refused zip file gives one source whose `read` fails.
    """
    name = printable(str(path))
    with ExitStack() as stack:
        try:
            with _as_input_errors():
                opened = stack.enter_context(open_zip(path))
        except InputError as error:
            yield [Source(name, partial(_fail, error))]
            return
        yield _members(name, opened)


@contextmanager
def members_of(path: Path) -> Iterator[list[Source]]:
    """Yields what `archive` does, for a zip file or for the folder into which one was unpacked."""
    if path.is_dir():
        inside = ((Path(os.path.relpath(name, path)).as_posix(), read) for name, read in _folder(path))
        yield [Source(printable(f"{path}/{name}"), read) for name, read in inside]
    else:
        with archive(path) as members:
            yield members


@contextmanager
def open_zip(path: Path) -> Iterator[ZipFile]:
    """Opens a zip file, or raises an `InputError` if it exceeds a limit.

    No member is unpacked beyond its declared size.
    """
    with _LimitedReader(FileIO(path)) as file, ZipFile(file) as opened:
        largest = max(LARGEST_FILE, MOST_GROWTH * path.stat().st_size)
        _check_members(opened.infolist(), largest, f"{MOST_GROWTH} times its size")
        yield opened


def unpacked(data: bytes, largest: int) -> list[bytes]:
    """Returns the members of a zip file that is in memory. Together they may have `largest` bytes."""
    with _in_memory(data, largest) as opened:
        return [_read(partial(opened.open, member)) for member in opened.infolist()]


@contextmanager
def sources_in_zip(name: str, data: bytes, largest: int) -> Iterator[list[Source]]:
    """Yields what `sources` would for a zip file that is in memory. Its members may have `largest` bytes together."""
    with _in_memory(data, largest) as opened:
        yield [member for member in _members(name, opened) if not _is_index_page(member.name)]


def read_member(opened: ZipFile, member: ZipInfo | str) -> bytes:
    data = _read(partial(opened.open, member))
    if starts_as_zip(data):
        raise InputError("A zip file inside a zip file is not opened. Unpack the outer one first.")
    return data


def printable(text: str) -> str:
    """Replaces unprintable characters, so that the text is safe in a terminal and in JSON."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """Yields a temporary file to fill, which atomically replaces `path` once it is complete and synced to disk."""
    draft = path.with_name(f".{path.name}.{token_hex(4)}")
    draft.touch(mode, exist_ok=False)
    try:
        yield draft
        sync_file(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_file(path: Path, data: bytes, mode: int = 0o666) -> None:
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # A device or a pipe must not be replaced.
        return
    with replacing(path.resolve(), mode) as draft:
        draft.write_bytes(data)


def sync_file(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Makes the names in a folder survive a power cut. Windows cannot open a folder, and has no such call."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def zipped(members: Iterable[tuple[str, bytes]]) -> bytes:
    """Builds a zip file from names and contents. No member has a date, so the bytes are always the same."""
    packed = BytesIO()
    with ZipFile(packed, "w") as opened:
        for name, content in members:
            member = ZipInfo(name)
            member.compress_type, member.external_attr = ZIP_DEFLATED, 0o644 << 16
            opened.writestr(member, content)
    return packed.getvalue()


class _LimitedReader(BufferedReader):
    """Limits the size of one read. `zipfile` reads a zip's whole directory at once, without checking its length."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > LARGEST_FILE + 1:
            raise InputError(f"The zip file's list of files is too long: the limit is {_IN_MEGABYTES}.")
        return super().read(size)


@contextmanager
def _in_memory(data: bytes, largest: int) -> Iterator[ZipFile]:
    with _as_input_errors(), ZipFile(BytesIO(data)) as opened:
        _check_members(opened.infolist(), largest, f"{largest // 2**20} MB")
        yield opened


def _members(name: str, opened: ZipFile) -> list[Source]:
    return [
        Source(f"{name}/{printable(member.filename)}", partial(read_member, opened, member))
        for member in opened.infolist()
        if not member.filename.endswith("/") and not any(map(_is_system_file, member.filename.split("/")))
    ]


def _check_members(members: list[ZipInfo], largest: int, limit: str) -> None:
    if len(members) > MOST_MEMBERS:
        raise InputError(f"The zip file holds too many files: the limit is {MOST_MEMBERS:,}.")
    if sum(member.file_size for member in members) > largest:
        raise InputError(f"The zip file unpacks to too much: the limit is {limit}.")
    # `zipfile` unpacks bzip2 and LZMA without any bound, whatever size is asked for.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise InputError("The zip file is packed by another method than Deflate. Unpack it first.")
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise InputError("The zip file has a password. Unpack it first.")


def _folder(path: Path) -> Iterator[Source]:
    try:
        names = sorted(name for name in os.listdir(path) if not _is_system_file(name))  # noqa: PTH208 (paths are large)
    except OSError as error:
        yield Source(printable(str(path)), partial(_fail, _unreadable(error)))
        return
    children = (path / name for name in names if not _is_index_page(name))
    # A link to a folder could form a cycle.
    yield from sources(child for child in children if child.is_file() or (child.is_dir() and not child.is_symlink()))


def _member(packed: Path, path: Path) -> Iterator[Source]:
    """Yields the zip member with the name that `archive` gave it, so that a name in a message can be opened."""
    name = printable(str(path))
    # A path drops `./`, and on Windows it writes `/` as a backslash. So names are compared part by part.
    wanted = type(path)(name).parts
    with archive(packed) as members:
        refused = printable(str(packed))
        found = [member for member in members if member.name == refused or type(path)(member.name).parts == wanted]
        yield from found or [Source(name, partial(_fail, Unreadable("The zip file holds no such file.")))]


def _is_system_file(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _is_index_page(name: str) -> bool:
    """Returns whether this is a website's list of its files, which is saved along with the logs that it links to."""
    return name.rpartition("/")[2].lower() in ("index.html", "index.htm")


def _read(opener: Callable[[], AbstractContextManager[IO[bytes]]]) -> bytes:
    with _as_input_errors(), opener() as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise InputError(f"The file is too large: the limit is {_IN_MEGABYTES}.")
    return data


@contextmanager
def _as_input_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _unreadable(error) from None
    except ZIP_ERRORS as error:
        raise InputError(f"The zip file is damaged: {abridged(error) or 'it ends too soon'}.") from None


def _unreadable(error: OSError) -> Unreadable:
    return Unreadable(f"The file cannot be read: {(error.strerror or str(error)).lower()}.")


def _fail(error: InputError) -> bytes:
    raise error
