"""Two nodes are asked at the same moment."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.hall import Listener
from support.server import Caller, RemoteGame, code, ok


@pytest.fixture
def together():
    """Sends each (server, seat, body) at once."""

    def send(game, *moves):
        def post(server, seat, body):
            return Caller(server.http, game.players[seat].token).post(f"{game.path}/moves", body)

        return [sent.result() for sent in [pool.submit(post, *move) for move in moves]]

    with ThreadPoolExecutor(8) as pool:
        yield send


def moves_in(game):
    game.move(0, "resign")
    steps = ok(game.players[0].get(f"{game.path}/steps"))
    return [(step["by"], step["move"]) for step in steps if step["move"] not in (None, "resign")]


def test_of_two_conflicting_moves_one_wins_a_thousand_times(nodes, database_url, redis, together):
    both, wins = nodes.pair(database=database_url, redis=redis), Counter()
    while wins.total() < 1000:
        game, won = RemoteGame(both[0].http, "shanghaien", seed=wins.total()), []
        with Listener(both[0], game) as here, Listener(both[1], game) as there:
            while wins.total() < 1000 and (due := game.next_move()):
                seat, move, version = due
                rivals = game.rng.sample(both, 2)
                moves = [move, game.rng.choice(game.sight(seat)["legal"])]
                bodies = [{"move": each, "expected_version": version} for each in moves]
                answers = together(game, (rivals[0], seat, bodies[0]), (rivals[1], seat, bodies[1]))
                [winner] = [at for at, answer in enumerate(answers) if answer.is_success]
                assert code(answers[1 - winner]) == (409, "stale")
                wins[rivals[winner].port] += 1
                won.append((seat, moves[winner]))
            assert moves_in(game) == won
            here.hears_all()
            there.hears_all()
    assert len(wins) == 2


def test_simultaneous_moves_each_land_once_and_of_a_seats_two_exchanges_one_is_refused(nodes, database_url, together):
    both = nodes.pair(database=database_url)
    for seed in range(10):
        game = RemoteGame(both[0].http, "tichu", seed)
        declines = [(both[seat % 2], seat, {"move": "decline"}) for seat in range(4)]
        assert [answer.status_code for answer in together(game, *declines)] == [200] * 4

        exchanges = []
        for seat in range(4):
            two = game.rng.sample([move for move in game.sight(seat)["legal"] if move != "tichu"], 2)
            exchanges += [(server, seat, {"move": move}) for server, move in zip(both, two, strict=True)]
        answers = together(game, *exchanges)
        assert [code(answer) for answer in answers if not answer.is_success] == [(422, "illegal")] * 4

        landed = [move for move, answer in zip(exchanges, answers, strict=True) if answer.is_success]
        assert [seat for _, seat, _ in landed] == [0, 1, 2, 3]
        assert sorted(moves_in(game)) == sorted((seat, body["move"]) for _, seat, body in declines + landed)
