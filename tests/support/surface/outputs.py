"""The keys that `--json` prints, each with the types of its values, and the columns that `--csv` prints."""

import csv
import json
from collections import defaultdict

from support.surface.schemas import json_type

# The keys of an object at these paths are data. In `db copy`, those of `rows` are the store's private tables.
_KEYED_BY_DATA = {".rows"}


def describe(printed):
    """Takes what each command line of the scenario printed."""
    return {line: _columns(text) if "--csv" in line.split() else _keys(text) for line, text in printed.items()}


def _columns(text):
    return next(csv.reader(text.removeprefix("\ufeff").splitlines()), [])


def _keys(text):
    """Returns the types under each path, as in `seats[].name`. A key that only some objects have is also `absent`."""
    types, objects = defaultdict(set), defaultdict(list)

    def visit(value, path):
        types[path].add(json_type(value).replace("integer", "number"))
        if isinstance(value, list):
            for item in value:
                visit(item, f"{path}[]")
        elif isinstance(value, dict) and path in _KEYED_BY_DATA:
            for item in value.values():
                visit(item, f"{path}.*")
        elif isinstance(value, dict):
            # Each kind of event has keys of its own.
            owner = f"{path}({value['type']})" if path.endswith("events[]") else path
            objects[owner].append(value)
            for key, item in value.items():
                visit(item, f"{owner}.{key}")

    for line in text.splitlines():
        visit(json.loads(line), "")
    for owner, seen in objects.items():
        for key in {key for each in seen for key in each}:
            if not all(key in each for each in seen):
                types[f"{owner}.{key}"].add("absent")
    return {path.removeprefix("."): " or ".join(sorted(found)) for path, found in types.items() if path}


def breaks(old, new):
    for line, before in old.items():
        if line not in new:
            yield f"`{line}` is no longer run."
        elif isinstance(before, list):
            if new[line][: len(before)] != before:
                yield f"`{line}` has the columns {new[line]}, which do not start with {before}."
        else:
            yield from _key_breaks(before, new[line], line)


def _key_breaks(old, new, line):
    for key, types in old.items():
        if key in new and not {*new[key].split(" or ")} <= {*types.split(" or ")}:
            yield f"`{line}` prints {key} as {new[key]}, not as {types}."
        # A list of plain values, such as warnings, may become empty.
        elif key not in new and not key.endswith("[]"):
            yield f"`{line}` no longer prints {key}."
