import pytest

from support.server import Caller, code, ok

CAREFUL = {"If-Harmless": "true"}
REFUSED, ASKED = (422, "malformed"), (409, "unconfirmed")


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        *((name, REFUSED) for name in ("\u200b", "\u3164\u2800", "\u0301", "heuristic", "Search 2", "Club\u200b bot")),
        *((name, ASKED) for name in ("Nina", "nina", "Ni\u200bna")),
    ],
)
def test_a_misleading_name_is_refused_only_to_a_caller_who_asks_for_care(server, name, answer):
    Caller.sign_up(server.http, "Nina")
    ann = Caller.sign_up(server.http)
    for method, path in (("POST", "/v1/players"), ("PUT", f"/v1/players/{ann.id}/name")):
        assert code(ann.request(method, path, {"name": name}, CAREFUL)) == answer
        ok(ann.request(method, path, {"name": name}))


@pytest.mark.parametrize("name", ["Random Rita", "Jan Bot", "\U0001f409", "李娜"])
def test_other_names_are_taken_and_can_be_kept(server, name):
    made = ok(Caller(server.http).post("/v1/players", {"name": name}, CAREFUL))
    ok(Caller(server.http, made["token"]).request("PUT", f"/v1/players/{made['id']}/name", {"name": name}, CAREFUL))
