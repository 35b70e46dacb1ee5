"""Redis or PostgreSQL goes away."""

import time

from redis import Redis

from support.backends import Postgres
from support.hall import ENDLESS, Hall, Listener
from support.nodes import errors, metric
from support.server import Caller, RemoteGame, ok, until


def until_redis_is(up, *servers):
    until(lambda: all(metric(server, "decklog_redis_up") == up for server in servers))


def share_a_limit(here, there):
    """Whether a token that has used up its 100 requests here is refused there, well before 100 more."""
    token = Caller.sign_up(here.http).token
    until(lambda: any(Caller(here.http, token).get("/v1/me").status_code == 429 for _ in range(101)))
    for _ in range(30):
        if Caller(there.http, token).get("/v1/me").status_code == 429:
            return True
        time.sleep(0.05)
    return False


def test_play_outlives_redis_and_then_a_restart_of_postgresql(nodes, redis):
    postgres = nodes.enter_context(Postgres())
    both = nodes.pair(database=postgres.url(), redis=redis)
    until_redis_is(True, *both)
    hall = Hall(both, games=8)
    with Listener(both[1], hall.games[0]) as listener:
        with hall:
            hall.plays_on()
            redis.crash()
            until_redis_is(False, *both)
            hall.plays_on()
            listener.hears_all()
            assert hall.troubles == []

            postgres.crash()
            hall.meets("unavailable")
            assert [server.http.get("/health").status_code for server in both] == [503, 503]
            postgres.start()
            hall.plays_on()

            redis.start()
            until_redis_is(True, *both)
            hall.plays_on()
        listener.hears_all()
    assert set(hall.troubles) == {"unavailable"}
    assert [errors(server) for server in both] == [[], []]


def test_wake_ups_go_through_redis_before_and_after_its_restart(nodes, redis):
    never_polling = {"server.live.feed.POLL_SECONDS": 3600, "server.live.relay._PING_SECONDS": 3600}
    here, there = nodes.pair(redis=redis, tuned=never_polling)
    until_redis_is(True, here, there)
    game = RemoteGame(here.http, "tichu", options=ENDLESS)
    with Listener(there, game) as listener:
        game.play(5)
        listener.hears_all()

        redis.crash()
        until_redis_is(False, here, there)
        game.play(5)
        assert listener.heard[-1] < game.sight()["version"]

        redis.start()
        until_redis_is(True, here, there)
        listener.hears_all()
        game.play(5)
        listener.hears_all()


def test_rate_limits_are_shared_through_redis_before_and_after_its_restart(nodes, redis):
    both = nodes.pair(redis=redis, DECKLOG_RATE_LIMIT="1000")
    until(lambda: share_a_limit(*both))
    redis.crash()
    assert not share_a_limit(*both)
    redis.start()
    until(lambda: share_a_limit(*both))


def test_a_redis_that_falls_silent_is_noticed_and_streams_deliver_without_it(nodes, redis):
    both = nodes.pair(redis=redis, tuned={"server.live.relay._TIMEOUT_SECONDS": 1})
    until_redis_is(True, *both)
    game = RemoteGame(both[0].http, "tichu", options=ENDLESS)
    with Listener(both[0], game) as here, Listener(both[1], game) as there:
        with Redis.from_url(redis.url) as client:
            client.client_pause(600_000)
        game.play(10)
        here.hears_all()
        there.hears_all()
    until_redis_is(False, *both)
    ok(both[1].http.get("/health"))
