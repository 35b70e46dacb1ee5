"""Reads, compares and writes the snapshots of the surface, which are one JSON file for each part."""

import json
from pathlib import Path

from support.surface import commands, events, names, openapi, outputs, python, scenario

FOLDER = Path(__file__).parents[2] / "release" / "surface"
BREAKS = {
    "openapi": openapi.breaks,
    "commands": commands.breaks,
    "python": python.breaks,
    "events": events.breaks,
    "names": names.breaks,
    "outputs": outputs.breaks,
    "outputs-postgresql": outputs.breaks,
}
_WIDTH = 120


class BreakingChange(Exception):
    """Its arguments are the sentences that say what would break."""


def describe(part, folder, get_server, get_postgres):
    """Describes a part as it is now. The two functions are called only if the part needs that service."""
    match part:
        case "openapi":
            return openapi.describe(get_server())
        case "commands":
            return commands.describe(commands.all_commands())
        case "python":
            return python.describe(python.public_classes())
        case "events":
            return events.describe(events.event_classes())
        case "names":
            return names.describe(get_server(), folder)
        case "outputs":
            return outputs.describe(scenario.run_all(folder))
        case "outputs-postgresql":
            with get_postgres().database() as url:
                return outputs.describe(scenario.run_copy(folder, url))


def read(part, folder=FOLDER):
    return json.loads((folder / f"{part}.json").read_bytes())


def write(part, described, folder=FOLDER):
    (folder / f"{part}.json").write_text(_formatted(described) + "\n", "utf-8", newline="\n")


def _formatted(node, indent="", label=""):
    """Puts a value on one line wherever it fits, which keeps the files short and their diffs readable."""
    flat = json.dumps(node, sort_keys=True, ensure_ascii=False)
    if not isinstance(node, dict | list) or len(indent + label + flat) < _WIDTH:
        return indent + label + flat
    if isinstance(node, list):
        brackets, lines = "[]", [_formatted(item, indent + " ") for item in node]
    else:
        brackets, lines = "{}", [_formatted(node[key], indent + " ", f"{json.dumps(key)}: ") for key in sorted(node)]
    return f"{indent}{label}{brackets[0]}\n" + ",\n".join(lines) + f"\n{indent}{brackets[1]}"


def breaks(part, old, new):
    return sorted(set(BREAKS[part](old, new)))


def update(parts, folder=FOLDER):
    """Writes the snapshots of all the described parts or, if a change to any of them breaks a client, of none."""
    if broken := [each for part, new in parts.items() for each in breaks(part, read(part, folder), new)]:
        raise BreakingChange(*broken)
    for part, new in parts.items():
        write(part, new, folder)


def unrecorded(old, new, new_games=()):
    """Returns the places at which a part differs from its snapshot, without what the `new_games` bring with them."""
    brought = (*new_games, "statistic ", "column ", "stats ") if new_games else ()
    return [place for place in _differences(old, new, "") if not any(word in place for word in brought)]


def _differences(old, new, place):
    if isinstance(old, dict) and isinstance(new, dict):
        for key in sorted({*old, *new}):
            yield from _differences(old.get(key, ...), new.get(key, ...), f"{place} {key}".lstrip())
    elif isinstance(old, list) and isinstance(new, list) and old != new:
        changed = [item for item in [*old, *new] if item not in old or item not in new]
        yield from [f"{place} {json.dumps(item)}" for item in changed] or [place]
    elif old != new:
        yield place
