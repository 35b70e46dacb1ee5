"""Writes the pages in docs/reference from the code. Run it with `make docs`."""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from decklog.domain.analytics.schema import all_tables
from support.server import Server, ok
from support.surface import snapshots
from support.surface.commands import all_commands, describe_parameter

FOLDER = Path(__file__).with_name("reference")
NOTICE = "<!-- `make docs` writes this page from the code. Do not edit it. -->"

Json = dict[str, Any]

# The data decides which keys these commands print.
_KEYED_BY_DATA = {"decklog sql", "decklog tournament crosstable"}


def pages(openapi: Json) -> dict[Path, str]:
    """Returns the text of each page, given a server's OpenAPI document."""
    blocks = {"commands": _commands(), "routes": _routes(openapi), "columns": _columns()}
    return {FOLDER / f"{name}.md": "\n\n".join([NOTICE, *filter(None, each)]) + "\n" for name, each in blocks.items()}


def _commands() -> Iterator[str]:
    commands = all_commands()
    del commands["decklog"]
    printed = snapshots.read("outputs") | snapshots.read("outputs-postgresql")
    yield "# Commands"
    yield "This is the `--help` of every command. [The command line](../cli.md) has what they have in common."
    yield _contents(name for name in commands if name.count(" ") == 1)
    for name, command in commands.items():
        yield f"{'#' * len(name.split())} {name}"
        yield inspect.cleandoc(command.help)
        parameters = sorted(command.params, key=lambda each: each.param_type_name != "argument")
        yield _table(["Takes", "Meaning"], ([f"`{_spelling(each)}`", _meaning(each)] for each in parameters))
        if name not in _KEYED_BY_DATA and any("--json" in each.opts for each in parameters):
            yield f"The keys of `--json` include {_code(_json_keys(name, printed))}."


def _spelling(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        name = (parameter.metavar or parameter.name.upper()).strip("[].") + ("…" if parameter.nargs == -1 else "")
        return name if parameter.required else f"[{name}]"
    flags = ", ".join(sorted([*parameter.opts, *parameter.secondary_opts], key=len))
    return flags if parameter.is_flag else f"{flags} {parameter.metavar or flags.rpartition('--')[2].upper()}"


def _meaning(parameter: Any) -> str:
    facts = describe_parameter(parameter)
    sentences = [re.sub(r"\[default: (.*)\]", r"The default is `\1`.", parameter.help or "")]
    if choices := facts.get("value", {}).get("enum"):
        sentences.append(f"One of {_code(choices)}.")
    if parameter.param_type_name == "option" and parameter.required:
        sentences.append("It is required.")
    elif facts["takes"] and facts.get("default") not in (None, "", []):
        sentences.append(f"The default is `{facts['default']}`.")
    return " ".join(sentences)


def _json_keys(name: str, printed: Json) -> list[str]:
    """Returns the outer keys that a command printed when the surface was recorded."""
    runs = [keys for line, keys in printed.items() if f"decklog {line}".startswith(f"{name} ") and "--json" in line]
    return sorted({re.split(r"[.\[]", key)[0] for keys in runs for key in keys})


def _routes(openapi: Json) -> Iterator[str]:
    families: dict[str, list[tuple[str, Json]]] = defaultdict(list)
    for path, operations in openapi["paths"].items():
        family = "/".join(path.split("/")[:3]) if path.startswith("/v1/") else "Monitoring"
        families[family] += [(f"{method.upper()} {path}", each) for method, each in operations.items()]
    yield "# Routes"
    yield (
        "This is the OpenAPI document of `/schema`, without each game's views and events, and without the limits.\n"
        "[HTTP API](../api.md) has what the routes have in common. A `?` marks what may be left out."
    )
    yield _contents([*sorted(families), "Types"])
    for family in sorted(families):
        yield f"## {family}"
        for route, operation in families[family]:
            yield from (f"### {route}", operation.get("description", ""), "\n".join(_exchange(operation)))
    yield "## Types"
    for name, schema in sorted(openapi["components"]["schemas"].items()):
        if not _belongs_to_a_log(name):
            fields = schema.get("properties", {}).items()
            yield from (f"### {name}", schema.get("description", ""))
            yield "\n".join(f"- {_field(key, each, key in schema.get('required', ()))}" for key, each in fields)


def _exchange(operation: Json) -> Iterator[str]:
    """Yields a line for each part of the request, and for the answer."""
    parameters = operation.get("parameters", ())
    for each in parameters:
        if each["in"] == "query" or (each["in"] == "path" and "enum" in each["schema"]):
            field = _field(each["name"], each["schema"], each["required"])
            yield f"- {each['in'].capitalize()} {field.replace(' or null', '', 1)}"
    if headers := [each["name"] for each in parameters if each["in"] == "header"]:
        yield f"- Headers: {_code(headers)}"
    if body := operation.get("requestBody"):
        yield f"- Body{'' if body['required'] else '?'}: {_content(body)}"
    status = min(operation["responses"])
    yield f"- Answer {status}: {_content(operation['responses'][status])}"


def _content(message: Json) -> str:
    kinds = message.get("content", {}).items()
    named = (_type(each["schema"]) if kind == "application/json" else f"`{kind}`" for kind, each in kinds)
    return " or ".join(named) or "nothing"


def _field(name: str, schema: Json, required: bool) -> str:
    default = schema.get("default")
    text = f"`{name}`{'' if required else '?'}: {_type(schema)}"
    text += f", by default `{'true' if default is True else default}`" if default else ""
    return f"{text}. {schema['description']}" if "description" in schema else text


def _type(schema: Json) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return "object" if _belongs_to_a_log(name) else _link(name)
    if alternatives := schema.get("oneOf") or schema.get("anyOf"):
        return " or ".join(dict.fromkeys(map(_type, alternatives)))
    if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return " or ".join("null" if each is None else f"`{each}`" for each in values)
    if "prefixItems" in schema:
        return f"({', '.join(map(_type, schema['prefixItems']))})"
    if schema.get("items"):
        item = _type(schema["items"])
        return f"list of ({item})" if " or " in item else f"list of {item}"
    kind = schema.get("type", "anything")
    return kind if isinstance(kind, str) else " or ".join(kind)


def _belongs_to_a_log(schema_name: str) -> bool:
    """Views and events have a prefix, as in `tichu.Dealt`."""
    return "." in schema_name


def _columns() -> Iterator[str]:
    yield "# Columns"
    yield "The tables of [`decklog sql`, `export --parquet` and `extract`](../analytics.md)."
    yield _contents(table.name for table in all_tables())
    for table in all_tables():
        rows = ([f"`{each.name}`", f"`{each.type}`", each.description] for each in table.columns)
        yield from (f"## {table.name}", table.description, _table(["Column", "Type", "Holds"], rows))


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    """Returns a table in Markdown, or nothing if it has no rows."""
    lines = [f"| {' | '.join(map(_cell, row))} |" for row in rows]
    return "\n".join([f"| {' | '.join(header)} |", "|---" * len(header) + "|", *lines]) if lines else ""


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")


def _contents(headings: Iterable[str]) -> str:
    return " · ".join(map(_link, headings))


def _link(heading: str) -> str:
    anchor = re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
    return f"[{heading.removeprefix('decklog ')}](#{anchor})"


def _code(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def main() -> None:
    with TemporaryDirectory() as folder, Server(Path(folder, "home")) as server:
        openapi = ok(server.http.get("/schema"))
    FOLDER.mkdir(exist_ok=True)
    for file, text in pages(openapi).items():
        file.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
