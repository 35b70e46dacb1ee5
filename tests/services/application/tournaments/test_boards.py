"""Duplicate, online."""

import json

import pytest

from decklog.domain.log.chance import commit
from decklog.domain.table.audit import audit
from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments.results import Fixture, Result
from decklog.services.application import directing
from decklog.services.application.games import play
from decklog.services.application.tournaments import entries, rounds
from support.games import record_of
from support.tournaments import FIRST, Event, refused

SECOND = Fixture(1, 2)


def play_out(event, fixture):
    """At random, but with every reroll taken, so that two tables have some in common."""
    event.ready(fixture)
    game = event.game(fixture)

    def command(uow):
        while (table := uow.game(game).table).awaited:
            seat = table.awaited[0]
            legal = table.game.legal(table.state, seat)
            move = "reroll" if "reroll" in table.legal(seat) else table.game.random_move(legal, event.rng)
            play.move_seat(uow, game, seat, str(move))

    event.host.write(command)


def chance_at(event, fixture):
    """What each draw gave, by its purpose."""
    history = event.history(fixture)
    draws = [(history.tables[n - 1].state, entry) for n, entry in history.played() if entry.by is None]
    return {history.game.due(state).purpose: history.game.picked(entry.events) for state, entry in draws}


@pytest.mark.parametrize("kind", ["tichu", "jolly-roger", "shanghaien"])
def test_every_table_of_a_board_has_the_same_chance_however_it_plays_and_the_next_board_has_other(host, kind):
    event = Event(host, "duplicate", 4, kind, seed="boards", boards=2)
    event.pair()
    for fixture in FIRST, SECOND, Fixture(1, 1, 2):
        play_out(event, fixture)
    one, other, following = (chance_at(event, fixture) for fixture in (FIRST, SECOND, Fixture(1, 1, 2)))
    assert event.history(FIRST).played() != event.history(SECOND).played()
    shared, deals = one.keys() & other.keys(), {purpose for purpose in one | other if "deal" in purpose}
    assert deals and deals <= shared
    assert all(one[purpose] == other[purpose] for purpose in shared)
    assert all(one[purpose] != following[purpose] for purpose in deals)
    if kind == "shanghaien":
        assert {word for purpose in shared for word in purpose.split()} >= {"throw", "reroll"}


def test_a_tichu_round_is_three_single_hands_without_boosters(host):
    event = Event(host, "duplicate", 4, "tichu-booster", options={})
    event.pair()
    event.finish()
    setups = [event.table(game).setup for game in event.t.games]
    assert [(setup.game.id, setup.options["hands"]) for setup in setups] == [("tichu", 1)] * 6


def test_a_board_opens_with_its_last_table_and_its_secret_is_the_one_committed_to(host):
    event = Event(host, "duplicate", 4)
    commitment = event.t.commitments[0]
    event.do(entries.check_in, event.player(1).id, "my entropy", by=event.player(1))
    event.pair()
    event.play(FIRST)
    with refused("stays hidden", "secret"):
        record_of(host, event.game(FIRST))
    event.play(SECOND)
    assert commit(event.t.rounds[0].secrets[1]) == commitment
    assert audit(record_of(host, event.game(FIRST))).verdict.ok


def test_a_board_is_never_replayed_not_even_with_real_cards_but_an_average_can_be_awarded(host):
    event = Event(host, "duplicate", 4)
    event.pair()
    event.play(FIRST, 3)
    with refused("never replayed"):
        event.rule(ev.Replay(FIRST))
    for table in FIRST, None:
        with refused("never replayed"):
            event.do(rounds.mark_real, table, True)
    event.rule(ev.Award(FIRST, Result((1, 1), "award", averages=("avg++", "avg-"))))
    event.win(SECOND)
    assert event.points == {1: 0.8, 4: 0.4, 2: 0.6, 3: 0.2}


def test_taking_the_token_of_one_who_has_played_a_shut_board_is_a_look_at_it(host):
    event = Event(host, "duplicate", 4, boards=1)
    event.pair()
    event.win(FIRST)
    (first, _), (other, _) = event.tables
    rival, done, before = event.appoint(other), event.player(first).id, event.t.version
    with refused("ask a deputy"):
        host.write(lambda uow: directing.replace_token(uow, rival, done))
    host.write(lambda uow: directing.replace_token(uow, event.director, done))
    added = host.read(lambda session: session.lines(event.id, before))
    assert [json.loads(line)["events"][0]["type"] for line in added] == ["Upgraded", "TokenReplaced", "Looked"]
