"""The public names of the library and the client. A type is named without its module, which is private."""

import inspect
import re
from types import UnionType
from typing import Union, get_args, get_origin, get_type_hints

from msgspec import Struct

import decklog
from decklog.domain.log.chain import Verdict
from decklog.domain.log.interventions import Intervention
from decklog.domain.study.why import Judgement
from decklog.services import client
from decklog.services.library.environment import Environment
from decklog.services.library.game import Decision

_PUBLIC_SPECIAL_METHODS = {"__init__", "__enter__", "__exit__"}


def public_classes():
    """The library's functions are described as the members of a class `decklog`, and its results with them."""
    exported = {name: getattr(decklog, name) for name in decklog.__all__}
    functions = {name: staticmethod(each) for name, each in exported.items() if inspect.isfunction(each)}
    classes = [each for name, each in exported.items() if name not in functions]
    results = (Decision, Environment, Intervention, Judgement, Verdict)
    library = {f"decklog.{each.__name__}": each for each in (*classes, *results)}
    own = {name: getattr(client, name) for name in client.__all__}
    return own | library | {"decklog": type("decklog", (), functions)}


def describe(classes):
    return {name: _class(kind, classes) for name, kind in classes.items()}


def _class(kind, public):
    bases = {base.__name__ for base in kind.__mro__[1:] if base.__name__ in public or not _is_own(base)}
    found = {"bases": sorted(bases - {"object", "_StructMixin"}), "members": dict(_members(kind))}
    return found | {"frozen": kind.__struct_config__.frozen} if issubclass(kind, Struct) else found


def _is_own(kind):
    return kind.__module__.partition(".")[0] not in ("builtins", "msgspec", "pettingzoo", "typing")


def _members(kind):
    for base in filter(_is_own, reversed(kind.__mro__)):
        for name, member in vars(base).items():
            if (name in _PUBLIC_SPECIAL_METHODS and kind not in (decklog.Game, Environment)) or not name.startswith(
                "_"
            ):
                yield name, _member(member)
    if issubclass(kind, Struct):
        hints = get_type_hints(kind)
        yield "__init__", {"is": "method", "takes": _parameters(inspect.signature(kind).parameters.values(), hints)}
        yield from ((name, {"is": "attribute", "gives": _types(hints[name])}) for name in kind.__struct_fields__)
    elif issubclass(kind, tuple):
        yield from ((f"[{place}] {name}", {"is": "attribute"}) for place, name in enumerate(kind._fields))
    elif issubclass(kind, Exception) and inspect.isfunction(kind.__init__):
        example = kind(**dict.fromkeys(inspect.signature(kind).parameters, ""))
        yield from ((name, {"is": "attribute"}) for name in vars(example) if not name.startswith("_"))


def _member(member):
    if isinstance(member, property):
        return {"is": "attribute", "gives": _types(get_type_hints(member.fget).get("return", object))}
    is_static = isinstance(member, staticmethod)
    member = member.__func__ if is_static else member
    if not inspect.isfunction(member):
        return {"is": "attribute"}
    hints = get_type_hints(member, localns={"Environment": Environment})
    is_async = inspect.iscoroutinefunction(member) or inspect.isasyncgenfunction(member)
    parameters = list(inspect.signature(member).parameters.values())[0 if is_static else 1 :]
    return {
        "is": "async method" if is_async else "method",
        "takes": _parameters(parameters, hints),
        "gives": _types(hints.get("return", object)),
    }


def _parameters(parameters, hints):
    found = {}
    for position, each in enumerate(parameters, 1):
        name = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, each.name)
        found[name] = {"types": _types(hints.get(each.name, object))}
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            found[name]["position"] = position
        if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD):
            found[name]["keyword"] = True
        if each.default is not each.empty:
            found[name]["default"] = repr(each.default)
    return found


def _types(hint):
    """Returns the names of the members of a union, or the name of any other type."""
    members = get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]
    names = (each.__name__ if isinstance(each, type) else str(each) for each in members)
    return sorted(re.sub(r"(\w+\.)+(?=\w)", "", name).replace("NoneType", "None") for name in names)


def breaks(old, new):
    for name, before in old.items():
        if (after := new.get(name)) is None:
            yield f"{name} is gone."
            continue
        yield from (f"{name} is no longer a {base}." for base in before["bases"] if base not in after["bases"])
        if before.get("frozen") != after.get("frozen"):
            yield f"{name} is {'now' if after.get('frozen') else 'no longer'} frozen."
        for member, described in before["members"].items():
            if member in after["members"]:
                yield from _member_breaks(described, after["members"][member], f"{name}.{member}")
            else:
                yield f"{name}.{member} is gone."


def _member_breaks(old, new, place):
    if old["is"] != new["is"]:
        yield f"{place} has changed from {old['is']} to {new['is']}."
        return
    if old.get("gives") not in (None, ["None"], ["Any"]):
        yield from (
            f"{place} can now give {each}." for each in new.get("gives", ["object"]) if each not in old["gives"]
        )
    for name, after in new.get("takes", {}).items():
        was_required = name in old["takes"] and "default" not in old["takes"][name]
        if "default" not in after and not was_required and not name.startswith("*"):
            yield f"{place}({name}) is now required."
    for name, before in old.get("takes", {}).items():
        if name in new["takes"]:
            yield from _parameter_breaks(before, new["takes"][name], f"{place}({name})")
        else:
            yield f"{place}({name}) is gone."


def _parameter_breaks(old, new, place):
    if "position" in old and old["position"] != new.get("position"):
        yield f"{place} is no longer at position {old['position']}."
    if "keyword" in old and "keyword" not in new:
        yield f"{place} can no longer be given by name."
    if "default" in old and "default" in new and old["default"] != new["default"]:
        yield f"{place} defaults to {new['default']}, not {old['default']}."
    if not {"Any", "object"} & {*new["types"]}:
        yield from (f"{place} no longer accepts {each}." for each in old["types"] if each not in new["types"])
