"""What a director and a player ask of a tournament's routes."""

import pytest

from support.remote_tournament import RemoteTournament
from support.server import Caller, code, director, events, ok
from support.tournament_routes import FIRST_TABLE, scoresheet

MALFORMED, CONFLICT = (422, "malformed"), (409, "conflict")


@pytest.fixture(scope="module")
def dee(server):
    return director(server)


def test_a_plan_takes_seconds_and_keeps_what_is_left_out(dee):
    cup = RemoteTournament(dee, "tichu", 0, {"hands": 4}, clock={"bank": 90, "increment": 1.5}, round_time=60)
    cup.write("", {"plan": {"grace": None, "rounds": 5, "tiebreaks": ["wins"]}}, "PATCH")
    sight = cup.get()
    plan, clock = sight["plan"], sight["plan"]["clock"]
    assert (clock["time"], clock["increment"], plan["round_time"], plan["grace"]) == (90_000, 1500, 60_000, None)
    assert (plan["rounds"], plan["tiebreaks"], sight["options"]["hands"]) == (5, ["wins"], 4)
    assert code(dee.request("PATCH", cup.path, {"plan": {"best_of": 3}})) == MALFORMED
    assert code(dee.request("PATCH", cup.path, {"plan": {"round": 3}})) == (400, "bad-request")


def test_a_known_player_keeps_its_token_and_finds_its_tournaments(dee):
    ann, cups = Caller.sign_up(dee.http), [RemoteTournament(dee, entrants=0) for _ in range(3)]
    for cup in cups[:2]:
        people = cup.write("/entrants", {"entrants": [{"players": [{"id": ann.id}]}, {"players": ["Bob"]}]})["people"]
        assert [(each["name"], each["token"] is None) for each in people] == [("Ann", True), ("Bob", False)]
    first = ok(ann.get("/v1/tournaments", player=ann.id, limit=1))
    second = ok(ann.get("/v1/tournaments", player=ann.id, limit=1, before=first["next"]))
    assert [each["id"] for each in first["tournaments"] + second["tournaments"]] == [cups[1].id, cups[0].id]
    assert second["next"] is None


def test_a_name_means_a_regular_only_where_that_is_asked_for(dee):
    def enter(**more):
        return RemoteTournament(dee, entrants=0).write("/entrants", {"entrants": [{"players": ["Ida Rey"]}], **more})

    first, again, namesake = (answer["people"][0] for answer in (enter(), enter(regulars=True), enter()))
    assert (again["player"], again["token"]) == (first["player"], None)
    assert namesake["player"] != first["player"]
    assert "2 players are called 'Ida Rey'" in enter(regulars=True)["warnings"][0]


def test_a_preview_tells_who_is_entered_already_and_only_the_others_enter(dee):
    cup, roster = RemoteTournament(dee, entrants=1), b"Player 1a\nUma Vale\n"
    preview = ok(cup.upload("/roster-previews", roster))
    assert [each["entrant"] for each in preview["entrants"]] == [1, None]
    assert len(cup.get()["entrants"]) == 1
    entered = ok(cup.upload("/roster", roster))
    assert ([each["name"] for each in entered["people"]], entered["warnings"]) == (["Uma Vale"], preview["warnings"])
    assert "row 1, 'Player 1a'," in entered["warnings"][0]


@pytest.mark.parametrize("roster", [b"Name\nAnn\nBob\nann\n", b"Name,Club\nAnn,A\nBob,B\n,C\n"])
def test_a_faulty_roster_names_its_row_and_enters_nobody(dee, roster):
    cup = RemoteTournament(dee, entrants=0)
    response = cup.upload("/roster", roster)
    assert code(response) == MALFORMED
    assert "4" in response.json()["detail"]
    assert cup.get()["entrants"] == []


def test_a_player_finds_its_reserved_seat_and_then_its_turn(dee):
    cup = RemoteTournament(dee, entrants=2)
    ann, bob = cup.teams[1][0], cup.teams[2][0]
    assert ok(ann.get("/v1/me/turns")) == []
    with ann.stream("/v1/me/stream") as response:
        turns, game = events(response), cup.pair()[0]["legs"][0]["game"]
        reserved = {"id": game, "version": 0, "seat": 0, "tournament": cup.id, "reserved": True}
        assert [next(turns)] == ok(ann.get("/v1/me/turns")) == [reserved]
        assert ok(ann.get(f"/v1/games/{game}"))["tournament"] == cup.id
        ok(ann.post(f"/v1/games/{game}/seats"))
        assert (ok(ann.get("/v1/me/turns")), len(ok(bob.get("/v1/me/turns")))) == ([], 1)
        assert cup.get("/overview")["unfinished"][0]["absent"] == ["Player 2a"]
        ok(bob.post(f"/v1/games/{game}/seats"))
        assert next(turns) == {"id": game, "version": 3, "seat": 0, "tournament": cup.id}


def test_a_reserved_seat_waits_through_a_pause_but_not_after_unpairing(dee):
    cup = RemoteTournament(dee, entrants=2)
    cup.pair()
    cup.write("/paused", {"paused": True}, "PUT")
    assert [turn["reserved"] for turn in ok(cup.teams[1][0].get("/v1/me/turns"))] == [True]
    assert code(dee.request("DELETE", f"{cup.path}/rounds/2")) == CONFLICT
    cup.write("/rounds/1", method="DELETE")
    assert ok(cup.teams[1][0].get("/v1/me/turns")) == []


def test_what_is_published_is_what_was_previewed(dee):
    cup = RemoteTournament(dee, entrants=5)
    old = ok(dee.post(f"{cup.path}/previews"))
    assert (old["bye"]["name"], [table["costs"]["club"] for table in old["tables"]]) == ("Player 5a", [0, 0])
    cup.write("/entrants/2/leave", {"half_point": True})
    assert code(dee.post(f"{cup.path}/rounds", {"basis": old["basis"]})) == (409, "stale")
    new = ok(dee.post(f"{cup.path}/previews"))
    published = cup.pair(basis=new["basis"])
    assert [(t["sides"], t["names"]) for t in published] == [(t["sides"], t["names"]) for t in new["tables"]]


def test_a_rematch_by_hand_needs_anyway_and_standings_are_given_after_any_round(dee):
    cup, tables = RemoteTournament(dee, real=True), [[1, 2], [3, 4]]
    assert code(dee.post(f"{cup.path}/previews", {"tables": [[1, 1]]})) == CONFLICT
    for number in (1, 2):
        cup.pair(tables=tables, anyway=number == 2)
        for table in (1, 2):
            cup.write("/reports", {"fixture": {"round": number, "table": table}, "scores": [5, 2]})
        if number == 1:
            assert "2 rematches" in ok(dee.post(f"{cup.path}/previews", {"tables": tables}))["breach"]
            assert code(dee.post(f"{cup.path}/rounds", {"tables": tables})) == CONFLICT
    early, late = cup.get("/standings", round=1), cup.get("/standings")
    assert [[each["points"] for each in at["standings"]] for at in (early, late)] == [[1, 1, 0, 0], [2, 2, 0, 0]]
    assert [each["name"] for each in late["tiebreaks"]] == cup.get()["plan"]["tiebreaks"]
    assert code(dee.get(f"{cup.path}/standings", round=3)) == (404, "not-found")


def test_ratings_and_standings_seed_the_next_tournament(dee):
    first = RemoteTournament(dee, entrants=2, real=True)
    first.pair()
    first.write("/reports", {"fixture": FIRST_TABLE, "scores": [0, 9]})
    first.write("/close")
    for seeding, body in (("rating", {}), ("standings", {"after": first.id})):
        cup = RemoteTournament(dee, entrants=0, seeding=seeding)
        cup.write("/entrants", {"entrants": [{"players": [{"id": player}]} for player in first.people]})
        cup.pair(**body)
        assert [each["seed"] for each in cup.get()["entrants"]] == [2, 1]
    [point] = ok(dee.get(f"/v1/players/{first.teams[2][0].id}/ratings", game="jolly-roger"))
    assert point["log"] == first.id


def test_a_scoresheet_must_be_one_whole_game_of_the_right_kind(dee):
    cup, sheet = RemoteTournament(dee, real=True), scoresheet("jolly-roger")
    cup.pair()
    for wrong in (b"", b"\xff\x00", b"".join(sheet.splitlines(True)[:-4]), scoresheet("shanghaien")):
        assert code(cup.upload("/scoresheets", wrong, **FIRST_TABLE)) == MALFORMED
    game = ok(cup.upload("/scoresheets", sheet, **FIRST_TABLE))["game"]
    leg = cup.tables(1)[0]["legs"][0]
    assert (leg["game"], leg["result"]["scores"]) == (game, ok(dee.get(f"/v1/games/{game}"))["scores"])


@pytest.mark.parametrize(
    ("award", "told"),
    [
        ({"winner": 1}, "0–1 by award"),
        ({"winner": "draw"}, "½–½ by award"),
        ({"winner": None}, "0–0 by award"),
        ({"winner": None, "scores": [7, 2]}, "1–0 (7 to 2)"),
        ({"winner": 0, "forfeit": True}, "1–0 by forfeit"),
        ({"scores": [2, 7]}, "0–1 (2 to 7)"),
    ],
)
def test_any_result_can_be_awarded(dee, award, told):
    cup = RemoteTournament(dee)
    cup.pair()
    cup.write("/rulings", {"ruling": "award", "fixture": FIRST_TABLE, "reason": "So it is.", **award})
    assert cup.tables(1)[0]["legs"][0]["told"] == told


def test_an_award_with_no_terms_or_with_clashing_ones_is_refused(dee):
    cup = RemoteTournament(dee)
    cup.pair()
    for terms in ({}, {"forfeit": False}, {"winner": "draw", "scores": [1, 1], "forfeit": True}):
        award = {"ruling": "award", "fixture": FIRST_TABLE, "reason": "So it is.", **terms}
        assert code(dee.post(f"{cup.path}/rulings", award)) == (422, "malformed")
    assert cup.tables(1)[0]["legs"][0]["result"] is None


def test_the_other_rulings(dee):
    cup, sub = RemoteTournament(dee, "tichu", clock={"bank": 600}), Caller.sign_up(dee.http)
    leg = cup.pair()[0]["legs"][0]
    cup.ready(leg)

    def rule(ruling, **fields):
        cup.write("/rulings", {"ruling": ruling, "reason": "So it is.", **fields})
        return ok(dee.get(f"/v1/games/{leg['game']}"))

    paused = rule("pause", fixture=FIRST_TABLE)
    assert paused["paused"]
    assert rule("time", fixture=FIRST_TABLE, seat=2, seconds=30)["clocks"][2] == paused["clocks"][2] + 30_000
    assert not rule("resume", fixture=FIRST_TABLE)["paused"]
    rule("substitute", entrant=2, leaving=cup.teams[2][0].id, coming=sub.id)
    assert [turn["tournament"] for turn in ok(sub.get("/v1/me/turns"))] == [cup.id]
    rule("penalty", entrant=1, points=1.5)
    rule("disqualify", entrant=4)
    by_entrant = {each["entrant"]: each for each in cup.get("/standings")["standings"]}
    assert (by_entrant[1]["penalty"], by_entrant[4]["place"]) == (1.5, None)
    rule("replay", fixture=FIRST_TABLE)
    old = {"game": leg["game"], "step": 0, "reason": "Too late."}
    assert code(cup.teams[1][0].post(f"{cup.path}/disputes", old)) == CONFLICT


def test_names_are_changed_and_erased_without_a_step(dee):
    cup = RemoteTournament(dee, "tichu")
    cup.pair()
    version = cup.get()["version"]

    def name(route, text=None):
        return dee.request("PUT" if text else "DELETE", cup.path + route, text and {"name": text})

    assert (ok(name("/title", "Plate"))["title"], ok(name("/title"))["title"]) == ("Plate", "")
    assert [each["club"] for each in ok(name("/entrants/2/club", "Rooks"))["entrants"]][:3] == [
        "Rooks",
        "Rooks",
        "Club 1",
    ]
    ok(name("/entrants/1/team", "=Aces"))
    assert '"\'=Aces"' in dee.get(f"{cup.path}/grids/pairings/csv").text
    assert cup.get("/grids/pairings", by_name=True)["rows"][0][0] == "=Aces"
    assert code(name("/entrants/2/team", "=ACES")) == CONFLICT
    assert code(name("/entrants/9/team", "Nines")) == (404, "not-found")
    sight = ok(name("/entrants/1/team"))
    assert (sight["entrants"][0]["name"], sight["version"]) == ("Player 1a & Player 1b", version)


def test_an_entrant_with_a_mistyped_club_or_with_none_moves_to_the_right_one(dee):
    cup = RemoteTournament(dee, entrants=3)
    cup.write("/entrants", {"entrants": [{"players": ["Eve"]}]})
    for entrant, name in ((3, "club 0"), (4, "Rooks")):
        sight = ok(dee.request("PUT", f"{cup.path}/entrants/{entrant}/club", {"name": name}))
    assert [each["club"] for each in sight["entrants"]] == ["Club 0", "Club 0", "Club 0", "Rooks"]
    assert cup.get("/steps")[-1]["told"] == "Eve now plays for Rooks."


def test_a_stream_cut_at_every_event_resumes_with_no_gap_and_ends_at_the_close(dee):
    cup, heard = RemoteTournament(dee, entrants=2, real=True), []
    with dee.stream(f"{cup.path}/stream", {"Last-Event-ID": "2"}) as response:
        cup.pair()
        cup.write("/reports", {"fixture": FIRST_TABLE, "forfeit": True, "winner": 0})
        cup.write("/close")
        assert list(events(response)) == cup.get("/steps", after=2)
    while True:
        with dee.stream(f"{cup.path}/stream", heard and {"Last-Event-ID": str(heard[-1]["n"])}) as response:
            if response.status_code == 204:
                break
            heard.append(next(events(response)))
    assert heard == cup.get("/steps")
