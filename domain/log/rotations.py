"""Follows the notices in which a host replaces its key. They are claims: whoever stole a key can sign one too."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from .notes import BadNote, Verifier, note_text
from .statements import Rotated


def read_rotation(note: str) -> Rotated | None:
    """Returns None unless the note is a notice of a rotation that both of its keys have signed."""
    try:
        rotation = Rotated.parse(note_text(note))
        for key in (rotation.old, rotation.new):
            Verifier.parse(key).open(note)
    except BadNote:
        return None
    return rotation


class KeyHistory:
    """A host's `key`, and the rotations that lead to it, newest first. Any other notes are passed over."""

    def __init__(self, key: Verifier, notes: Iterable[str] = ()) -> None:
        self.key = key
        self.rotations: list[Rotated] = []
        self.notes: list[str] = []
        self.keys = [str(key)]
        by_new_key = {rotation.new: (rotation, note) for note in notes if (rotation := read_rotation(note))}
        while self.keys[-1] in by_new_key:
            rotation, note = by_new_key.pop(self.keys[-1])
            self.rotations.append(rotation)
            self.notes.append(note)
            self.keys.append(rotation.old)

    def open(self, note: str) -> str:
        """Returns the note's text if the key or an earlier one signed it, and raises `BadNote` otherwise."""
        for rotation in self.rotations:
            with suppress(BadNote):
                return Verifier.parse(rotation.old).open(note)
        return self.key.open(note)

    def tell(self) -> Sequence[str]:
        return [rotation.tell() for rotation in reversed(self.rotations)]
