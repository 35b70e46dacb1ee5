"""A program signs up as a bot, seats one of the server's, and follows a tournament."""

import json

import pytest

from decklog.services.client import Client, ClientError
from support.remote_tournament import RemoteTournament
from support.server import Caller, ok


@pytest.fixture
def director(server):
    made = json.loads(server.run("player", "add", "Dee", "--director", "--json").stdout)
    return Caller(server.http, made["token"], made["id"])


def test_a_bot_makes_its_own_moves_against_the_servers_and_counts_as_a_bot(server):
    with Client(server.url) as client:
        me = client.sign_up("random", bot=True)
        game = client.create("jolly-roger")
        assert client.join(game) == 0
        with pytest.raises(ClientError) as refused:
            client.seat_bot(game, "mybot:choose")
        assert refused.value.code == "bad-request"
        assert client.seat_bot(game, "random") == 1
        turns = client.turns(game)
        first = next(turns)
        client.move(game, first.legal[-1], first.version)
        client.move(game, "resign", next(turns).version)
    query = f"SELECT seats.bot AND players.bot AS bot FROM seats JOIN players USING (player) WHERE player = '{me.id}'"
    assert json.loads(server.run("sql", query, "--json").stdout) == {"bot": True}


def test_a_bot_follows_a_tournament_to_its_close_but_never_directs(server, director):
    cup = RemoteTournament(director, entrants=2, rounds=1)
    with Client(server.url) as client:
        me = client.sign_up("Randy", bot=True)
        assert director.request("PUT", f"/v1/players/{me.id}/director", {"director": True}).status_code == 409
        person = next(iter(cup.people))
        assert director.post(f"/v1/players/{person}/merges", {"other": me.id}).status_code == 409
        stream = client.follow_tournament(cup.id)
        steps = [next(stream)]
        cup.resign(cup.pair()[0]["legs"][0])
        cup.write("/close", {})
        steps += stream
        listed = ok(server.http.get(f"{cup.path}/steps"))
        assert [(step.n, step.told) for step in steps] == [(step["n"], step["told"]) for step in listed]
        assert list(client.follow_tournament(cup.id, after=steps[-2].n)) == steps[-1:]
