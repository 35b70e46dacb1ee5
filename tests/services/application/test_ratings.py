from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from math import exp, sqrt
from random import Random

import pytest

from decklog.domain.bots.bot import random_bot
from decklog.domain.formats.game_logs import as_scoresheet, read_game_logs
from decklog.domain.table.terms import Terms
from decklog.domain.tournaments.events import Award
from decklog.domain.tournaments.results import Fixture, won_by
from decklog.services.application import directing
from decklog.services.application.games import forks, local, play, records
from decklog.services.application.players import access, ratings
from decklog.services.application.tournaments import disputes, rounds
from decklog.services.bootstrap import open_host
from decklog.services.problems import Problem
from decklog.services.settings import Settings
from decklog.services.storage.event_store import SqlEventStore
from support.cli import decklog  # noqa: F401
from support.damage import dump, spoil
from support.games import play_bots
from support.tournaments import FIRST, Event

TABLES = "ratings", "rating_history", "projection_offsets"
GAME = "shanghaien"


def seated(host, *names, kind=GAME, seed=None):
    return host.write(lambda uow: local.start(uow, kind, {}, seed, names)).id


def resigned(host, *names, seat=1, **more):
    """Seat 0 wins, unless it is the one to resign."""
    game = seated(host, *names, **more)
    host.write(lambda uow: play.move_seat(uow, game, seat, "resign"))
    return game


def rated(host, kind=GAME):
    ratings.catch_up(host)
    return {each.name: each for each in host.read(lambda session: ratings.ratings(session, kind, 100))}


def numbers(host, kind=GAME):
    return {name: (each.mu, each.sigma, each.games) for name, each in rated(host, kind).items()}


def some_games(host, games):
    rng = Random(1)
    for _ in range(games):
        resigned(host, *rng.sample(["Ann", "Bob", "Cy"], 2))
        resigned(host, "Ann", "Bob", seed="not rated")


def test_a_win_moves_both_as_weng_and_lin_have_it(host):
    first = resigned(host, "Ann", "Bob")
    resigned(host, "Bob", "Ann")
    ann = rated(host)["Ann"]
    points = host.read(lambda session: ratings.history(session, ann.player, GAME))

    beta, tau = 25 / 6, 25 / 300
    variance = (25 / 3) ** 2 + tau**2
    c = sqrt(2 * variance + 2 * beta**2)
    gain = variance / c / 2
    assert (points[0].log, points[0].games, points[0].mu) == (first, 1, pytest.approx(25 + gain))
    variance = variance * (1 - sqrt(variance) / c * variance / c**2 / 4)
    assert points[0].sigma == pytest.approx(sqrt(variance))

    variance += tau**2
    c = sqrt(2 * variance + 2 * beta**2)
    assert ann.mu == points[1].mu == pytest.approx(25 + gain - variance / c / (1 + exp(-2 * gain / c)))
    assert (ann.rating, ann.games) == (ann.mu - 3 * ann.sigma, 2)
    assert list(rated(host)) == ["Bob", "Ann"]


def test_partners_rise_together_and_each_game_has_its_own_ratings(host):
    resigned(host, "Ann", "Bob", "Cy", "Bob", kind="tichu")
    found = rated(host, "tichu")
    assert found["Ann"].mu == found["Cy"].mu > 25 > found["Bob"].mu
    assert found["Bob"].games == 1
    assert rated(host) == rated(host, "tichu-booster") == {}


def test_only_hosted_games_between_two_sides_that_came_to_an_outcome_count(host):
    seeded = seated(host, "Ann", "Bob", seed="s")
    host.write(lambda uow: play_bots(uow, seeded, {0: random_bot, 1: random_bot}, Random(1)))
    game_log = host.read(lambda session: records.public_log(session, seeded))
    [sheet] = read_game_logs(as_scoresheet(game_log).encode())
    host.write(lambda uow: records.admit(uow, sheet, "a sheet"))

    def fork_and_resign(uow):
        forks.fork(uow, game_log, 5, keep_draws=False, study=True, terms=Terms(), fork_id="f" * 32)
        local.resume(uow, "f" * 32, ["Ann", "Bob"])
        assert play.move_seat(uow, "f" * 32, 1, "resign").table.closed

    host.write(fork_and_resign)
    aborted = seated(host, "Ann", "Bob")
    host.write(lambda uow: directing.act(uow, access.operator(uow), aborted, "abort"))
    seated(host, "Ann", "Bob")
    resigned(host, "Ann", "Ann")
    resigned(host, "Ann", "Bob", "Cy", "Ann", kind="tichu")
    assert rated(host) == rated(host, "tichu") == {}


def test_the_steps_of_games_that_do_not_count_are_never_read(host, monkeypatch):
    some_games(host, 3)
    read, lines = [], SqlEventStore.lines
    monkeypatch.setattr(SqlEventStore, "lines", lambda db, log, *more: read.append(log) or lines(db, log, *more))
    ratings.catch_up(host)
    assert len(read) == 3


def test_a_tournament_counts_at_its_close_by_round_and_table_and_by_the_latest_rulings(host, tmp_path):
    event = Event(host, "round-robin", ["Ann", "Bob", "Cy", "Di"], GAME, real=True)
    event.pair()
    event.report(Fixture(1, 2), 9, 3)
    event.report(FIRST, 9, 3)
    event.pair()
    event.do(rounds.report, Fixture(2, 1), rounds.Score(forfeit=True, winner=0))
    event.report(Fixture(2, 2), 9, 3)
    event.do(disputes.rule, Award(Fixture(1, 1), won_by(1, "award")), "Marked cards.", None)
    assert rated(host) == {}
    event.close()

    with open_host(Settings(tmp_path / "other")) as other:
        for winner, loser in (("Di", "Ann"), ("Bob", "Cy"), ("Ann", "Bob")):
            resigned(other, winner, loser)
        assert numbers(host) == numbers(other)


def test_an_online_game_of_a_tournament_counts_once_and_a_draw_moves_no_estimate(host):
    online = Event(host, "swiss", ["Ann", "Bob"], GAME)
    online.pair()
    online.play(*online.t.running)
    assert rated(host) == {}
    online.close()
    drawn = Event(host, "swiss", ["Cy", "Di"], GAME, real=True)
    drawn.pair()
    drawn.report(FIRST, 5, 5)
    drawn.close()
    found = rated(host)
    assert [each.games for each in found.values()] == [1] * 4
    assert found["Cy"].mu == found["Di"].mu == 25


def test_each_game_of_a_knockout_match_counts_for_those_who_played_it(host):
    event = Event(host, "knockout", ["Ann", "Bob"], GAME, real=True, best_of=3)
    event.pair()
    event.report(Fixture(1, 1, 1), 9, 3)
    event.report(Fixture(1, 1, 2), 3, 9)
    event.close()
    points = host.read(lambda session: ratings.history(session, rated(host)["Ann"].player, GAME))
    assert 25 < points[0].mu < points[1].mu


@pytest.mark.parametrize(("system", "seed"), [("duplicate", None), ("swiss", "simulated")])
def test_duplicate_and_simulations_are_not_rated(host, system, seed):
    event = Event(host, system, ["Ann", "Bob", "Cy", "Di"], GAME, real=True, seed=seed)
    event.pair()
    for table in (1, 2):
        event.report(Fixture(1, table), 9, 3)
    event.close()
    assert rated(host) == {}


class Stopped(Exception):
    pass


@pytest.mark.parametrize("moment", ["before", "after"])
def test_stopping_at_any_commit_misses_nothing_and_counts_nothing_twice(host, monkeypatch, moment):
    some_games(host, 7)
    ratings.catch_up(host)
    due, writing = dump(host, *TABLES), host.store.writing
    assert len(due["rating_history"]) == 14
    monkeypatch.setattr(ratings, "BATCH", 2)

    for stop in range(5):
        commits = count()

        @contextmanager
        def stopping(*locks, stop=stop, commits=commits):
            here = next(commits) == stop
            with writing(*locks) as db:
                yield db
                if here and moment == "before":
                    raise Stopped
            if here:
                raise Stopped

        with monkeypatch.context() as patched, pytest.raises(Stopped):
            patched.setattr(host.store, "writing", stopping)
            ratings.rebuild(host)
        with open_host(host.settings) as restarted:
            ratings.catch_up(restarted)
        assert dump(host, *TABLES) == due


def test_nodes_that_race_get_what_one_alone_would(tmp_path, database_url, monkeypatch):
    settings = Settings(tmp_path / "home", database_url=database_url)
    with open_host(settings) as host, open_host(settings) as other, ThreadPoolExecutor(4) as pool:
        some_games(host, 12)
        monkeypatch.setattr(ratings, "BATCH", 1)
        list(pool.map(ratings.catch_up, [host, other] * 2))
        raced = dump(host, *TABLES)
        monkeypatch.undo()
        ratings.rebuild(host)
        assert raced == dump(host, *TABLES)
        assert sum(each.games for each in rated(host).values()) == 24


def test_db_rebuild_mends_the_ratings(decklog):  # noqa: F811
    with open_host(Settings(decklog.home)) as host:
        some_games(host, 3)
        due = rated(host)
        spoil(host, "UPDATE ratings SET mu = 99")
        decklog("db", "rebuild")
        assert rated(host) == due


def test_an_unknown_game_is_refused(host):
    with pytest.raises(Problem, match="no game 'chess'"):
        rated(host, "chess")
