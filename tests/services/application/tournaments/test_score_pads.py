import pytest

from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments.pad_views import timer_sight
from decklog.domain.tournaments.results import Fixture
from decklog.services.application.tournaments import entries, next_round, rounds, score_pads, views
from support.tournaments import FIRST, Event, refused


class Table:
    """The first table of an event with real cards. Players are given by seat."""

    def __init__(self, host, kind="tichu", system="swiss", **choices):
        self.event = Event(host, system, 4, kind, {"hands": 2} if kind == "tichu" else {}, real=True, **choices)
        self.event.pair()
        self.seats = [self.event.person(each.id) for each in self.pad().seats]

    def pad(self, caller=None):
        return self.event.do(score_pads.sight, FIRST, by=caller)

    def enter(self, seat, number, text, seen=None):
        self.event.do(score_pads.enter_hand, FIRST, number, text, seen, by=self.seats[seat])

    def answer(self, seat, agrees=True, seen=None):
        self.event.do(score_pads.answer, FIRST, agrees, seen or self.pad().version, by=self.seats[seat])

    def progress(self):
        return self.event.do(views.overview).unfinished[0].pad


@pytest.fixture
def table(host):
    return Table(host)


def test_a_table_counts_once_the_other_side_has_confirmed_it(table):
    table.enter(0, 1, "30:70, tichu 1a")
    assert table.progress().status == "open"
    table.enter(1, 2, "double East")
    assert (table.progress().status, table.progress().confirmers) == ("complete", ["1a", "1b"])
    assert table.event.t.leg(FIRST).result is None
    with refused("the other side confirms"):
        table.answer(3)
    table.answer(2)
    assert (table.event.t.leg(FIRST).result.scores, table.event.points[3]) == ((130, 270), 1)
    with refused("Only a director can change it"):
        table.enter(0, 1, "70:30", table.pad().version)


def test_a_substitute_waits_until_a_game_on_the_pad_has_ended(table):
    substitute = ev.Substitute(1, table.seats[0].id, table.event.outsider())
    table.enter(0, 1, "70:30")
    with refused("between games"):
        table.event.rule(substitute)
    table.answer(1)
    table.event.rule(substitute)
    assert table.event.t.entrant(1).players[0] == substitute.coming


def test_a_request_that_is_sent_again_writes_nothing_and_undoes_no_correction(table):
    table.enter(0, 1, "70:30")
    version = table.event.t.version
    table.enter(0, 1, "70:30")
    table.enter(1, 1, "70 : 30")
    assert table.event.t.version == version
    table.enter(1, 1, "30:70", version)
    with refused("entered already", "stale"):
        table.enter(0, 1, "70:30")
    with refused("changed the pad", "stale"):
        table.answer(0, seen=version)
    table.answer(0)
    table.answer(0)
    assert (table.event.t.version, [hand.written for hand in table.pad().hands]) == (version + 2, ["30:70"])


def test_hands_come_in_order_up_to_the_last_and_only_from_the_table(table):
    with refused("Hand 1 is the next"):
        table.enter(0, 2, "70:30")
    with refused("Hand 1: Card points add up to 100", "illegal"):
        table.enter(0, 1, "70:40")
    with refused("is not at this table", "malformed"):
        table.enter(0, 1, "70:30, tichu 2a")
    with refused("Only the players at a table", "forbidden"):
        table.event.do(score_pads.enter_hand, FIRST, 1, "70:30", None, by=table.event.player(2))
    table.enter(0, 1, "70:30")
    table.enter(0, 2, "70:30")
    with refused("ends after 2 hands"):
        table.enter(0, 3, "70:30")
    with refused("Only the last hand"):
        table.event.do(score_pads.remove_hand, FIRST, 1, table.pad().version, by=table.seats[0])
    table.event.do(score_pads.remove_hand, FIRST, 2, table.pad().version, by=table.seats[0])
    assert len(table.pad().hands) == 1


def test_the_director_sees_who_disagrees_and_overrules_the_pad(table):
    table.enter(0, 1, "70:30")
    table.answer(1, agrees=False)
    assert (table.progress().status, table.progress().disagreeing) == ("disagreed", ["3a"])
    table.event.do(rounds.report, FIRST, rounds.Score(hands=["30:70", "50:50"]))
    assert (table.pad().status, table.pad().result.scores) == ("counted", (80, 120))


def test_a_two_player_game_has_a_pad_with_totals(host):
    table = Table(host, "shanghaien")
    table.event.do(score_pads.enter_totals, FIRST, (20, 20), 1, None, by=table.seats[0])
    with refused("Other totals", "stale"):
        table.event.do(score_pads.enter_totals, FIRST, (21, 20), None, None, by=table.seats[1])
    table.answer(1)
    assert str(table.event.t.leg(FIRST).result) == "0–1 (20 to 20)"


def test_a_player_who_leaves_does_not_forfeit_the_hands_that_were_entered(table):
    table.enter(0, 1, "70:30")
    table.event.do(entries.withdraw, 1)
    table.answer(1)
    assert table.event.t.leg(FIRST).result.scores == (70, 30)


def test_a_pad_on_a_hidden_board_is_withheld_from_the_other_tables(host):
    table = Table(host, system="duplicate")
    table.enter(0, 1, "85:15")
    with refused("hidden", "secret"):
        table.pad(table.event.player(2))
    [step] = last_steps(table.event)
    assert (step.events, step.told) == ([], "A result on a board that is still hidden.")


def last_steps(event):
    return event.host.read(lambda session: views.steps(session, event.id, event.t.version - 1, 1))


@pytest.mark.parametrize("how", ["retract", "replay"])
def test_a_result_at_the_wrong_table_is_taken_back_and_the_round_unpaired(table, how):
    event = table.event
    event.report(FIRST, 150, 50)
    with refused("Take back what was entered"):
        event.do(next_round.unpair)
    event.do(rounds.retract, FIRST) if how == "retract" else event.rule(ev.Replay(FIRST))
    event.do(next_round.unpair)
    assert event.t.rounds == ()


def test_impossible_totals_need_anyway_and_only_then_does_the_log_leave_format_1(table):
    event = table.event
    with refused("multiples of 5"):
        event.report(FIRST, 55, 40)
    event.do(rounds.report, FIRST, rounds.Score((55, 45), anyway=True))
    assert event.t.format == 1
    event.do(rounds.report, FIRST, rounds.Score((55, 40), anyway=True))
    assert (event.t.format, "no hands can give that" in last_steps(event)[0].told) == (2, True)


def test_the_timer_runs_from_the_pairing_and_stops_in_a_pause(host):
    event = Table(host, round_time=60_000).event

    def left_after(seconds):
        event.time += seconds * 1000
        return timer_sight(event.t, event.time).left

    assert left_after(10) == 50_000
    event.do(rounds.pause, True)
    assert left_after(600) == 50_000
    event.do(rounds.pause, False)
    assert left_after(51) == -1000
    for number in (1, 2):
        event.report(Fixture(1, number), 150, 50)
    assert timer_sight(event.t, event.time) is None
