"""Tries a change on a copy of the surface, as `make surface` would meet it."""

from copy import deepcopy

import pytest

from support.surface import snapshots


class Guard:
    """Holds a snapshot of one part in a folder of its own."""

    def __init__(self, part, described, folder):
        self._part, self._described, self._folder = part, described, folder
        snapshots.write(part, described, folder)

    def refuses(self, changed):
        """Checks that the change is refused and the snapshot left alone, and returns the reasons."""
        with pytest.raises(snapshots.BreakingChange) as refusal:
            snapshots.update({self._part: changed}, self._folder)
        assert snapshots.read(self._part, self._folder) == self._described
        return refusal.value.args

    def records(self, changed):
        """Checks that the change is noticed, and that it is written to the snapshot."""
        assert snapshots.unrecorded(self._described, changed)
        snapshots.update({self._part: changed}, self._folder)
        assert snapshots.read(self._part, self._folder) == changed
        self._described = changed


GONE = object()


def edited(document, edits):
    """Returns a copy with each value set at its path, or removed if it is `GONE`, or passed through if a function.

    The keys of a path are separated by spaces. A list's item is named by its index, or by its `name`.
    """
    document = deepcopy(document)
    for path, value in edits.items():
        *parents, last = path.split(" ")
        node = document
        for key in parents:
            node = node[_key(node, key)]
        last = _key(node, last)
        if value is GONE:
            del node[last]
        else:
            node[last] = value(node[last]) if callable(value) else value
    return document


def _key(node, key):
    if not isinstance(node, list):
        return key
    return int(key) if key.isdigit() else [item["name"] for item in node].index(key)


def plus(*items):
    return lambda old: [*old, *items]


def minus(*items):
    return lambda old: [item for item in old if item not in items]
