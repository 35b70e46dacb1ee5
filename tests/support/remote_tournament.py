"""A tournament that is run over HTTP alone."""

import random

from support.server import Caller, ok


class RemoteTournament:
    """`people` are the callers by player id, and `teams` the same by entrant."""

    def __init__(self, director, kind="jolly-roger", entrants=4, options=None, **plan):
        self.director, self.people, self.teams, self.rng = director, {}, {}, random.Random(0)
        founded = ok(
            director.post("/v1/tournaments", {"title": "Cup", "game": kind, "options": options or {}, "plan": plan})
        )
        self.id, self.receipts = founded["id"], [founded["receipt"]]
        self.path = f"/v1/tournaments/{self.id}"
        size = 2 if kind.startswith("tichu") else 1
        teams = [[f"Player {number}{letter}" for letter in "ab"[:size]] for number in range(1, entrants + 1)]
        if teams:
            entries = [{"players": team, "club": f"Club {index // 2}"} for index, team in enumerate(teams)]
            self.admit(self.write("/entrants", {"entrants": entries}))

    @classmethod
    def existing(cls, director, tournament_id):
        cup = cls.__new__(cls)
        cup.director, cup.people, cup.teams, cup.receipts = director, {}, {}, []
        cup.id, cup.path = tournament_id, f"/v1/tournaments/{tournament_id}"
        return cup

    def admit(self, answer):
        for person in answer["people"]:
            caller = self.people[person["player"]] = Caller(self.director.http, person["token"], person["player"])
            self.teams.setdefault(person["entrant"], []).append(caller)

    def get(self, route="", **query):
        return ok(self.director.get(self.path + route, **query))

    def write(self, route, body=None, method="POST", by=None):
        """Keeps the receipt."""
        answer = ok((by or self.director).request(method, self.path + route, body))
        self.receipts.append(answer["receipt"])
        return answer

    def upload(self, route, content, by=None, **query):
        caller = by or self.director
        return caller.http.post(self.path + route, content=content, params=query, headers=caller.headers)

    def pair(self, **body):
        """The tables of the new round."""
        return self.tables(self.write("/rounds", body)["round"])

    def tables(self, number):
        return self.get(f"/rounds/{number}")["tables"]

    def ready(self, leg):
        """Seats both sides, and returns the callers by seat."""
        callers = [caller for entrant in leg["sides"] for caller in self.teams[entrant]]
        seats = {ok(caller.post(f"/v1/games/{leg['game']}/seats"))["seat"]: caller for caller in callers}
        return [seats[seat] for seat in sorted(seats)]

    def play(self, leg, moves=100_000):
        seats, path = self.ready(leg), f"/v1/games/{leg['game']}"
        sight = ok(seats[0].get(path))
        for _ in range(moves):
            if sight["finished"]:
                break
            if sight["seat"] not in sight["awaited"]:
                sight = ok(seats[sight["awaited"][0]].get(path))
            sight = ok(seats[sight["seat"]].post(f"{path}/moves", {"move": self.rng.choice(sight["legal"])}))
        return sight

    def resign(self, leg, seat=1):
        return ok(self.ready(leg)[seat].post(f"/v1/games/{leg['game']}/moves", {"move": "resign"}))

    def finish(self, number):
        """Plays all that is left of a round."""
        while legs := [
            leg for t in self.tables(number) for leg in t["legs"] if leg["game"] and leg["status"] != "ended"
        ]:
            for leg in legs:
                self.play(leg)
