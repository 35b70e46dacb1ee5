"""Every command, at random, whether it makes sense or not."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments import grids, matches
from decklog.domain.tournaments.evolve import fold
from decklog.domain.tournaments.results import Fixture, won_by
from decklog.services.application.tournaments import amending, bundles, entries, labels, next_round, rounds, score_pads
from decklog.services.files.bundles import audit_bundle
from decklog.services.problems import Problem
from support.tournaments import Event

COMMANDS = 150
PLANS = {
    "swiss": {"rounds": 6},
    "round-robin": {"cycles": 2},
    "knockout": {"best_of": 2},
    "duplicate": {"boards": 2},
    "individual": {"rounds": 6, "scoring": "victory-points", "seeding": "random"},
}

VARIANTS = {
    "swiss": {"scoring": "game-points", "signed": True},
    "round-robin": {"scoring": "game-points"},
    "knockout": {"third_place": True},
    "individual": {"partners": "all", "scoring": "match"},
}


def report(event, fixture, first, second):
    points = 50 + 5 * (first - second)
    by_hands = rounds.Score(hands=[f"{points}:{100 - points}"])
    event.do(rounds.report, fixture, by_hands if event.t.game.hand_notation else rounds.Score((first, second)))


def commands(event, rng):
    """Each with its weight."""
    t, coin = event.t, rng.random() < 0.5
    entrant = rng.randint(1, len(t.entrants))
    fixtures = [
        Fixture(number, table, leg)
        for number, each in enumerate(t.rounds, 1)
        for table, match in enumerate(each.matches, 1)
        for leg in matches.legs_of(t, match)
    ]
    wild = Fixture(*rng.choices(range(4), k=3))
    fixture = rng.choice([*fixtures, *fixtures[-4:], wild])
    party = rng.choice(t.match(fixture).entrants) if fixture in fixtures else entrant
    waiting = [Fixture(number, table, matches.open_legs(t, match)[0]) for number, table, match in t.pending()]
    game = rng.choice([*t.running] or [*t.games] or ["0" * 32])
    dispute = rng.choice([None, *(each.filed.dispute for each in t.disputes if each.open)])
    player, side = event.player(entrant), rng.choice((0, 1, None))
    shuffled = rng.sample(range(1, len(t.entrants) + 1), len(t.entrants))

    def ruling(made):
        return lambda: event.rule(made, dispute)

    def at_the_pad(command, *arguments):
        at = rng.choice([*waiting, fixture])
        seated = event.person(rng.choice(matches.seats_of(t, at))) if at in fixtures else player
        pad = t.leg(at).pad
        numbered = (len(pad.hands) + coin,) if command is score_pads.enter_hand else ()
        event.do(command, at, *numbered, *arguments, pad.version, by=seated)

    def outage():
        event.time += 30_000

    return [
        (12, lambda: event.pair(anyway=True)),
        (1, lambda: event.pair(*zip(shuffled[::2], shuffled[1::2], strict=False), anyway=coin)),
        (1, lambda: event.do(next_round.unpair)),
        (1, event.enter),
        (1, lambda: event.do(entries.check_in, player.id, "entropy", by=player)),
        (0.5, lambda: event.do(entries.replan, {}, {"margin": 5})),
        (0.6, lambda: event.do(entries.withdraw, entrant)),
        (3, lambda: event.do(entries.readmit, entrant)),
        (1, lambda: event.do(entries.grant_leave, entrant, coin)),
        (2, lambda: event.ready(game, int(coin))),
        (6, lambda: event.play(game, rng.choice((0, 3, 8)))),
        (1, lambda: event.play(game)),
        (16, lambda: event.win(game, int(coin))),
        (3, lambda: event.serve(2)),
        (1, outage),
        (2, lambda: event.do(rounds.pause, rng.random() < 0.25)),
        (2, lambda: event.do(rounds.mark_real, fixture, coin)),
        (0.5, lambda: event.do(rounds.mark_real, None, rng.random() < 0.3)),
        (5, lambda: report(event, rng.choice([*waiting, fixture]), *rng.choices(range(3), k=2))),
        (1, lambda: event.do(rounds.retract, fixture)),
        (2, lambda: at_the_pad(score_pads.enter_hand, rng.choice(("70:30", "double 1, grand 3", "70:40")))),
        (2, lambda: at_the_pad(score_pads.enter_totals, (3, 1), side)),
        (4, lambda: at_the_pad(score_pads.answer, rng.random() < 0.8)),
        (1, lambda: event.do(rounds.report, fixture, rounds.Score(None, side, forfeit=True))),
        (3, lambda: event.dispute(fixture, party, rng.choice((None, 0, 2)))),
        (3, ruling(ev.Dismiss())),
        (3, ruling(ev.Award(fixture, won_by(side, rng.choice(("award", "forfeit")))))),
        (4, ruling(ev.Replay(fixture, rng.choice((None, 0, 2, 4, 9))))),
        (2, ruling(rng.choice((ev.Pause, ev.Resume))(fixture))),
        (1, ruling(ev.Time(fixture, rng.randrange(4), 1000))),
        (1, ruling(ev.Penalty(entrant, rng.randrange(3)))),
        (1, lambda: event.rule(ev.Substitute(entrant, player.id, event.outsider()))),
        (0.3, ruling(ev.Disqualify(entrant))),
    ]


def check(event):
    t = event.t
    playing = Counter(each for game in t.running for side in t.games[game].sides for each in side)
    assert max(playing.values(), default=1) == 1
    for game, begun in t.running.items():
        assert (event.table(game).started, event.table(game).closed) == (begun, False)
    for number, table, match in t.pending():
        assert match.real or matches.held_up(t, number, table) or not playing.keys().isdisjoint(match.entrants)


def check_thoroughly(event):
    t = event.t
    assert fold(event.host.read(lambda session: session.lines(t.id))) == t
    names = event.host.read(lambda session: labels.names(session, t))
    assert len(grids.ranking(t, names).rows) == len(grids.crosstable(t, names).rows) == len(t.seeds)


def bring_to_a_close(event):
    """By playing and reporting alone, once the disputes are dismissed."""
    for dispute in event.t.disputes:
        if dispute.open:
            event.rule(ev.Dismiss(), dispute.filed.dispute)
    while not event.t.closed:
        event.finish()
        if waiting := next(event.t.pending(), None):
            number, table, match = waiting
            report(event, Fixture(number, table, matches.open_legs(event.t, match)[0]), 1, 0)
            continue
        try:
            event.pair(anyway=True)
        except Problem as problem:
            assert any(words in str(problem) for words in ("have been paired", "Fewer than", "tournament needs"))
            event.do(rounds.close, early=True)


def try_a_command(event, rng):
    weights, choices = zip(*commands(event, rng), strict=True)
    with suppress(Problem):
        rng.choices(choices, weights)[0]()


def amend_at_random(event, rng):
    """Nothing is played in an amendment, so a decider that a correction calls for is awarded."""
    games = event.t.games
    event.do(amending.amend, "Some results were wrong.")
    for _ in range(COMMANDS // 3):
        try_a_command(event, rng)
    while waiting := next(event.t.pending(), None):
        number, table, match = waiting
        event.rule(ev.Award(Fixture(number, table, matches.open_legs(event.t, match)[0]), won_by(0, "award")))
    event.do(rounds.close)
    assert event.t.games == games


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("system", PLANS)
def test_whatever_is_asked_the_event_stays_sound_and_can_be_closed(host, tmp_path, system, seed):
    rng, kind = Random(f"{system}/{seed}"), ("shanghaien", "tichu", "jolly-roger")[seed % 3]
    kind = ("tichu", "tichu-booster")[seed % 2] if system == "individual" else kind
    entrants = rng.randint(*{"knockout": (7, 12), "duplicate": (5, 7), "individual": (7, 10)}.get(system, (4, 6)))
    plan = PLANS[system] | (VARIANTS.get(system, {}) if seed >= 4 else {})
    entrants = 9 if "partners" in plan else entrants
    event = Event(host, system, entrants, kind, seed="walk", grace=7000, clock={"time": 5000}, **plan)
    for n in range(COMMANDS):
        try_a_command(event, rng)
        check(event)
        if n % 25 == 0:
            check_thoroughly(event)
    assert event.t.games
    bring_to_a_close(event)
    if seed % 2:
        amend_at_random(event, rng)
    check_thoroughly(event)
    bundle = tmp_path / "bundle.zip"
    bundle.write_bytes(host.read(lambda session: bundles.export_bundle(session, event.id)))
    logs = len(event.t.games) + len(event.t.amendments) + 1
    assert [verdict.problem for _, verdict in audit_bundle(bundle, None, {})] == [None] * logs
