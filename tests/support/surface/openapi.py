"""The HTTP API, as its OpenAPI document describes it."""

from support.server import ok
from support.surface.schemas import Received, Sent, default_breaks, normalized


def describe(server):
    document = ok(server.http.get("/schema"))
    return normalized({key: document[key] for key in ("servers", "security", "paths", "components")})


def breaks(old, new):
    schemas = old["components"]["schemas"], new["components"]["schemas"]
    sent, received = Sent(*schemas), Received(*schemas)
    if old["servers"] != new["servers"]:
        yield "The routes have moved to another base URL."
    for name, scheme in old["components"]["securitySchemes"].items():
        if new["components"]["securitySchemes"].get(name) != scheme:
            yield f"The security scheme {name} has changed."
    operations = _operations(new)
    for route, before in _operations(old).items():
        if (after := operations.get(route)) is None:
            yield f"{route} is gone."
            continue
        if before["operationId"] != after["operationId"]:
            yield f"{route} has the operationId {after['operationId']}, not {before['operationId']}."
        if any(way not in after["security"] for way in before["security"]):
            yield f"{route} no longer accepts a way of signing in, or of staying anonymous."
        yield from _parameter_breaks(_parameters(before), _parameters(after), route, sent)
        yield from _body_breaks(before.get("requestBody", {}), after.get("requestBody", {}), f"{route} body", sent)
        yield from _response_breaks(before["responses"], _responses_without_asking(before, after), route, received)
    for name in schemas[0]:
        if name not in schemas[1]:
            yield f"The schema {name} is gone."
        elif name not in sent.compared:
            yield from received.named(name)


def _operations(document):
    return {
        f"{method.upper()} {path}": {"security": document["security"]} | operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def _parameters(operation):
    return {
        f"{each['in']} {each['name'].lower() if each['in'] == 'header' else each['name']}": each
        for each in operation.get("parameters", ())
    }


def _parameter_breaks(old, new, route, sent):
    for name, after in new.items():
        if after.get("required") and not old.get(name, {}).get("required"):
            yield f"{route} {name} is now required."
    for name, before in old.items():
        place = f"{route} {name}"
        if (after := new.get(name)) is None:
            yield f"{place} is gone."
            continue
        yield from sent.breaks(before["schema"], after["schema"], place)
        if not before.get("required"):
            yield from default_breaks(before["schema"], after["schema"], place)
        if any(before.get(keyword) != after.get(keyword) for keyword in ("style", "explode")):
            yield f"{place} is written in another style."


def _body_breaks(old, new, place, sent):
    if new.get("required") and not old.get("required"):
        yield f"{place} is now required."
    yield from _content_breaks(old, new, place, sent)


def _responses_without_asking(before, after):
    """Only a client that sends `Prefer` gets a 202, and none did while the route had no such header."""
    asked_for = {"202"} if "header prefer" in _parameters(after).keys() - _parameters(before).keys() else set()
    return {status: response for status, response in after["responses"].items() if status not in asked_for}


def _response_breaks(old, new, route, received):
    for status in new:
        if status not in old and status.startswith(("2", "3")):
            yield f"{route} can now answer {status}."
    for status, before in old.items():
        place = f"{route} {status}"
        if (after := new.get(status)) is None:
            yield f"{place} is gone."
            continue
        yield from _content_breaks(before, after, place, received)
        yield from received.breaks(_headers(before), _headers(after), f"{place} headers")


def _headers(response):
    """Returns the headers as the schema of an object, whose fields have the same rules."""
    headers = {name.lower(): header for name, header in response.get("headers", {}).items()}
    return {
        "type": "object",
        "properties": {name: header.get("schema", {}) for name, header in headers.items()},
        "required": [name for name, header in headers.items() if header.get("required")],
    }


def _content_breaks(old, new, place, comparison):
    for media_type, before in old.get("content", {}).items():
        if (after := new.get("content", {}).get(media_type)) is None:
            yield f"{place} can no longer be {media_type}."
        else:
            yield from comparison.breaks(before["schema"], after["schema"], place)
