"""Stores a static site in a folder or a zip file. A manifest tells the site's files from all others in the folder."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from ...domain.log.canonical import digest
from ..problems import Problem
from .disk import read_file, write_file, zipped

Site = Mapping[str, bytes]
"""A site's files by their paths, which have `/` between folders."""

MANIFEST = ".decklog-site"
BUNDLE = "bundle.zip"

_ENTRY = re.compile(r"^([0-9a-f]{64})  ((?:[a-z0-9-]+/)*[a-z0-9-]+\.[a-z]+)\r?$", re.MULTILINE)

_Entry = tuple[str, str]
"""A file's hash and path."""


def zip_site(site: Site) -> bytes:
    return zipped([*site.items(), (MANIFEST, _manifest(_entries(site)))])


def bundle_of_site(path: Path) -> Path | None:
    """Returns the bundle of the site in this folder, if there is one. A copy of a site may lack the hidden manifest."""
    return path / BUNDLE if all(os.path.isfile(path / name) for name in (BUNDLE, "index.html")) else None  # noqa: PTH113


def write_site(folder: Path, site: Site) -> None:
    """Replaces the site in a folder. A file is replaced or deleted only if it is still as an earlier call wrote it."""
    if folder.is_file():
        raise Problem("bad-request", f"{folder} is a file. Give a folder for the site.")
    folder.mkdir(parents=True, exist_ok=True)
    folder = folder.resolve()
    manifest, new = folder / MANIFEST, _entries(site)
    old = set[_Entry](_ENTRY.findall(read_file(manifest).decode("latin-1")) if manifest.exists() else ())
    known = old | new
    for name in site:
        if _is_taken(folder / name) and _entry_of(folder, name) not in known:
            reason = "decklog did not write it, or it has been changed since"
            raise Problem("conflict", f"{folder / name} is in the way: {reason}. Move it, or give another folder.")
    # With both sites in the manifest, the next call can finish one that was interrupted.
    write_file(manifest, _manifest(known))
    for name, content in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_file(folder / name, content)
    for name in {name for _, name in old} - site.keys():
        if _entry_of(folder, name) in old:
            _delete(folder, name)
    write_file(manifest, _manifest(new))


def _entries(site: Site) -> set[_Entry]:
    return {(digest(content), name) for name, content in site.items()}


def _manifest(entries: Iterable[_Entry]) -> bytes:
    return "".join(f"{hashed}  {name}\n" for hashed, name in sorted(entries, key=lambda entry: entry[::-1])).encode()


def _is_taken(path: Path) -> bool:
    return path.exists() or path.resolve() != path


def _entry_of(folder: Path, name: str) -> _Entry | None:
    """Returns None for all but a plain file. What a link leads to is never the site's."""
    path = folder / name
    return (digest(path.read_bytes()), name) if path.is_file() and path.resolve() == path else None


def _delete(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with suppress(OSError):  # A folder that holds anything else stays.
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
