"""Commands that overlap. The order of events is fixed by the tests, and nothing is timed."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from decklog.domain.table.audit import audit
from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments.evolve import DECODER
from decklog.services.analytics import projection, warehouse
from decklog.services.application import host as host_module
from decklog.services.application import proofs
from decklog.services.application.games import play
from decklog.services.application.players import access, accounts, ratings
from decklog.services.application.tournaments import next_round, renaming
from decklog.services.bootstrap import open_host
from decklog.services.problems import Problem
from decklog.services.settings import Settings
from support.cli import Decklog
from support.games import held_open, record_of, started, table_of
from support.tournaments import FIRST, Event, refused


@pytest.fixture
def other(host):
    """A second node."""
    with open_host(host.settings) as opened:
        yield opened


@pytest.fixture
def two_nodes(tmp_path, postgres):
    with postgres.database() as url:
        settings = Settings(tmp_path / "home", url)
        with open_host(settings) as first, open_host(settings) as second:
            yield first, second


def move(game, notation, seat=0):
    return lambda uow: play.move_seat(uow, game, seat, notation)


def overtaken(command, rival, times=1):
    """The command, during whose first decisions the rival commits. `attempts` counts its decisions."""

    def slow(uow):
        result = command(uow)
        slow.attempts += 1
        if slow.attempts <= times:
            rival()
        return result

    slow.attempts = 0
    return slow


def ledger(host):
    return [entry.id for entry in host.read(lambda session: proofs.entries(session, 0, 100))]


def audits(host):
    return all(
        line["ok"] for line in Decklog(host.settings.home, host.settings.database_url)("audit", "--all", "--json").lines
    )


def between_people(uow):
    game = play.create(uow, "shanghaien", {}).id
    for name in ("Ann", "Bob"):
        play.join(uow, uow.player(accounts.enrol(uow, name).id), game)
    return game


def test_a_command_holds_no_lock_while_it_decides(host, other):
    mine, theirs = started(host), started(host)
    command = overtaken(move(mine, "throw"), lambda: other.write(move(theirs, "throw")))
    assert (host.write(command).receipt.n, command.attempts, table_of(host, theirs).version) == (4, 1, 5)


def test_a_command_whose_game_has_moved_on_is_decided_again(host, other):
    game = started(host)
    command = overtaken(move(game, "resign", 1), lambda: other.write(move(game, "throw")))
    assert (host.write(command).receipt.n, command.attempts) == (6, 2)
    assert audit(record_of(host, game)).verdict.ok


def test_a_command_conflicts_with_a_change_to_a_log_that_it_only_read(host, other):
    read, written = started(host), started(host)

    def resign_unless_thrown(uow):
        return uow.game(read).table.version == 3 and play.move_seat(uow, written, 0, "resign")

    assert host.write(overtaken(resign_unless_thrown, lambda: other.write(move(read, "throw")))) is False
    assert table_of(host, written).version == 3


def test_a_busy_table_cannot_starve_a_command(host, other):
    game = started(host)

    def next_move():
        table = table_of(other, game)
        other.write(move(game, table.legal(table.awaited[0])[0], table.awaited[0]))

    command = overtaken(move(game, "resign"), next_move, times=host_module.OPTIMISTIC_ATTEMPTS)
    assert host.write(command).table.closed
    assert command.attempts == host_module.OPTIMISTIC_ATTEMPTS + 1
    assert ledger(host) == [game]


def test_a_round_is_not_unpaired_while_one_of_its_games_begins(host):
    event = Event(host, "swiss", 4)
    event.pair()
    with refused("has begun"):
        host.write(overtaken(lambda uow: next_round.unpair(uow, event.director, event.id), partial(event.ready, FIRST)))
    assert event.table(FIRST).running


def test_two_teams_cannot_take_one_name_at_once(host):
    event = Event(host, "swiss", 2, "tichu")
    rival = partial(event.do, renaming.rename, "team", 2, "Dragons")
    with refused("Another team"):
        host.write(overtaken(lambda uow: renaming.rename(uow, event.director, event.id, "team", 1, "Dragons"), rival))


def test_two_first_uses_of_a_bot_make_one_player(host, other):
    def bot(uow):
        return accounts.host_player(uow, "random", "bot")

    assert host.write(overtaken(bot, lambda: other.write(bot))).name == "random"


def test_a_move_from_the_cache_is_not_committed_once_its_token_has_been_replaced(host, other):
    ann = host.write(lambda uow: accounts.enrol(uow, "Ann"))
    game = host.write(lambda uow: play.create(uow, "shanghaien", {})).id
    host.write(lambda uow: play.join(uow, uow.caller(ann.token), game))
    host.write(lambda uow: play.join(uow, access.operator(uow), game))
    other.write(lambda uow: access.replace_token(uow, uow.caller(ann.token), ann.id))
    decision = host.decide_from_cache(lambda uow: play.move(uow, uow.caller(ann.token), game, "throw"))
    assert host.commit([decision]) == [False]
    assert table_of(host, game).version == 3


def test_a_tournament_hears_once_of_each_game_when_two_nodes_end_them_all_at_once(host, other):
    event = Event(host, "swiss", 24, clock=None, grace=None)
    event.pair()
    games = list(event.t.running)
    for game in games:
        event.ready(game)
    with ThreadPoolExecutor(len(games)) as pool:
        list(pool.map(lambda node, game: node.write(move(game, "resign")), [host, other] * 6, games))
    steps = map(DECODER.decode, host.read(lambda session: session.lines(event.id)))
    assert sorted(each.game for step in steps for each in step.events if isinstance(each, ev.GameEnded)) == sorted(
        games
    )
    assert sorted(ledger(host)) == sorted(games)
    assert audits(host)


def test_a_hidden_boards_seals_wait_until_it_opens(host):
    event = Event(host, "duplicate", 4, rounds=1)
    event.pair()
    first, last = event.t.running
    event.win(first)
    assert ledger(host) == []
    assert audits(host)
    event.win(last)
    assert ledger(host) == [first, last]


def test_on_postgresql_an_open_commit_holds_up_no_other_game(two_nodes):
    here, there = two_nodes
    slow, quick = started(here), started(here)
    with held_open(here, move(slow, "resign")):
        there.write(move(quick, "throw"))
        there.write(move(quick, "resign"))
        assert table_of(there, started(there)).running
        assert ledger(there) == [quick]
    assert ledger(there) == [quick, slow]


def test_on_postgresql_a_group_does_not_wait_for_the_one_game_that_is_locked(two_nodes):
    here, there = two_nodes
    locked, free = started(here), started(here)
    with held_open(here, move(locked, "throw")):
        assert there.commit([there.decide(move(game, "throw")) for game in (locked, free)]) == [False, True]


def test_no_projection_skips_a_game_when_commits_finish_out_of_order(two_nodes):
    here, there = two_nodes

    def whole_game(uow):
        play.move_seat(uow, between_people(uow), 0, "resign")

    def counted():
        ratings.catch_up(there)
        projection.catch_up(there)
        with warehouse.connect(there) as facts:
            [(games,)] = facts.execute("SELECT count(*) FROM games").fetchall()
        return games, len(there.read(lambda session: ratings.ratings(session, "shanghaien", 10))) // 2

    with held_open(here, whole_game):
        there.write(whole_game)
        assert counted() == (1, 1)
    assert counted() == (2, 2)
    assert audits(there)


@pytest.mark.parametrize("then", ["export", "audit", "retry", "recovery"])
def test_a_seal_reaches_the_ledger_after_a_crash_between_its_commit_and_the_sequencer(two_nodes, then):
    dying, survivor = two_nodes
    game = dying.write(between_people)
    ann = table_of(dying, game).players[0]

    def resign(uow):
        return play.move(uow, uow.player(ann), game, "resign", key="k")

    assert dying.commit([dying.decide(resign)]) == [True]
    assert ledger(survivor) == []
    match then:
        case "export":
            assert audit(record_of(survivor, game)).chain.closing.proof
        case "audit":
            assert audits(survivor)
        case "retry":
            assert survivor.write(resign).table.closed
        case "recovery":
            survivor.run_sequencer()
    assert ledger(survivor) == [game]


def test_a_command_that_ends_a_game_is_not_answered_before_its_seal_is_in_the_ledger(tmp_path, postgres, monkeypatch):
    monkeypatch.setattr("decklog.services.storage.backends.LOCK_SECONDS", 2)
    with postgres.database() as url, open_host(Settings(tmp_path / "home", url)) as host:
        game = started(host)
        with host.store.writing("sequencer") as busy, ThreadPoolExecutor(1) as pool:
            busy.db.control("SET LOCAL idle_in_transaction_session_timeout = 0")
            with pytest.raises(Problem, match="This was stored"):
                pool.submit(host.write, move(game, "resign")).result()
        assert table_of(host, game).closed
