"""Victory points and game points, for fixed pairs and for single players."""

import pytest

from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments.results import Fixture, won_by
from decklog.services.application.tournaments import entries, rounds
from support.tournaments import FIRST, Event, refused

HANDS = ["30:70, tichu North", "50:50", "double East, lost grand East"]


def club(host, system="individual", entrants=4, scoring="victory-points", hands=3, **choices):
    event = Event(host, system, entrants, "tichu", {"hands": hands}, **{"real": True, "scoring": scoring} | choices)
    event.pair()
    return event


def by_seat(event, values):
    return [values[entrant] for entrant in event.t.match(FIRST).entrants]


@pytest.mark.parametrize(
    ("scoring", "points", "sitting_out"),
    [("victory-points", [3, 4], 3), ("game-points", [180, 120], 150), ("match", [1, 0], 0.5)],
)
def test_both_partners_get_their_sides_points_and_who_sits_out_gets_a_level_round(host, scoring, points, sitting_out):
    event = club(host, entrants=5, scoring=scoring)
    event.do(rounds.report, FIRST, rounds.Score(hands=HANDS))
    assert by_seat(event, event.points) == points * 2
    assert event.points[event.t.rounds[0].sitting_out[0]] == sitting_out


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_level_pairs_are_parted_by_game_points(host, system):
    event = club(host, system, 3, hands=2)
    event.do(rounds.report, FIRST, rounds.Score(hands=["100:0", "45:55"]))
    assert set(event.points.values()) == {2}
    assert (by_seat(event, event.tiebreak("game-points")), by_seat(event, event.places)) == ([145, 55], [1, 3])


def test_victory_points_need_each_hand_and_count_only_those_that_were_played(host):
    event = club(host)
    with refused("totals alone are not enough"):
        event.report(FIRST, 180, 120)
    event.do(rounds.report, FIRST, rounds.Score(hands=HANDS[:1]))
    assert by_seat(event, event.points) == [2, 0, 2, 0]


@pytest.mark.parametrize("how", ["withdraws", "is reported absent", "does not sit down"])
def test_a_forfeit_costs_only_the_player_who_is_missing(host, how):
    event = club(host, real=how != "does not sit down", grace=2000)
    if how == "withdraws":
        event.do(entries.withdraw, event.t.match(FIRST).entrants[2])
    elif how == "is reported absent":
        event.do(rounds.report, FIRST, rounds.Score(forfeit=True, absent=[2]))
    else:
        event.ready(FIRST, 0, 1, 3)
        event.serve(4)
    assert (by_seat(event, event.points), by_seat(event, event.tiebreak("game-points"))) == (
        [3, 3, 0, 3],
        [150, 150, 0, 150],
    )


def test_a_player_who_withdraws_in_mid_game_resigns_in_their_own_seat(host):
    event = club(host, real=False)
    event.play(game := event.game(FIRST), 3)
    event.do(entries.withdraw, event.t.match(FIRST).entrants[3])
    assert (event.history(game).steps[-2].events[0].seat, event.t.leg(FIRST).result.winner) == (3, 0)


def test_an_award_leaves_nothing_of_the_scores_that_it_replaces(host):
    event = club(host, scoring="game-points")
    event.do(rounds.report, FIRST, rounds.Score(hands=["double North"]))
    event.rule(ev.Award(FIRST, won_by(1, "forfeit")))
    assert (by_seat(event, event.points), by_seat(event, event.tiebreak("difference"))) == ([0, 150] * 2, [0] * 4)


def test_a_player_who_has_left_a_fixed_schedule_gets_nothing_for_sitting_out(host):
    event = club(host, entrants=5, partners="all")
    event.do(rounds.report, FIRST, rounds.Score(hands=HANDS))
    before = event.points
    event.do(entries.withdraw, 2)
    event.pair()
    assert (event.t.rounds[1].sitting_out, event.points[2]) == ((2,), before[2])


def test_after_a_resignation_the_played_hands_count_and_the_winners_get_the_rest_as_a_bye(host):
    event = club(host, real=False)
    while not event.table(FIRST).state.results:
        event.play(FIRST, 10)
    event.win(FIRST, 1)
    [hand] = event.t.leg(FIRST).result.hands
    assert by_seat(event, event.tiebreak("game-points"))[:2] == [hand.scores[0], hand.scores[1] + 100]


def test_a_swiss_by_game_points_still_avoids_a_rematch(host):
    event = club(host, "swiss", 4, "game-points", hands=1000, rounds=3)
    met = set()
    for number in (1, 2, 3):
        met |= set(map(frozenset, event.tables))
        event.report(Fixture(number, 1), 100_000, 100_000)
        event.report(Fixture(number, 2), 0, 0)
        if number < 3:
            event.pair()
    assert len(met) == 6


@pytest.mark.parametrize(
    ("kind", "system", "options", "choices", "reason"),
    [
        ("shanghaien", "individual", {}, {}, "has no partners"),
        ("shanghaien", "swiss", {}, {"scoring": "victory-points"}, "has no hands"),
        ("tichu", "swiss", {}, {"scoring": "victory-points"}, "Give the option hands"),
        ("tichu", "knockout", {}, {"scoring": "game-points"}, "its own scoring"),
        ("tichu", "duplicate", {}, {"scoring": "game-points"}, "its own scoring"),
        ("tichu", "swiss", {}, {"partners": "all"}, "for an individual event"),
        ("tichu", "individual", {}, {"tiebreaks": ["buchholz"]}, "a tie-break is"),
    ],
)
def test_a_plan_that_cannot_work_is_refused(host, kind, system, options, choices, reason):
    with refused(reason, "malformed"):
        Event(host, system, 0, kind, options, **choices)


def test_everybody_with_everybody_needs_a_field_that_has_a_schedule_and_keeps_it(host):
    event = Event(host, "individual", 6, "tichu", partners="all", real=True)
    with refused("not with 6. Choose partners=drawn"):
        event.pair()
    event.do(entries.withdraw, 6)
    event.pair()
    assert event.t.length == 5
    with refused("takes late entrants"):
        event.enter()


def test_seats_by_hand_that_repeat_a_partner_need_anyway(host):
    event = club(host)
    event.do(rounds.report, FIRST, rounds.Score(hands=HANDS))
    with refused("2 repeated partnerships"):
        event.pair(*event.t.match(FIRST).by_side)
    event.pair(*event.t.match(FIRST).by_side, anyway=True)
    assert event.t.match(Fixture(2, 1)).entrants == event.t.match(FIRST).entrants
