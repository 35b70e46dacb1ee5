"""Whole tournaments on a real server, and their bundles audited where there is no database."""

import csv
import io
import json

from support.cli import Decklog
from support.remote_tournament import RemoteTournament
from support.server import Server, code, director, events, ok, until


def audited(cup, folder):
    """Against every receipt that the tournament's callers were given."""
    bundle, receipts, offline = folder / "cup.zip", folder / "receipts", Decklog(folder / "elsewhere")
    bundle.write_bytes(cup.director.get(f"{cup.path}/bundle").content)
    receipts.write_text("\n".join(cup.receipts))
    [key] = ok(cup.director.get("/v1/keys"))["keys"]
    found = offline("audit", bundle, "--key", key, "--receipt", receipts, "--json").lines
    assert not list(folder.glob("elsewhere/*.sqlite3"))
    return found


def crash(server, cup):
    before = cup.get(), cup.get("/standings"), cup.get("/steps")
    server.kill()
    server.start()
    assert (cup.get(), cup.get("/standings"), cup.get("/steps")) == before


def run_out_of_time(cup, table, number):
    """Both sides are ready, and then nobody moves."""
    leg = table["legs"][0]
    cup.ready(leg)
    until(lambda: cup.tables(number)[table["table"] - 1]["legs"][0]["status"] == "ended", 60)
    assert ok(cup.ready(leg)[0].get(f"/v1/games/{leg['game']}"))["cause"] == "time"


def test_a_swiss_of_33(tmp_path):
    with Server(tmp_path / "home") as server:
        cup = RemoteTournament(director(server), entrants=0, rounds=3, clock={"per_move": 5})
        roster = "Name;Club\n" + "".join(f"Zoë {number};Club {number % 5}\n" for number in range(1, 34))
        cup.admit(ok(cup.upload("/roster", roster.encode("cp1252"))))
        assert len({caller.token for caller in cup.people.values()}) == 33
        for caller in cup.people.values():
            cup.write("/check-ins", by=caller)

        first, second, *_ = cup.pair()
        run_out_of_time(cup, first, 1)
        disputed = second["legs"][0]
        cup.play(disputed)
        filed = {"game": disputed["game"], "step": 8, "reason": "My screen froze."}
        number = cup.write("/disputes", filed, by=cup.teams[disputed["sides"][0]][0])["dispute"]
        assert "My screen froze." in cup.director.post(f"{cup.path}/disputes/{number}/case").text
        [dispute] = cup.get("/overview")["disputes"]
        replay = {"ruling": "replay", "fixture": dispute["fixture"], "at": 7, "dispute": number, "reason": "It did."}
        cup.write("/rulings", replay)
        cup.finish(1)
        fork = cup.tables(1)[1]["legs"][0]["game"]
        old, new = ([s["hash"] for s in ok(server.http.get(f"/v1/games/{g}/steps"))] for g in (disputed["game"], fork))
        assert (old[:8] == new[:8], old[8] == new[8]) == (True, False)

        cup.write("/entrants/7/withdraw", by=cup.teams[7][0])
        crash(server, cup)
        for number in (2, 3):
            tables = cup.pair()
            assert sorted(side for table in tables for side in table["sides"]) == [n for n in range(1, 34) if n != 7]
            cup.finish(number)
        cup.write("/close")

        standings = cup.get("/standings")["standings"]
        assert sum(each["points"] for each in standings) == 3 * 16 + 1
        rows = list(csv.reader(io.StringIO(server.http.get(f"{cup.path}/grids/standings/csv").text)))
        assert [row[1] for row in rows[1:]] == [each["name"] for each in standings]
        assert {each["name"] for each in standings} == {f"Zoë {number}" for number in range(1, 34)}
        assert sum(each["games"] for each in ok(server.http.get("/v1/ratings?game=jolly-roger"))) == 2 * 48
        with cup.director.stream(f"{cup.path}/stream") as response:
            assert list(events(response)) == cup.get("/steps")
        found = audited(cup, tmp_path)
    assert all(line["ok"] for line in found), json.dumps(found)
    assert cup.id in {line["id"] for line in found}


def test_a_duplicate_tichu_of_8_teams(tmp_path):
    with Server(tmp_path / "home") as server:
        plan = {"system": "duplicate", "rounds": 2, "boards": 2, "clock": {"per_move": 5}}
        cup = RemoteTournament(director(server), "tichu", 8, **plan)
        for caller in cup.people.values():
            cup.write("/check-ins", {"entropy": f"luck {caller.id}"}, by=caller)

        first, second, third, _ = cup.pair()
        run_out_of_time(cup, first, 1)
        cup.finish(1)
        games = [table["legs"][0]["game"] for table in (second, third)]
        deals = [ok(server.http.get(f"/v1/games/{game}/steps"))[5]["events"] for game in games]
        assert deals[0] == deals[1]
        assert "Dealt" in {event["type"] for event in deals[0]}

        fixture = {"round": 1, "table": 2, "leg": 1}
        cup.write(
            "/disputes", {"fixture": fixture, "step": 9, "reason": "They talked."}, by=cup.teams[second["sides"][0]][0]
        )
        ruling = {"fixture": fixture, "dispute": 1, "reason": "They did."}
        assert code(cup.director.post(f"{cup.path}/rulings", ruling | {"ruling": "replay"})) == (409, "conflict")
        cup.write("/rulings", ruling | {"ruling": "award", "averages": ["avg+", "avg-"]})
        crash(server, cup)

        leaver = cup.pair()[0]["sides"][0]
        cup.write(f"/entrants/{leaver}/withdraw")
        cup.finish(2)
        assert [leg["result"]["cause"] for leg in cup.tables(2)[0]["legs"]] == ["forfeit", "forfeit"]
        cup.write("/close")
        assert len(cup.get("/standings")["standings"]) == 8
        found = audited(cup, tmp_path)
    assert all(line["ok"] for line in found), json.dumps(found)
    assert cup.id in {line["id"] for line in found}
