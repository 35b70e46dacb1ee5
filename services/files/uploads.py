"""Unpacks a zip file that a player has sent to a server, within tighter limits than a file on the disk has."""

from ...domain.rules.refusal import InputError
from .disk import Source, sources_in_zip

LARGEST_UPLOAD = 4 * 2**20
LARGEST_UNPACKED = 16 * 2**20
MOST_FILES = 200


def uploaded_files(name: str, data: bytes) -> list[tuple[str, bytes | InputError]]:
    """Returns each file's name, with its content or why it is refused. A refused zip file gives one entry."""
    try:
        with sources_in_zip(name, data, LARGEST_UNPACKED) as sources:
            if not sources:
                raise InputError("The zip file is empty.")
            if len(sources) > MOST_FILES:
                raise InputError(f"The zip file holds too many files: the limit is {MOST_FILES}.")
            return [(source.name, _content(source)) for source in sources]
    except InputError as error:
        return [(name, error)]


def _content(source: Source) -> bytes | InputError:
    try:
        content = source.read()
    except InputError as error:
        return error
    too_large = InputError(f"The file is too large: the limit is {LARGEST_UPLOAD // 2**20} MB.")
    return too_large if len(content) > LARGEST_UPLOAD else content
