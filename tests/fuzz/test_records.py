"""A game's record, spoilt and sealed again, gets a verdict. What passes of it can be replayed."""

import pytest

from decklog.domain.formats.game_logs import as_scoresheet, read_game_logs
from decklog.domain.games.registry import game_ids
from decklog.domain.rules.refusal import InputError
from decklog.domain.table.history import History
from decklog.domain.table.terms import Clock, Terms
from decklog.services.application import directing
from decklog.services.application.games import forks, play, records
from decklog.services.application.players import access
from decklog.services.files.auditing import audit_file
from support.fuzzing import Forger, fuzz, is_clear, spoilt_file
from support.games import log_of, play_on, pulse, record_of, seat_everyone, started

TIMED = Terms(Clock(2000, 100, on_timeout="default"), grace=5000)


def eventful(host, kind):
    """A game with a clock that runs out, an outage, all that a director can do, and a resignation."""
    game, director = started(host, kind, terms=TIMED), host.write(access.operator)
    play_on(host, game, moves=25)
    host.write(lambda uow: directing.act(uow, director, game, "pause"))
    host.write(lambda uow: directing.give_time(uow, director, game, 0, 100))
    host.write(lambda uow: directing.act(uow, director, game, "resume"))
    for pause in [60_000, *[1000] * 5]:
        later = host.clock.now() + pause
        host.clock.now = host.clock.monotonic = lambda later=later: later
        pulse(host)
    host.write(lambda uow: play.move_seat(uow, game, 0, "resign"))
    return game


def records_of(host, kind):
    """The game, a fork of it, and its scoresheet as an import."""
    game = eventful(host, kind)
    game_log = log_of(host, game)
    fork = host.write(lambda uow: forks.fork(uow, game_log, 5, keep_draws=True)).id
    seat_everyone(host, fork)
    play_on(host, fork, moves=5)
    [sheet] = read_game_logs(as_scoresheet(game_log).encode())
    return [record_of(host, game), record_of(host, fork), host.read(lambda session: records.to_record(session, sheet))]


@pytest.fixture(scope="module")
def forgers(maker):
    return {kind: Forger(records_of(maker, kind), maker.signer) for kind in game_ids()}


def check(data):
    for verdict in audit_file(data, None, {}):
        assert verdict.ok or is_clear(verdict.problem)
    for game_log in read_game_logs(data):
        if not isinstance(game_log, InputError):
            assert History(game_log.lines, game_log.secret).table.head == game_log.table.head
            assert as_scoresheet(game_log).startswith(f"game: {game_log.table.game.id}\n")


@pytest.mark.parametrize("kind", game_ids())
def test_the_samples_are_sound(forgers, kind):
    assert all(verdict.ok for record in forgers[kind].records for verdict in audit_file(bytes(record), None, {}))
    assert all(word in bytes(forgers[kind].records[0]) for word in (b'"Outage"', b'"TimedOut"', b'"Resigned"'))


@pytest.mark.parametrize("kind", game_ids())
@fuzz(100)
def test_a_record_that_is_spoilt_and_sealed_again(forgers, kind, rng):
    check(bytes(forgers[kind].spoilt(rng, rng.choice(forgers[kind].records))))


@fuzz(60)
def test_a_record_that_is_spoilt_as_text(forgers, rng):
    check(spoilt_file(rng, bytes(forgers["jolly-roger"].records[1]).decode()))
