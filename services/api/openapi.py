"""The OpenAPI document: Litestar's, with what only the registry and the error handler know."""

from importlib.metadata import version
from typing import Any

from litestar import MediaType, Request
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from msgspec import json

from ...domain.games.registry import all_games
from ...domain.table.events import TABLE_EVENTS
from .errors import MEDIA_TYPE, ProblemDetails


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
    games = all_games()
    views = list(dict.fromkeys(game.view_type for game in games))
    events = list(dict.fromkeys([*TABLE_EVENTS, *(event for game in games for event in game.event_types)]))
    (problem, *references), parts = json.schema_components(
        [ProblemDetails, *views, *events], ref_template="#/components/schemas/{name}"
    )
    schemas = document["components"]["schemas"]
    assert not parts.keys() & schemas.keys(), "a game's type has the name of one of the API's"
    schemas |= parts
    schemas["GameSight"]["properties"]["view"] = {"anyOf": references[: len(views)]}
    schemas["StepSight"]["properties"]["events"] = {"type": "array", "items": {"anyOf": references[len(views) :]}}
    refusal = {"description": "A problem, as in RFC 9457.", "content": {MEDIA_TYPE: {"schema": problem}}}
    for path in document["paths"].values():
        for operation in path.values():
            operation["responses"].pop("400", None)
            operation["responses"] |= {"4XX": refusal, "5XX": refusal}
    document["paths"]["/v1/games/{game_id}/stream"]["get"]["responses"]["204"] = {"description": "No step will follow."}
    return document
