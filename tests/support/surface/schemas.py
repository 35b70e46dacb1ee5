"""Compares two JSON Schemas, either for what a client sends or for what it receives.

A change that is not known to be harmless counts as a break. So does any change to a keyword that is not handled here.
"""

import json
import math

_PROSE = {"description", "summary", "title", "examples", "example", "deprecated", "tags"}
_MAPS_OF_NAMES = {"properties", "mapping", "schemas", "headers"}
_TYPES = {type(None): "null", bool: "boolean", int: "integer", float: "number", str: "string", list: "array"}
_UPPER_LIMITS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_LOWER_LIMITS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_FORMS = ("pattern", "format")
_CHILDREN = {"items": "[]", "additionalProperties": ".*", "propertyNames": " (its keys)", "contentSchema": ""}
_HANDLED = {
    *("$ref", "type", "enum", "default", "discriminator", "properties", "required", "prefixItems", "multipleOf"),
    *(*_UPPER_LIMITS, *_LOWER_LIMITS, *_FORMS, *_CHILDREN),
}


def json_type(value):
    return _TYPES.get(type(value), "object")


def normalized(node, parent=None):
    """Returns the document without its text for people, and with the lists whose order means nothing sorted."""
    if isinstance(node, list):
        items = [normalized(item) for item in node]
        return sorted(items, key=_sort_key) if parent in ("required", "enum", "anyOf", "oneOf", "parameters") else items
    if not isinstance(node, dict) or parent == "default":
        return node
    if parent in _MAPS_OF_NAMES:
        return {name: normalized(value) for name, value in node.items()}
    return {key: normalized(value, key) for key, value in node.items() if key not in _PROSE}


def _sort_key(value):
    return json.dumps(value, sort_keys=True)


def alternatives(schema):
    """Splits a schema into those of its union, each of one type or one reference. The schema `False` has none."""
    if isinstance(schema, bool):
        return [{}] if schema else []
    for keyword in ("anyOf", "oneOf"):
        if keyword in schema:
            shared = {key: value for key, value in schema.items() if key != keyword}
            return [_merged(shared, each) for member in schema[keyword] for each in alternatives(member)]
    if "enum" in schema:
        values = schema["enum"]
        kinds = dict.fromkeys(map(json_type, values))
        return [schema | {"type": kind, "enum": [v for v in values if json_type(v) == kind]} for kind in kinds]
    if isinstance(schema.get("type"), list):
        return [schema | {"type": kind} for kind in schema["type"]]
    return [schema]


def _merged(shared, own):
    """Where a union and its member both set a keyword, both hold. The union's is kept under a name of its own."""
    return {f"outer {key}" if own.get(key, value) != value else key: value for key, value in shared.items()} | own


def _kind(schema):
    return schema["$ref"].rpartition("/")[2] if "$ref" in schema else schema.get("type", "anything")


def _includes(wide, narrow):
    return _kind(wide) in (_kind(narrow), "anything") or (_kind(wide), _kind(narrow)) == ("number", "integer")


class _Comparison:
    """Holds what both directions have in common. A named schema is compared once, under its name."""

    def __init__(self, old_schemas=None, new_schemas=None):
        self._old_schemas, self._new_schemas = old_schemas, new_schemas
        self.compared = set()

    def named(self, name):
        if name not in self.compared and name in self._new_schemas:
            self.compared.add(name)
            yield from self.breaks(self._old_schemas[name], self._new_schemas[name], name)

    def breaks(self, old, new, place):
        raise NotImplementedError

    def _own_breaks(self, old, new, place):
        raise NotImplementedError

    def _best_match(self, pairs, place):
        """Returns the breaks of the pair of alternatives that has the fewest."""
        return min((list(self._pair_breaks(old, new, place)) for old, new in pairs), key=len)

    def _pair_breaks(self, old, new, place):
        if _kind(old) == _kind(new) == "null" or old == new == {}:
            return
        if "$ref" in old and "$ref" in new:
            yield from self.named(_kind(old))
        for keyword in sorted({*old, *new} - _HANDLED):
            if old.get(keyword) != new.get(keyword):
                yield f"{place} has another {keyword}."
        if "enum" in new:
            lost = [value for value in old.get("enum", ()) if value not in new["enum"]]
            yield from (f"{place} can no longer be {json.dumps(value)}." for value in lost)
        yield from self._field_breaks(old, new, place)
        for keyword, suffix in _CHILDREN.items():
            if keyword in old or keyword in new:
                yield from self._child_breaks(keyword, old.get(keyword, True), new.get(keyword, True), place + suffix)
        old_items, new_items = old.get("prefixItems", ()), new.get("prefixItems", ())
        for index in range(max(len(old_items), len(new_items))):
            yield from self.breaks(_item(old, index), _item(new, index), f"{place}[{index}]")
        yield from self._own_breaks(old, new, place)

    def _child_breaks(self, keyword, old, new, place):
        return self.breaks(old, new, place)

    def _field_breaks(self, old, new, place):
        required = {*old.get("required", ()), *new.get("required", ())}
        for name, field in old.get("properties", {}).items():
            if name not in new.get("properties", {}):
                yield f"{place}.{name} is gone."
                continue
            yield from self.breaks(field, new["properties"][name], f"{place}.{name}")
            if name not in required:
                yield from default_breaks(field, new["properties"][name], f"{place}.{name}")


def _item(array, index):
    listed = array.get("prefixItems", ())
    return listed[index] if index < len(listed) else array.get("items", True)


def default_breaks(old, new, place):
    before, after = old.get("default"), new.get("default")
    if isinstance(before, dict) and isinstance(after, dict) and before.items() <= after.items():
        return  # An object may gain a field, and then so does its default.
    if before != after:
        yield f"{place} defaults to {json.dumps(after)}, not {json.dumps(before)}."


class Sent(_Comparison):
    """Checks that every value that the old schema accepted is still accepted."""

    def breaks(self, old, new, place):
        for before in alternatives(old):
            if pairs := [(before, after) for after in alternatives(new) if _includes(after, before)]:
                yield from self._best_match(pairs, place)
            else:
                yield f"{place} no longer accepts {_kind(before)}."

    def _own_breaks(self, old, new, place):
        for name in new.get("required", ()):
            if name not in old.get("required", ()):
                yield f"{place}.{name} is now required."
        tighter = [
            *(each for each in _UPPER_LIMITS if new.get(each, math.inf) < old.get(each, math.inf)),
            *(each for each in _LOWER_LIMITS if new.get(each, -math.inf) > old.get(each, -math.inf)),
            *(each for each in _FORMS if each in new and new[each] != old.get(each)),
        ]
        if "enum" in new and "enum" not in old:
            tighter.append("enum")
        if "multipleOf" in new and ("multipleOf" not in old or old["multipleOf"] % new["multipleOf"]):
            tighter.append("multipleOf")
        yield from (f"{place} has a new or tighter {each}: {json.dumps(new[each])}." for each in tighter)


class Received(_Comparison):
    """Checks that a client which read the old schema can read every value of the new one.

    Clients are told to pass over what they do not know. So an object may gain a field, an enum a value, and a union of
    named objects a member. None of them may lose one, because that is how a renaming looks.
    """

    def breaks(self, old, new, place):
        old, new = alternatives(old), alternatives(new)
        open_union = sum("$ref" in each for each in old) > 1
        for after in new:
            if pairs := [(before, after) for before in old if _includes(before, after)]:
                yield from self._best_match(pairs, place)
            elif not (open_union and "$ref" in after):
                yield f"{place} can now be {_kind(after)}."
        for before in old:
            if ("$ref" in before or "enum" in before) and _kind(before) not in map(_kind, new):
                yield f"{place} can no longer be {_kind(before)}."

    def _child_breaks(self, keyword, old, new, place):
        gains_fields = keyword == "additionalProperties" and old is False
        return () if gains_fields else self.breaks(old, new, place)

    def _own_breaks(self, old, new, place):
        for name in old.get("required", ()):
            if name in new.get("properties", {}) and name not in new.get("required", ()):
                yield f"{place}.{name} is now optional."
        for keyword in _FORMS:
            if keyword in old and old[keyword] != new.get(keyword):
                yield f"{place} has another {keyword}."
        if new.get("minItems", 0) < old.get("minItems", 0):
            yield f"{place} can now have fewer items."
