"""Nothing that destroys a game or a result is stored before its caller has heard of that."""

from functools import partial

import pytest

from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments.results import Fixture
from decklog.domain.tournaments.views import tournament_sight
from decklog.services.application.tournaments import disputes, entries, next_round, rounds, views
from decklog.services.application.tournaments.confirmation import Unconfirmed, if_harmless
from support.tournaments import FIRST, Event, result

SECOND, FINAL = Fixture(1, 2), Fixture(2, 1)
AT_FIRST = "Round 1, table 1, 1a against 3a: "


def held_back(event, command, *arguments):
    """What the command would destroy. One that destroys nothing is stored, and any other is not."""
    before = event.t.version
    try:
        event.host.write(partial(if_harmless, command=lambda uow: command(uow, event.director, event.id, *arguments)))
    except Unconfirmed as refusal:
        assert event.t.version == before
        return refusal.consequences
    assert event.t.version > before
    return []


def ruling(made):
    return disputes.rule, made, "As I saw it.", None


@pytest.fixture
def swiss(host):
    event = Event(host, "swiss", 4)
    event.pair()
    return event


@pytest.mark.parametrize(
    ("command", "loss"),
    [
        ((rounds.mark_real, None, True), "the running game is aborted."),
        ((rounds.mark_real, FIRST, True), "the running game is aborted."),
        (ruling(ev.Replay(FIRST)), "the running game is aborted."),
        (ruling(ev.Award(FIRST, result("1-0"))), "the running game is aborted."),
        ((entries.withdraw, 1), "the running game is resigned."),
    ],
)
def test_a_running_game_is_named_before_it_is_ended(swiss, command, loss):
    swiss.play(FIRST, 3)
    assert held_back(swiss, *command) == [AT_FIRST + loss]
    assert swiss.table(FIRST).outcome is None


def test_what_loses_nothing_is_stored_at_once(swiss):
    assert held_back(swiss, rounds.mark_real, None, True) == []
    assert held_back(swiss, rounds.report, FIRST, rounds.Score((3, 1))) == []
    assert held_back(swiss, rounds.report, FIRST, rounds.Score((3, 1))) == []
    assert held_back(swiss, *ruling(ev.Penalty(1, 1))) == []


def test_a_result_is_named_before_it_is_replaced_or_taken_back(swiss):
    swiss.do(rounds.mark_real, None, True)
    swiss.report(FIRST, 3, 1)
    earlier = AT_FIRST + "the result 1–0 (3 to 1) is "
    assert held_back(swiss, rounds.report, FIRST, rounds.Score((1, 3))) == [earlier + "replaced by 0–1 (1 to 3)."]
    assert held_back(swiss, rounds.retract, FIRST) == [earlier + "taken back."]
    assert held_back(swiss, *ruling(ev.Replay(FIRST))) == [earlier + "taken back."]


def test_a_disqualification_names_the_place_and_the_forfeit_and_unpairing_names_that_forfeit(swiss):
    assert held_back(swiss, *ruling(ev.Disqualify(1))) == [
        "1a is disqualified, and gets no place in the standings.",
        AT_FIRST + "the game is forfeited.",
    ]
    swiss.rule(ev.Disqualify(1))
    assert held_back(swiss, next_round.unpair) == [AT_FIRST + "the result 0–1 by forfeit is taken back."]


def test_a_withdrawal_from_a_round_robin_is_final_and_may_strike_results(host):
    event = Event(host, "round-robin", 4, real=True)
    event.pair()
    event.report(FIRST, 3, 1)
    assert held_back(event, entries.withdraw, 1) == [
        "1a leaves for good, and cannot return.",
        "1 result of 1a will be struck out, for the opponents too.",
    ]


def test_a_corrected_semi_final_says_what_becomes_of_the_final(host):
    event, upset = Event(host, "knockout", 4, real=True), rounds.Score((1, 3))
    event.pair()
    event.report(FIRST, 3, 1)
    event.report(SECOND, 3, 1)
    event.pair()
    assert held_back(event, rounds.report, FIRST, upset)[1:] == ["Round 2, table 1 becomes 2a against 4a."]

    event.report(FINAL, 3, 1)
    [_, misfit] = held_back(event, rounds.report, FIRST, upset)
    assert misfit.startswith("Round 2, table 1, 1a against 2a, no longer fits") and "4a does not go on" in misfit
    event.do(rounds.report, FIRST, upset)
    assert tournament_sight(*host.read(lambda session: views.named(session, event.id))).warnings == [misfit]
    event.do(rounds.retract, FINAL)
    assert event.tables == [(2, 4)]


def test_a_result_on_a_hidden_board_cannot_be_read_or_guessed_from_the_warning(host):
    event = Event(host, "duplicate", 4, real=True)
    event.pair()
    event.report(FIRST, 3, 1)
    right, wrong = (held_back(event, rounds.report, FIRST, rounds.Score(guess)) for guess in ((3, 1), (1, 3)))
    assert right == wrong == ["Round 1, table 1, 1a against 4a: the result that it has is replaced by another."]
