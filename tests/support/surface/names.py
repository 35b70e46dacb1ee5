"""The error codes, the metrics, the analytics' names, the games with their options, and the tournaments' defaults."""

import json

from prometheus_client.parser import text_string_to_metric_families

from decklog.services.problems import STATUS
from support.cli import Decklog
from support.server import ok
from support.surface.schemas import Sent

_FORMATS = ("swiss", "round-robin", "knockout", "duplicate")


def describe(server, folder):
    decklog, games = Decklog(folder / "names"), ok(server.http.get("/v1/kinds"))
    columns = decklog("sql", "--tables", "--json").lines
    return {
        "error": dict(STATUS),
        "metric": _metrics(server),
        "statistic": {each["name"]: {} for each in decklog("stats", "--list", "--json").lines},
        "column": {f"{each['table']}.{each['column']}": each["type"] for each in columns},
        "game": {game["id"]: {"seats": game["seats"], "sides": game["sides"]} for game in games},
        "options": {game["id"]: _options(game["options"]) for game in games},
        "plan": {f"{game['id']} {name}": _plan(decklog, game["id"], name) for game in games for name in _FORMATS},
    }


def _metrics(server):
    """The series that end in `_created` are the library's own, and are absent with several workers."""
    return {
        family.name: {"type": family.type, "labels": {name: {} for each in family.samples for name in each.labels}}
        for family in text_string_to_metric_families(server.http.get("/metrics").text)
        if family.name.startswith("decklog_") and not family.name.endswith("_created")
    }


def _options(options):
    """Returns a game's options as the JSON Schema of an object."""
    fields = {}
    for each in options:
        number = {"type": "integer", "minimum": each["least"], "maximum": each["most"]}
        fields[each["name"]] = ({"enum": sorted(each["values"])} if each["values"] else number) | {
            "default": each["default"]
        }
    return {"type": "object", "properties": fields}


def _plan(decklog, game, name):
    return decklog("tournament", "new", game, f"{game} {name}", "--format", name, "--json").line["plan"]


def breaks(old, new):
    for section, before in old.items():
        if section != "options":
            yield from _changes(before, new[section], section)
    for game, before in old["options"].items():
        if game in new["options"]:
            yield from Sent().breaks(before, new["options"][game], f"option {game}")


def _changes(old, new, place):
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            yield from _changes(value, new[name], f"{place} {name}") if name in new else [f"{place} {name} is gone."]
    elif old != new:
        yield f"{place} is {json.dumps(new)}, not {json.dumps(old)}."
