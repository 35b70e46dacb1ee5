"""The commands, with their arguments and options. An argument is named by its position, as in `<1>`."""

from datetime import datetime
from enum import EnumType
from pathlib import Path
from typing import Literal, get_args, get_origin

from msgspec import to_builtins
from typer.main import get_command

from decklog.cli.main import app
from support.surface.schemas import Sent, default_breaks

_TYPES = {str: "string", Path: "string", datetime: "string", int: "integer", float: "number", bool: "boolean"}
_USUAL_CHECKS = {"exists": False, "file_okay": True, "dir_okay": True, "writable": False, "formats": None}


def all_commands():
    """Returns each command by its name. They are built anew, so a test may change them."""
    return dict(_walk(get_command(app), "decklog"))


def _walk(command, name):
    yield name, command
    for child in command.list_commands(None) if hasattr(command, "commands") else ():
        yield from _walk(command.get_command(None, child), f"{name} {child}")


def describe(commands):
    return {name: _parameters(command) for name, command in commands.items()}


def _parameters(command):
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    found = {f"<{n}>": describe_parameter(each) | {"metavar": each.metavar} for n, each in enumerate(arguments, 1)}
    for option in command.params:
        if option not in arguments:
            found |= {spelling: describe_parameter(option) for spelling in option.opts}
            found |= {spelling: describe_parameter(option) | {"negates": True} for spelling in option.secondary_opts}
            if option.required:
                found |= {spelling: found[spelling] | {"spellings": option.opts} for spelling in option.opts}
    return found | {spelling: {"takes": 0} for spelling in command.context_settings.get("help_option_names", ())}


def describe_parameter(parameter):
    is_flag = getattr(parameter, "is_flag", False)
    facts = {
        "takes": 0 if is_flag else abs(parameter.nargs),
        "required": parameter.required or None,
        "repeats": parameter.multiple or parameter.nargs == -1 or None,
        "default": to_builtins(parameter.default, enc_hook=str),
        "value": None if is_flag else _value(parameter),
    }
    return {name: fact for name, fact in facts.items() if fact is not None}


def _value(parameter):
    """Returns a JSON Schema of one value of the parameter."""
    info, kinds = parameter.type_descriptor.parameter_info, _kinds(parameter.type_descriptor.annotation)
    limits = {
        key: limit for key, limit in (("minimum", parameter.min), ("maximum", parameter.max)) if limit is not None
    }
    checks = {name: getattr(info, name) for name, usual in _USUAL_CHECKS.items() if getattr(info, name) != usual}
    return (kinds[0] if len(kinds) == 1 else {"type": "array", "prefixItems": kinds}) | limits | checks


def _kinds(annotation):
    if isinstance(annotation, EnumType):
        return [{"enum": sorted(member.value for member in annotation)}]
    if get_origin(annotation) is Literal:
        return [{"enum": sorted(get_args(annotation))}]
    if inner := get_args(annotation):
        return [kind for each in inner if each is not type(None) for kind in _kinds(each)]
    return [{"type": _TYPES[annotation]}]


def breaks(old, new):
    for command, parameters in old.items():
        if command not in new:
            yield f"{command} is gone."
            continue
        for name, before in parameters.items():
            if name in new[command]:
                yield from _parameter_breaks(before, new[command][name], f"{command} {name}")
            else:
                yield f"{command} {name} is gone."
        repeats = any(name.startswith("<") and each.get("repeats") for name, each in parameters.items())
        for name, after in new[command].items():
            was_required = any(parameters.get(each, {}).get("required") for each in after.get("spellings", [name]))
            if after.get("required") and not was_required:
                yield f"{command} {name} is now required."
            elif name.startswith("<") and name not in parameters and repeats:
                yield f"{command} {name} takes a value from the argument that repeats."


def _parameter_breaks(old, new, place):
    if old["takes"] != new["takes"]:
        yield f"{place} takes {new['takes']} values, not {old['takes']}."
    elif old["takes"]:
        yield from Sent().breaks(old["value"], new["value"], place)
    if old.get("repeats") and not new.get("repeats"):
        yield f"{place} no longer repeats."
    if old.get("negates") != new.get("negates"):
        yield f"{place} now means the opposite."
    if old.get("metavar") != new.get("metavar"):
        yield f"{place} is {new.get('metavar')}, not {old.get('metavar')}."
    if not old.get("required"):
        yield from default_breaks(old, new, place)
