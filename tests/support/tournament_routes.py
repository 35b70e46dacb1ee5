"""Every route of tournaments and seasons, with a moment at which it works and what each role gets."""

import random
from functools import cache
from typing import NamedTuple

from decklog.domain.bots.bot import random_bot, take_turn
from decklog.domain.formats.game_logs import as_scoresheet
from decklog.domain.table import referee
from decklog.domain.table.game_log import GameLog
from decklog.domain.table.terms import Terms
from decklog.services.application.games import play
from support.remote_tournament import RemoteTournament
from support.server import Caller, ok

FIRST_TABLE = {"round": 1, "table": 1}


@cache
def scoresheet(kind, **options):
    """Of a whole game between bots."""
    writer, rng = play.new_game(kind, options, 0, Terms(), "sheet"), random.Random(0)
    for seat in range(writer.table.game.seats):
        writer.enter(referee.join(writer.table, seat, f"p{seat}", None))
    while writer.table.awaited:
        writer.enter(take_turn(dict.fromkeys(writer.table.awaited, random_bot), writer.table, rng))
    return as_scoresheet(GameLog([link.line for link in writer.links], writer.table, ())).encode()


class Call(NamedTuple):
    """The owner is entrant 1, who meets the opponent at table 1. `body` is JSON, a file, or makes one."""

    route: str
    statuses: tuple[int, int, int, int, int]
    moment: str
    body: object = None


# For nobody, a stranger, the opponent, the owner and a director.
ALL, PLAYERS, NOBODY = (200,) * 5, (401, 200, 200, 200, 200), (403,) * 5
DIRECTOR, MAKES = (401, 403, 403, 403, 200), (401, 403, 403, 403, 201)

# fmt: off
_CALLS = [
    Call("GET /v1/tournaments",                    ALL,      "disputed"),
    Call("GET /v1/presets",                        ALL,      "entering"),
    Call("GET /v1/ratings?game=jolly-roger",       ALL,      "disputed"),
    Call("GET /v1/players/{player_id}/ratings?game=tichu", ALL,      "disputed"),
    Call("GET ~",                                  ALL,      "disputed"),
    Call("GET ~/rounds",                           ALL,      "disputed"),
    Call("GET ~/rounds/{round}",                   ALL,      "disputed"),
    Call("GET ~/standings",                        ALL,      "disputed"),
    Call("GET ~/overall",                          ALL,      "stage"),
    Call("PATCH ~/qualification",                  DIRECTOR, "stage", {"declined": [1], "preferred": [2, 3]}),
    Call("GET ~/grids/{grid}",                     ALL,      "disputed"),
    Call("GET ~/grids/{grid}/csv",                 ALL,      "disputed"),
    Call("GET ~/steps",                            ALL,      "disputed"),
    Call("GET ~/overview",                         DIRECTOR, "disputed"),
    Call("GET ~/disputes",                         PLAYERS,  "disputed"),
    Call("GET ~/rulings",                          ALL,      "disputed"),
    Call("GET ~/bundle",                           NOBODY,   "disputed"),
    Call("GET ~/bundle",                           ALL,      "closed"),
    Call("GET ~/site",                             ALL,      "disputed"),
    Call("GET ~/stream",                           ALL,      "closed"),
    Call("POST /v1/tournaments",                   MAKES,    "entering", {"title": "Cup", "game": "tichu"}),
    Call("PATCH ~",                                DIRECTOR, "entering", {"plan": {"rounds": 2}}),
    Call("PUT ~/title",                            DIRECTOR, "entering", {"name": "Plate"}),
    Call("DELETE ~/title",                         DIRECTOR, "entering"),
    Call("PUT ~/entrants/{entrant}/{label}",       DIRECTOR, "entering", {"name": "Rooks"}),
    Call("DELETE ~/entrants/{entrant}/{label}",    DIRECTOR, "entering"),
    Call("POST ~/entrants",                        MAKES,    "entering", {"entrants": [{"players": ["Eve"]}]}),
    Call("POST ~/bots",                            MAKES,    "entering", {"bots": ["random"]}),
    Call("POST ~/entrant-previews",                DIRECTOR, "entering", {"entrants": [{"players": ["Eve"]}]}),
    Call("POST ~/roster-previews",                 DIRECTOR, "entering", b"Name\nEve\n"),
    Call("POST ~/roster",                          MAKES,    "entering", b"Name\nEve\n"),
    Call("POST ~/check-ins",                       (401, 409, 200, 200, 409), "entering"),
    Call("POST ~/check-ins",                       (401, 403, 403, 200, 200), "entering",
         lambda at: {"player": at.ids["player_id"]}),
    Call("POST ~/entrants/{entrant}/withdraw",     (401, 403, 403, 200, 200), "entering"),
    Call("POST ~/entrants/{entrant}/leave",        DIRECTOR, "entering"),
    Call("POST ~/entrants/{entrant}/return",       DIRECTOR, "withdrawn"),
    Call("POST ~/previews",                        DIRECTOR, "entering"),
    Call("POST ~/rounds",                          MAKES,    "entering"),
    Call("DELETE ~/rounds/{round}",                DIRECTOR, "paired"),
    Call("PUT ~/paused",                           DIRECTOR, "paired", {"paused": True}),
    Call("PUT ~/real",                             DIRECTOR, "paired", {"real": True, "fixture": FIRST_TABLE}),
    Call("POST ~/reports",                         DIRECTOR, "real", {"fixture": FIRST_TABLE, "scores": [3, 1]}),
    Call("POST ~/retractions",                     DIRECTOR, "written", {"fixture": FIRST_TABLE}),
    Call("GET ~/pad?round=1&table=1",              ALL,      "written"),
    Call("GET ~/pad?round=1&table=1",              (403, 403, 403, 200, 200), "duplicate"),
    Call("GET ~/timer",                            ALL,      "real"),
    Call("POST ~/pad/hands",                       (401, 403, 200, 200, 403), "real Tichu",
         {"fixture": FIRST_TABLE, "number": 1, "hand": "70:30"}),
    Call("POST ~/pad/totals",                      (401, 403, 200, 200, 403), "real",
         {"fixture": FIRST_TABLE, "scores": [3, 1]}),
    Call("POST ~/pad/answers",                     (401, 403, 409, 200, 403), "written",
         lambda at: {"fixture": FIRST_TABLE, "agrees": True, "seen": at.cup.get("/pad", **FIRST_TABLE)["version"]}),
    Call("POST ~/scoresheets?round=1&table=1",     MAKES,    "real", lambda _: scoresheet("jolly-roger")),
    Call("POST ~/rounds/{round}/deals",            DIRECTOR, "duplicate"),
    Call("POST ~/disputes",                        (401, 409, 201, 201, 409), "disputed",
         {"fixture": FIRST_TABLE, "step": 1, "reason": "Lag"}),
    Call("POST ~/disputes/{dispute}/case",         DIRECTOR, "disputed"),
    Call("POST ~/rulings",                         DIRECTOR, "disputed",
         {"ruling": "dismiss", "dispute": 1, "reason": "No"}),
    Call("POST ~/amendments",                      MAKES,    "closed", {"reason": "Swapped"}),
    Call("POST ~/close",                           DIRECTOR, "played", {"early": True}),
    Call("GET /v1/seasons",                        ALL,      "counted"),
    Call("POST /v1/seasons",                       MAKES,    "entering", {"title": "Year", "game": "tichu"}),
    Call("GET ^",                                  ALL,      "counted"),
    Call("GET ^/standings",                        ALL,      "counted"),
    Call("GET ^/standings/csv",                    ALL,      "counted"),
    Call("GET ^/site",                             ALL,      "counted"),
    Call("GET ^/bundle",                           ALL,      "counted"),
    Call("PUT ^/counting",                         DIRECTOR, "counted", {"best": 2}),
    Call("PUT ^/title",                            DIRECTOR, "counted", {"name": "League"}),
    Call("DELETE ^/title",                         DIRECTOR, "counted"),
    Call("POST ^/tournaments",                     MAKES,    "closed", lambda at: {"tournament": at.cup.id}),
    Call("DELETE ^/tournaments/{tournament_id}",   DIRECTOR, "counted"),
]
# fmt: on
_TOURNAMENT, _SEASON = "/v1/tournaments/{tournament_id}", "/v1/seasons/{season_id}"
CALLS = [call._replace(route=call.route.replace("~", _TOURNAMENT).replace("^", _SEASON)) for call in _CALLS]


class Moment:
    """A tournament of four, brought to one of the moments that the rows name."""

    def __init__(self, director, name):
        system = "duplicate" if name == "duplicate" else "swiss"
        kind, real = (
            "tichu" if "Tichu" in name else "jolly-roger",
            name in ("real", "real Tichu", "written", "duplicate"),
        )
        cup = self.cup = RemoteTournament(director, kind, system=system, real=real)
        owner = cup.teams[1][0]
        self.callers = {"nobody": Caller(director.http), "stranger": Caller.sign_up(director.http)}
        self.callers |= {"opponent": cup.teams[3][0], "owner": owner, "director": director}
        self.ids = {"tournament_id": cup.id, "player_id": owner.id, "label": "club", "grid": "crosstable"}
        self.ids |= dict.fromkeys(("round", "entrant", "dispute"), 1)
        if name == "withdrawn":
            cup.write("/entrants/1/withdraw")
        legs = [] if name in ("entering", "withdrawn") else [table["legs"][0] for table in cup.pair()]
        if name == "written":
            cup.write("/pad/totals", {"fixture": FIRST_TABLE, "scores": [3, 1]}, by=self.callers["opponent"])
        if name == "disputed":
            cup.play(legs[0], 4)
            cup.write("/disputes", {"game": legs[0]["game"], "step": 4, "reason": "Misclick"}, by=owner)
        if name in ("played", "closed", "stage", "counted"):
            for leg in legs:
                cup.resign(leg)
        if name in ("closed", "stage", "counted"):
            cup.write("/close", {"early": True})
            self.ids["season_id"] = ok(director.post("/v1/seasons", {"title": "Year", "game": cup.get()["game"]}))["id"]
        if name == "counted":
            ok(director.post(f"/v1/seasons/{self.ids['season_id']}/tournaments", {"tournament": cup.id}))
        if name == "stage":
            final = {"title": "Final", "game": "jolly-roger", "after": cup.id, "qualification": {"top": 2}}
            made = director.http.post("/v1/tournaments", headers=director.headers, json=final)
            self.ids["tournament_id"] = made.json()["id"]

    def ask(self, role, call):
        caller, (method, path) = self.callers[role], call.route.split()
        body = call.body(self) if callable(call.body) else call.body
        content = {"content" if isinstance(body, bytes) else "json": body}
        return caller.http.request(method, path.format(**self.ids), headers=caller.headers, **content)
