"""Changes a copy of the OpenAPI document, and checks that the guard tells the breaking changes from the harmless."""

import json

import pytest

from support.surface import openapi
from support.surface.guard import GONE, Guard, edited, minus, plus

STRING, INTEGER, NULL = {"type": "string"}, {"type": "integer"}, {"type": "null"}
SCHEMAS = "components schemas"
MOVE, SEAT, PLAN = f"{SCHEMAS} MoveRequest", f"{SCHEMAS} SeatRequest", f"{SCHEMAS} PlanRequest"
SIGHT, CLOCK = f"{SCHEMAS} GameSight", f"{SCHEMAS} ClockRequest"
LIST, POST_MOVE = "paths /v1/games get", "paths /v1/games/{game_id}/moves post"
HOUSE_RULES = f"{SCHEMAS} tichu.TichuView properties house_rules default"
LIMIT, KEY = f"{LIST} parameters limit", f"{POST_MOVE} parameters Idempotency-Key"


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def parameter(place, name, required):
    return plus({"in": place, "name": name, "required": required, "schema": STRING})


def body(required):
    return {"required": required, "content": {"application/json": {"schema": ref("Named")}}}


BREAKING_REQUESTS = {
    "MoveRequest.why is now required": {f"{MOVE} properties why": STRING, f"{MOVE} required": plus("why")},
    "SeatRequest.seat is now required": {f"{SEAT} required": plus("seat")},
    "ClockRequest.bank is now required": {f"{CLOCK} required": plus("bank")},
    "SeatRequest.entropy is gone": {f"{SEAT} properties entropy": GONE},
    "SeatRequest.seat no longer accepts null": {f"{SEAT} properties seat anyOf": minus(NULL)},
    "ClockRequest.increment no longer accepts number": {f"{CLOCK} properties increment type": "integer"},
    "ClockRequest.increment defaults to 5, not 0": {f"{CLOCK} properties increment default": 5},
    "ClockRequest.increment has a new or tighter maximum": {f"{CLOCK} properties increment maximum": 60},
    "ClockRequest.increment has a new or tighter minimum": {f"{CLOCK} properties increment minimum": 1},
    "increment has a new or tighter exclusiveMinimum": {f"{CLOCK} properties increment exclusiveMinimum": 0},
    "increment has a new or tighter multipleOf": {f"{CLOCK} properties increment multipleOf": 5},
    "Named.name has a new or tighter maxLength": {f"{SCHEMAS} Named properties name maxLength": 10},
    "SeatRequest.entropy has another outer maxLength": {f"{SEAT} properties entropy maxLength": 10},
    "MoveRequest.move has a new or tighter minLength": {f"{MOVE} properties move minLength": 3},
    "MoveRequest.move has a new or tighter pattern": {f"{MOVE} properties move pattern": "^[a-z]+$"},
    "MoveRequest.move has a new or tighter format": {f"{MOVE} properties move format": "uuid"},
    "MoveRequest.move has a new or tighter enum": {f"{MOVE} properties move enum": ["pass"]},
    'PlanRequest.system can no longer be "swiss"': {f"{PLAN} properties system enum": minus("swiss")},
    'tiebreaks[] can no longer be "wins"': {f"{PLAN} properties tiebreaks items enum": minus("wins")},
    "PlanRequest.tiebreaks has a new or tighter maxItems": {f"{PLAN} properties tiebreaks maxItems": 2},
    "PlanRequest.tiebreaks has another uniqueItems": {f"{PLAN} properties tiebreaks uniqueItems": True},
    "NewGame.options.* no longer accepts null": {
        f"{SCHEMAS} NewGame properties options additionalProperties anyOf": minus(NULL)
    },
    "NewGame.options (its keys) has a new or tighter maxLength": {
        f"{SCHEMAS} NewGame properties options propertyNames maxLength": 8
    },
    "body no longer accepts DismissRuling": {
        "paths /v1/tournaments/{tournament_id}/rulings post requestBody content application/json schema oneOf": minus(
            ref("DismissRuling")
        )
    },
    "seats body is now required": {"paths /v1/games/{game_id}/seats post requestBody required": True},
    "token body is now required": {"paths /v1/players/{player_id}/token post requestBody": body(required=True)},
    "moves body can no longer be application/json": {f"{POST_MOVE} requestBody content": {}},
    "query page is now required": {f"{LIST} parameters": parameter("query", "page", required=True)},
    "header x-client is now required": {f"{LIST} parameters": parameter("header", "X-Client", required=True)},
    "header idempotency-key is now required": {f"{KEY} required": True},
    "header idempotency-key has a new or tighter pattern": {f"{KEY} schema pattern": "^[a-z]{32}$"},
    "query limit is now required": {f"{LIMIT} required": True},
    "query limit is gone": {f"{LIMIT} name": "count"},
    "query limit has a new or tighter maximum": {f"{LIMIT} schema maximum": 10},
    "query limit defaults to 7": {f"{LIMIT} schema default": 7},
    "query limit is written in another style": {f"{LIMIT} explode": False},
    "path game_id no longer accepts string": {f"{POST_MOVE} parameters game_id schema": INTEGER},
    "path game_id has a new or tighter maxLength": {f"{POST_MOVE} parameters game_id schema maxLength": 8},
    "GET /v1/games no longer accepts a way of signing in": {f"{LIST} security": [{"token": []}]},
    "The security scheme token has changed": {"components securitySchemes token scheme": "basic"},
    "The routes have moved": {"servers": [{"url": "/api"}]},
    "GET /v1/games is gone": {LIST: GONE},
}
BREAKING_RESPONSES = {
    "GameSight.legal is gone": {f"{SIGHT} properties legal": GONE, f"{SIGHT} required": minus("legal")},
    "TichuView.house_rules defaults to": {f"{HOUSE_RULES} grand": "no"},
    "GameSight.parent is gone": {f"{SIGHT} properties parent": GONE},
    "GameSight.legal is now optional": {f"{SIGHT} required": minus("legal")},
    "GameSight.version can now be null": {f"{SIGHT} properties version": {"oneOf": [INTEGER, NULL]}},
    "GameSight.id can now be null": {f"{SIGHT} properties id type": ["string", "null"]},
    "GameSight.version can now be string": {f"{SIGHT} properties version": STRING},
    "GameSight.version can now be number": {f"{SIGHT} properties version type": "number"},
    "GameSight.version can now be anything": {f"{SIGHT} properties version": {}},
    "GameSight.scores[] can now be string": {f"{SIGHT} properties scores items": STRING},
    "GameSight.view can now be null": {f"{SIGHT} properties view anyOf": plus(NULL)},
    "view can no longer be tichu.TichuView": {f"{SIGHT} properties view anyOf": minus(ref("tichu.TichuView"))},
    "GameEnded.scores[1] can now be string": {
        f"{SCHEMAS} tournament.GameEnded properties scores prefixItems 1": STRING
    },
    "GameEnded.scores can now have fewer items": {f"{SCHEMAS} tournament.GameEnded properties scores minItems": 1},
    "table.Created.id has another pattern": {f"{SCHEMAS} table.Created properties id pattern": GONE},
    'Plan.system can no longer be "swiss"': {f"{SCHEMAS} Plan properties system enum": minus("swiss")},
    "Turn.version is now optional": {f"{SCHEMAS} Turn required": minus("version")},
    "ProblemDetails.code is gone": {f"{SCHEMAS} ProblemDetails properties code": GONE},
    # A schema that is both sent and received is held to both rules.
    "SignUp.open is now optional": {f"{SCHEMAS} SignUp required": []},
    "GET /v1/games 200 is gone": {f"{LIST} responses 200": GONE},
    "GET /v1/games can now answer 204": {f"{LIST} responses 204": {}},
    "GET /v1/games can now answer 202": {f"{LIST} responses 202": {}},
    "GET /v1/games 200 can no longer be application/json": {f"{LIST} responses 200 content": {}},
    "GET /v1/games 200 can now be array": {f"{LIST} responses 200 content application/json schema": {"type": "array"}},
    "GET /v1/games has the operationId lobby": {f"{LIST} operationId": "lobby"},
}
BREAKING = BREAKING_REQUESTS | BREAKING_RESPONSES
HARMLESS = {
    "a 202 for those who ask for it": {
        f"{LIST} responses 202": {},
        f"{LIST} parameters": parameter("header", "Prefer", False),
    },
    "a house rule": {f"{HOUSE_RULES} wishes": "yes"},
    "an optional field": {f"{MOVE} properties why": STRING},
    "an optional object with required fields": {
        f"{SCHEMAS} Note": {"type": "object", "properties": {"text": STRING}, "required": ["text"]},
        f"{MOVE} properties note": ref("Note"),
    },
    "an optional parameter": {f"{LIST} parameters": parameter("query", "page", required=False)},
    "an optional body": {"paths /v1/players/{player_id}/token post requestBody": body(required=False)},
    "a field that is no longer required": {f"{MOVE} required": [], f"{MOVE} properties move default": "pass"},
    "a looser limit": {f"{LIMIT} schema maximum": 1000, f"{CLOCK} properties increment minimum": -5},
    "a limit that is lifted": {f"{LIMIT} schema maximum": GONE, f"{KEY} schema pattern": GONE},
    "a wider type in a request": {f"{PLAN} properties margin type": "number", f"{MOVE} properties move": {}},
    "a header in another letter case": {f"{KEY} name": "idempotency-key"},
    "one more choice": {f"{SCHEMAS} {name} properties system enum": plus("ladder") for name in ("Plan", "PlanRequest")},
    "a route": {"paths /v1/names": {"post": {"operationId": "name", "requestBody": body(True), "responses": {}}}},
    "a field in a response": {f"{SIGHT} properties round": INTEGER, f"{SIGHT} required": plus("round")},
    "a field in an event": {f"{SCHEMAS} table.Joined properties late": {"type": "boolean"}},
    "a response field that is always there": {f"{SIGHT} required": plus("parent")},
    "a response field that is never null": {f"{SIGHT} properties cause": STRING},
    "one more kind of view": {f"{SCHEMAS} skat.View": {}, f"{SIGHT} properties view anyOf": plus(ref("skat.View"))},
    "one more error status": {f"{LIST} responses 410": {}},
}


@pytest.fixture(scope="module")
def document(server):
    return openapi.describe(server)


@pytest.fixture
def guard(document, tmp_path):
    return Guard("openapi", document, tmp_path)


@pytest.mark.parametrize("reason", BREAKING)
def test_a_breaking_change_is_refused(guard, document, reason):
    assert reason in "\n".join(guard.refuses(edited(document, BREAKING[reason])))


@pytest.mark.parametrize("change", HARMLESS)
def test_a_harmless_change_is_recorded(guard, document, change):
    guard.records(edited(document, HARMLESS[change]))


def test_a_schema_keeps_its_name(guard, document):
    renamed = json.loads(json.dumps(document).replace('GameSight"', 'GameView"'))
    assert "The schema GameSight is gone." in guard.refuses(renamed)


def test_a_response_keeps_its_headers(document, tmp_path):
    tagged = edited(document, {f"{LIST} responses 200 headers": {"ETag": {"schema": STRING}}})
    assert Guard("openapi", tagged, tmp_path).refuses(document) == ("GET /v1/games 200 headers.etag is gone.",)


def test_text_for_people_is_left_out_but_a_field_called_title_is_not(document):
    listing = document["components"]["schemas"]["TournamentListing"]
    assert "title" in listing["properties"]
    assert not {"title", "description"} & set(listing)
