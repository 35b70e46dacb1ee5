"""Builds the OpenAPI document: Litestar's own, plus each game's types and the error responses."""

from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

from litestar import MediaType, Request
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from msgspec import json

from ....domain.formats.grid import Grid
from ....domain.games.registry import all_games
from ....domain.table.events import TABLE_EVENTS
from ....domain.tournaments.events import TOURNAMENT_EVENTS
from . import streams
from .errors import MEDIA_TYPE, ProblemDetails
from .fields import Body
from .jobs import JOB
from .request import IF_HARMLESS

_REFERENCE = "#/components/schemas/{name}"
_ROSTERS = (
    "text/csv",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "application/vnd.oasis.opendocument.spreadsheet",
)
_UPLOADS = {"roster": _ROSTERS, "roster-previews": _ROSTERS, "scoresheets": ("text/plain",)}
_TOURNAMENT = "/v1/tournaments/{tournament_id}"
_PREFER = {
    "name": "Prefer",
    "in": "header",
    "required": False,
    "description": "With `respond-async`, a long job is answered with 202, and can then be polled.",
    "schema": {"type": "string"},
}
_NAMING = ("post", "/v1/players"), ("put", "/v1/players/{player_id}/name")
_IF_HARMLESS = {
    "name": IF_HARMLESS,
    "in": "header",
    "required": False,
    "description": "With any value, losing a game or a result, or taking another's name, is 409 `unconfirmed`.",
    "schema": {"type": "string"},
}
_ACCEPTED = {
    "description": "Only with `Prefer: respond-async`. The job goes on, and `Location` names the route to poll.",
    "content": {"application/json": {"schema": {"$ref": _REFERENCE.format(name="JobProgress")}}},
}
_ANY_ANSWER = {"description": "The response to the request that started the job.", "content": {"*/*": {"schema": {}}}}


class _Document(JsonRenderPlugin):
    _rendered: bytes | None = None

    def render(self, request: Request[Any, Any, Any], openapi_schema: dict[str, Any]) -> bytes:
        if self._rendered is None:
            self._rendered = json.encode(_completed(openapi_schema))
        return self._rendered


def openapi_config() -> OpenAPIConfig:
    return OpenAPIConfig(
        title="decklog",
        version=version("decklog"),
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, *_: handler.handler_name,
        components=Components(security_schemes={"token": SecurityScheme(type="http", scheme="bearer")}),
        security=[{"token": []}, {}],
        render_plugins=[_Document(path=["/", "/openapi.json"], media_type=MediaType.JSON)],
    )


def _completed(document: dict[str, Any]) -> dict[str, Any]:
    schemas = document["components"]["schemas"]
    views, events = [], _describe(schemas, "table.", TABLE_EVENTS)
    for game in all_games():
        view, *own = _describe(schemas, f"{game.id}.", [game.view_type, *game.event_types])
        views.append(view)
        events += own
    schemas["GameSight"]["properties"]["view"] = {"anyOf": views}
    for step, kinds in (
        ("StepSight", events),
        ("TournamentStep", _describe(schemas, "tournament.", TOURNAMENT_EVENTS)),
    ):
        schemas[step]["properties"]["events"] = {"type": "array", "items": {"anyOf": kinds}}
    # Litestar says `oneOf`, which an integer fails because it matches both `integer` and `number`.
    _describe(schemas, "", [Grid])
    _correct_bodies(document)
    for route, media_types in _UPLOADS.items():
        file = {
            "required": True,
            "content": {each: {"schema": {"type": "string", "format": "binary"}} for each in media_types},
        }
        document["paths"][f"{_TOURNAMENT}/{route}"]["post"]["requestBody"] = file
    problem = {MEDIA_TYPE: {"schema": _describe(schemas, "", [ProblemDetails])[0]}}
    refusal = {"description": "A problem, as in RFC 9457.", "content": problem}
    for route, path in document["paths"].items():
        for method, operation in path.items():
            if (route.startswith(_TOURNAMENT) and method != "get") or (method, route) in _NAMING:
                operation.setdefault("parameters", []).append(_IF_HARMLESS)
            operation["responses"].pop("400", None)
            operation["responses"] |= {"4XX": refusal, "5XX": refusal}
            if JOB in operation.get("tags", ()):
                operation.setdefault("parameters", []).append(_PREFER)
                operation["responses"]["202"] = _ACCEPTED
    document["paths"]["/v1/jobs/{job_id}/answer"]["get"]["responses"] |= {"200": _ANY_ANSWER, "201": _ANY_ANSWER}
    document["paths"]["/v1/me/stream"]["get"]["responses"]["200"] = _stream_of("Turn")
    document["paths"]["/v1/stream"]["get"]["responses"]["200"] = _stream_of(None)
    for log, step in (("/v1/games/{game_id}", "StepSight"), (_TOURNAMENT, "TournamentStep")):
        answers = {"200": _stream_of(step), "204": {"description": "No step will follow."}}
        document["paths"][f"{log}/stream"]["get"]["responses"] |= answers
    return document


def _describe(schemas: dict[str, Any], prefix: str, types: Iterable[Any]) -> list[dict[str, Any]]:
    """Adds the types' schemas, and returns references to them. The prefix keeps two games' `Dealt` apart."""
    references, parts = json.schema_components(types, ref_template=_REFERENCE.format(name=prefix + "{name}"))
    schemas |= {prefix + name: part for name, part in parts.items()}
    return list(references)


def _correct_bodies(document: dict[str, Any]) -> None:
    """Describes bodies as msgspec checks them.

    Litestar drops some limits, allows unknown fields and marks every body as required.
    """
    schemas = document["components"]["schemas"]
    optional = [{"$ref": _REFERENCE.format(name=name)} for name, schema in schemas.items() if "default" in schema]
    for path in document["paths"].values():
        for operation in path.values():
            if body := operation.get("requestBody"):
                body["required"] = body["content"][MediaType.JSON]["schema"] not in optional
    bodies = [kind for body in Body.__subclasses__() for kind in body.__subclasses__() or [body]]
    _describe(schemas, "", bodies)


def _stream_of(name: str | None) -> dict[str, Any]:
    payload = {"$ref": _REFERENCE.format(name=name)} if name else {}
    data = {"type": "string", "contentMediaType": "application/json", "contentSchema": payload}
    event = {"type": "object", "properties": {"id": {"type": "string"}, "data": data}}
    return {
        "description": "Server-sent events. The schema is that of one event.",
        "content": {streams.MEDIA_TYPE: {"schema": event}},
    }
