"""The public surface, which docs/compatibility.md names, against its snapshot in surface/.

`make surface` adds what is new to the snapshot. It never takes a line away: what was released is kept for good.
"""

import inspect
import json
from enum import EnumType
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, get_args, get_origin

import pytest
from msgspec import Struct
from prometheus_client.metrics import MetricWrapperBase as Metric
from typer.main import get_command

from decklog.cli.main import app
from decklog.domain.analytics.schema import all_tables
from decklog.domain.games.registry import all_games
from decklog.services import client
from decklog.services.analytics.catalogue import catalogue
from decklog.services.problems import STATUS
from decklog.services.server.live import metrics
from support.server import Server, ok

SNAPSHOTS = Path(__file__).with_name("surface")
PARTS = ["openapi", "commands", "python", "names"]
PROSE = {"description", "summary", "title", "examples"}


def openapi(server):
    document = ok(server.http.get("/schema"))
    yield from leaves(document["paths"])
    yield from leaves(document["components"]["schemas"])


def leaves(node, *path):
    """A line for each fact, so that one more parameter, field or choice changes no other line."""
    if isinstance(node, dict) and node:
        for key, value in node.items():
            if key not in PROSE or path[-1:] == ("properties",):
                yield from leaves(value, *path, key)
    elif isinstance(node, list) and node:
        for item in node:
            if path[-1] == "parameters":
                yield from leaves(
                    {key: item[key] for key in ("required", "schema")}, *path[:-1], item["in"], item["name"]
                )
            else:
                yield from leaves(item, *path)
    else:
        yield " ".join([*path, json.dumps(node).replace("#/components/schemas/", "")])


def commands(command=None, *path):
    command = command or get_command(app)
    name = " ".join(["decklog", *path])
    yield name
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for place, argument in enumerate(arguments, 1):
        yield f"{name} <{place}>"
        if argument.nargs == -1:
            yield f"{name} <{place}> repeats"
    for each in command.params:
        spellings = [f"<{arguments.index(each) + 1}>"] if each in arguments else [*each.opts, *each.secondary_opts]
        for spelling in spellings:
            takes = 0 if getattr(each, "is_flag", False) else abs(each.nargs)
            yield f"{name} {spelling} takes {takes}"
            yield from (f"{name} {spelling} may be {choice}" for choice in choices(each.type_descriptor.annotation))
            if not each.required:
                yield f"{name} {spelling} is optional"
            if each.multiple:
                yield f"{name} {spelling} repeats"
    for child in command.list_commands(None) if hasattr(command, "commands") else ():
        yield from commands(command.get_command(None, child), *path, child)


def choices(kind):
    if isinstance(kind, EnumType):
        return [member.value for member in kind]
    if get_origin(kind) is Literal:
        return get_args(kind)
    return [choice for inner in get_args(kind) for choice in choices(inner)]


def python():
    for name in client.__all__:
        kind = getattr(client, name)
        yield from (f"{name} is a {base.__name__}" for base in kind.__mro__ if base.__name__ in client.__all__)
        if issubclass(kind, Struct):
            yield from (f"{name}.{field}" for field in kind.__struct_fields__)
            continue
        for attribute, member in vars(kind).items():
            if attribute in ("__init__", "__enter__") or not attribute.startswith("_"):
                yield f"{name}.{attribute}"
                if inspect.isfunction(member):
                    yield from (f"{name}.{attribute} {each}" for each in parameters(member))


def parameters(function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if place:
            yield f"takes {each.name}" + ("" if each.kind == each.KEYWORD_ONLY else f" at {place}")
            if each.default is not each.empty:
                yield f"has {each.name}={each.default!r}"


def names():
    yield from (f"error {code} {status}" for code, status in STATUS.items())
    yield from (
        f"metric {each.name}" for held in vars(metrics).values() if isinstance(held, Metric) for each in held.describe()
    )
    yield from (f"statistic {name}" for name in catalogue())
    yield from (f"column {table.name}.{each.name} {each.type}" for table in all_tables() for each in table.columns)
    for game in all_games():
        yield f"game {game.id}"
        for option in game.options:
            yield f"option {game.id} {option.name} defaults to {option.default}"
            yield from (f"option {game.id} {option.name} may be {value}" for value in getattr(option, "values", ()))


def surface(part, server):
    return set({"openapi": partial(openapi, server), "commands": commands, "python": python, "names": names}[part]())


def snapshot(part):
    return set((SNAPSHOTS / f"{part}.txt").read_text("utf-8").splitlines())


@pytest.mark.parametrize("part", PARTS)
def test_nothing_that_was_promised_is_gone(server, part):
    promised = snapshot(part)
    assert len(promised) > 50
    assert sorted(promised - surface(part, server)) == []


@pytest.mark.parametrize(("part", "start"), [("openapi", "/"), ("commands", ""), ("python", ""), ("names", "error")])
def test_nothing_becomes_public_unawares(server, part, start):
    """But for what a new game brings with it."""
    added = sorted(line for line in surface(part, server) - snapshot(part) if line.startswith(start))
    assert added == [], "These will be kept for good. If that is meant, run `make surface`."


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Server(Path(folder, "home")) as running:
        for each in PARTS:
            lines = sorted(snapshot(each) | surface(each, running))
            (SNAPSHOTS / f"{each}.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")
