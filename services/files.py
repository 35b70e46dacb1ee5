"""Users' files: finding them in folders and zip files, reading them within limits, and writing them whole."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import IO, NamedTuple

from ..domain.rules.refusal import Fault

LARGEST_FILE = 32 * 2**20
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError, ValueError)


class Unreadable(Fault):
    """The file could not be examined at all, which is not the same as its being wrong."""


class Source(NamedTuple):
    """A file, or a member of a zip file. `read` raises a `Fault`."""

    name: str
    read: Callable[[], bytes]


def read_file(path: Path) -> bytes:
    return _read(partial(path.open, "rb"))


def is_zip(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
    except OSError:
        return False


def sources(paths: Iterable[Path]) -> Iterator[Source]:
    """Every file in or under the paths, in order of name. Read each before asking for the next."""
    for path in paths:
        if path.is_dir():
            yield from _folder(path)
        elif is_zip(path):
            with archive(path) as members:
                yield from members
        else:
            yield Source(printable(str(path)), partial(read_file, path))


@contextmanager
def archive(path: Path) -> Iterator[list[Source]]:
    """A zip file's members, which can be read while it is open. A damaged one is one source that fails."""
    name = printable(str(path))
    try:
        opened = zipfile.ZipFile(path)
    except (OSError, *ZIP_ERRORS) as error:
        yield [Source(name, partial(_fail, Fault(f"The zip file is damaged: {error}.")))]
        return
    with opened:
        yield [
            Source(f"{name}/{printable(member.filename)}", partial(_read, partial(opened.open, member)))
            for member in opened.infolist()
            if not member.filename.endswith("/") and not any(map(_is_litter, member.filename.split("/")))
        ]


def printable(text: str) -> str:
    """Text that is safe in a terminal and in JSON, whatever bytes a name was made of."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """A new file to fill, which takes the place of `path` only once it is whole and on the disk."""
    draft = path.with_name(f".{path.name}.{token_hex(4)}")
    draft.touch(mode, exist_ok=False)
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_file(path: Path, data: bytes, mode: int = 0o666) -> None:
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # A device or a pipe must not be replaced.
        return
    with replacing(path.resolve(), mode) as draft:
        draft.write_bytes(data)


def _folder(path: Path) -> Iterator[Source]:
    try:
        names = sorted(name for name in os.listdir(path) if not _is_litter(name))  # noqa: PTH208 (paths are large)
    except OSError as error:
        yield Source(printable(str(path)), partial(_fail, _unreadable(error)))
        return
    children = (path / name for name in names)
    # A link to a folder could lead in a circle.
    yield from sources(child for child in children if child.is_file() or (child.is_dir() and not child.is_symlink()))


def _is_litter(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _read(opener: Callable[[], IO[bytes]]) -> bytes:
    try:
        with opener() as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise _unreadable(error) from None
    except ZIP_ERRORS as error:
        raise Fault(f"The zip file is damaged: {error}.") from None
    if len(data) > LARGEST_FILE:
        raise Fault(f"The file is too large: the limit is {LARGEST_FILE // 2**20} MB.")
    return data


def _unreadable(error: OSError) -> Unreadable:
    return Unreadable(f"The file cannot be read: {(error.strerror or str(error)).lower()}.")


def _fail(fault: Fault) -> bytes:
    raise fault
