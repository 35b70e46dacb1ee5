"""A duplicate board gives nothing away until its last table has ended."""

from io import BytesIO
from itertools import islice
from zipfile import ZipFile

import pytest

from support.remote_tournament import RemoteTournament
from support.secrets import cards_in
from support.server import Caller, Server, code, director, events, ok
from support.tournament_routes import scoresheet

SECRET = (403, "secret")
OF_A_GAME = ("", "?at=5", "?seat=0", "?seat=all", "/steps", "/steps?seat=all", "/stream", "/record")
OF_A_GAME += ("/outline", "/audit")


class Board:
    """Tables 1 and 2 have played it online, table 3 has handed in a scoresheet, and table 4 is in the middle of it."""

    def __init__(self, server):
        cup = self.cup = RemoteTournament(director(server), "tichu", 8, system="duplicate", rounds=1, boards=1)
        played, other, _, self.last = (table["legs"][0] for table in cup.pair())
        cup.write("/real", {"real": True, "fixture": {"round": 1, "table": 3}}, "PUT")
        self.sheet = ok(cup.upload("/scoresheets", scoresheet("tichu", hands=1), round=1, table=3))["game"]
        cup.play(played)
        cup.play(other)
        cup.play(self.last, 12)
        self.games = [played["game"], self.sheet, self.last["game"]]
        self.callers = {"stranger": Caller.sign_up(server.http), "director": cup.director}
        self.callers["table that has played it"] = cup.teams[other["sides"][0]][0]

    def looks(self):
        return [event for step in self.cup.get("/steps") for event in step["events"] if event["type"] == "Looked"]

    def results_shown_to(self, caller):
        """For each place where a result can appear, whether one does."""
        path = self.cup.path
        steps = ok(caller.get(f"{path}/steps"))
        with caller.stream(f"{path}/stream") as response:
            heard = list(islice(events(response), len(steps)))
        listed = [game for game in ok(caller.get("/v1/games"))["games"] if game["id"] in self.games]
        assert len(listed) == len(self.games)

        def has_scores(told):
            results = [event.get("result") for step in told for event in step["events"]]
            return any(results) or any(" to " in step["told"] and "–" in step["told"] for step in told)

        return {
            "steps": has_scores(steps),
            "stream": has_scores(heard),
            "lobby": any(game["scores"] or game["winners"] or game["version"] for game in listed),
            "rounds": any(table["legs"][0]["result"] for table in ok(caller.get(f"{path}/rounds/1"))["tables"]),
            "standings": any(each["points"] for each in ok(caller.get(f"{path}/standings"))["standings"]),
            "pairings": "–" in caller.get(f"{path}/grids/pairings/csv").text,
            "crosstable": any("…" not in row[2] for row in ok(caller.get(f"{path}/grids/crosstable"))["rows"]),
            "site": b">Score<" in ZipFile(BytesIO(caller.get(f"{path}/site").content)).read("round-1.html"),
            "bundle": caller.get(f"{path}/bundle").is_success,
        }


@pytest.fixture
def board(server):
    return Board(server)


def test_it_gives_nothing_while_shut_and_all_once_open(board):
    for who, caller in board.callers.items():
        for game in board.games:
            for route in OF_A_GAME:
                assert code(caller.get(f"/v1/games/{game}{route}")) == SECRET, (who, route)
            assert code(caller.post(f"/v1/games/{game}/forks", {"at": 5})) == SECRET, who
        shown = board.results_shown_to(caller)
        assert shown == dict.fromkeys(shown, False), who
    assert board.looks() == []

    board.cup.play(board.last)
    for who, caller in board.callers.items():
        for game in board.games:
            assert all(caller.get(f"/v1/games/{game}{route}").is_success for route in OF_A_GAME), who
            ok(caller.post(f"/v1/games/{game}/forks", {"at": 5}))
        shown = board.results_shown_to(caller)
        assert shown == dict.fromkeys(shown, True), who


def test_a_table_that_has_played_it_is_not_shown_its_own_game_face_up(board):
    own = board.cup.tables(1)[1]["legs"][0]
    player, path = board.cup.teams[own["sides"][0]][0], f"/v1/games/{own['game']}"
    assert ok(player.get(path))["finished"]
    assert [code(player.get(path + route)) for route in ("?seat=all", "/steps?seat=1", "/record")] == [SECRET] * 3
    assert code(player.post(f"{path}/forks", {"at": 5})) == SECRET


def test_whatever_shows_a_director_a_table_is_logged_as_a_look(board):
    dee, (played, sheet, running) = board.cup.director, board.games
    asked = [(played, "looks", None), (sheet, "looks", None), (running, "actions", {"action": "pause"})]
    asked += [(running, "time", {"seat": 0, "seconds": 5})]
    answers = [dee.post(f"/v1/games/{game}/{route}", body) for game, route, body in asked]
    assert all(answer.is_success for answer in answers)
    assert cards_in(answers[0].text)
    assert [look["game"] for look in board.looks()] == [game for game, _, _ in asked]


def test_a_director_who_plays_cannot_look_at_all(board):
    player, running = board.callers["table that has played it"], f"/v1/games/{board.last['game']}"
    ok(board.cup.director.request("PUT", f"/v1/players/{player.id}/director", {"director": True}))
    asked = [(f"{running}/looks", None), (f"{running}/actions", {"action": "pause"})]
    asked += [(f"{running}/time", {"seat": 0, "seconds": 5}), (f"{board.cup.path}/rounds/1/deals", None)]
    assert [code(player.post(*each)) for each in asked] == [(409, "conflict")] * 4


@pytest.fixture
def own_server(tmp_path):
    """Every board has the same scoresheet, which is in a shared server's ledger once any of them has opened."""
    with Server(tmp_path / "home") as running:
        yield running


def test_the_ledger_has_nothing_of_it_until_it_opens(own_server):
    server = own_server
    size = ok(server.http.get("/v1/ledger"))["size"]
    board = Board(server)

    def in_ledger():
        listed = {each["id"] for each in ok(server.http.get("/v1/ledger/entries", params={"start": size}))}
        return [(game in listed, server.http.get(f"/v1/ledger/entries/{game}").status_code) for game in board.games]

    assert in_ledger() == [(False, 404)] * 3
    board.cup.play(board.last)
    assert in_ledger() == [(True, 200)] * 3
