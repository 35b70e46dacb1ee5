"""A bundle's audit tells all that directors did, and fails a director's step at a table that had no cause."""

import pytest

from decklog.domain.formats.game_logs import read_game_logs
from decklog.domain.log.step import by_host
from decklog.domain.table import events as at_table
from decklog.domain.table.audit import OWN_TABLE
from decklog.domain.table.audit import audit as audit_record
from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments.automatic_steps import ending_of
from decklog.domain.tournaments.results import Fixture, won_by
from decklog.services.application import directing
from decklog.services.application.games import records, steps
from decklog.services.application.tournaments import entries, labels, next_round, renaming, rounds
from decklog.services.application.tournaments.process_manager import submit
from support.bundles import files_of
from support.cli import Decklog
from support.games import record_of
from support.tournament_routes import scoresheet
from support.tournaments import FIRST, Event

GAME = "jolly-roger"
SECOND = Fixture(1, 2)
COULD = "A director or the host could have changed a result, with "


def kinds(verdict):
    return [each["kind"] for each in verdict["interventions"]]


def paired(host, system="swiss", entrants=4, **choices):
    event = Event(host, system, entrants, GAME, **choices)
    event.pair()
    return event


def test_thrown_away_deals_a_reversed_result_and_a_penalty_are_each_listed(host, audit, tmp_path):
    event = paired(host, entrants=2, rounds=1)
    for _ in range(3):
        event.ready(FIRST)
        event.rule(ev.Replay(FIRST))
    event.play_round()
    played = event.t.leg(FIRST).result
    event.rule(ev.Award(FIRST, won_by(int(played.winner == 0), "award")))
    event.rule(ev.Penalty(1, 2))
    event.close()

    verdict = audit(files_of(event), "--key", host.signer.verifier, code=0)
    assert kinds(verdict) == ["replay", "discarded-deal"] * 3 + ["award", "penalty"]
    assert verdict["interventions"][-2]["told"].endswith(f"The result had been {played}.")
    assert verdict["caveats"] == [f"{COULD}3 replays, 3 discarded deals, 1 awarded result and 1 penalty."]
    printed = Decklog(tmp_path / "nowhere")("audit", tmp_path / "bundle.zip").prose
    assert all(f"step {each['step']}: {each['told']}" in printed for each in verdict["interventions"])


def test_a_tournament_that_nobody_touched_has_none_and_says_what_was_proved(host, audit):
    event = paired(host, rounds=1)
    event.finish()
    event.close()
    verdict = audit(files_of(event), "--key", host.signer.verifier, code=0)
    assert (verdict["interventions"], verdict["caveats"]) == ([], [])
    assert verdict["proved"][-1] == "In 2 of them a seat had no key, so who made its moves rests on the host's word."


def test_changes_to_the_field_the_pairing_and_real_results_are_listed(host, audit):
    event = paired(host, rounds=3)
    event.do(next_round.unpair, 1)
    event.enter(2)
    event.pair((1, 2), (3, 4), (5, 6), anyway=True)
    event.ready(FIRST)
    event.do(rounds.mark_real, FIRST, True)
    event.report(FIRST, 30, 20)
    event.report(FIRST, 20, 30)
    event.finish()
    event.do(renaming.rename, "club", 3, "Rooks")
    event.do(entries.withdraw, 1)
    event.do(entries.withdraw, 2, by=event.player(2))
    event.close()
    assert kinds(audit(files_of(event), code=0)) == [
        *("unpairing", "late-entry", "late-entry", "pairing", "real-cards", "discarded-deal"),
        *("report", "correction", "club", "withdrawal", "early-close"),
    ]


def test_a_bundle_tells_of_its_games_and_of_nothing_twice(host, audit):
    event = paired(host, rounds=1)
    event.ready(game := event.game(FIRST))
    event.rule(ev.Pause(FIRST))
    event.rule(ev.Resume(FIRST))
    host.write(lambda uow: directing.look(uow, event.director, game))
    event.finish()
    verdict = audit(files_of(event), code=0)
    assert kinds(verdict) == ["pause", "resume", "look"]
    look = verdict["interventions"][-1]
    assert (look["log"], look["told"]) == (game, "At round 1, table 1: A director looks at the hidden cards.")
    assert isinstance(event.history(game).steps[look["step"]].events[0], at_table.Looked)


@pytest.mark.parametrize("real", [False, True])
def test_a_directors_change_of_a_token_shows_in_the_players_tournament(host, audit, real):
    event = paired(host, entrants=2, rounds=1, real=real)
    player = event.player(1)
    host.write(lambda uow: directing.replace_token(uow, player, player.id))
    assert event.t.format == 1
    host.write(lambda uow: directing.replace_token(uow, event.director, player.id))
    event.report(FIRST, 30, 20) if real else event.finish()
    verdict = audit(files_of(event), code=0)
    assert kinds(verdict) == ["token", "report" if real else "look"]
    assert verdict["interventions"][0]["told"] == "The host replaces the token of 1a."


def test_a_tournament_pauses_aborts_and_resigns_at_its_directors_own_table(host, audit):
    event = paired(host, rounds=2)
    director = event.appoint(event.tables[0][0])
    event.do(next_round.unpair, 1, by=director)
    event.pair()
    event.ready(game := event.game(FIRST))
    event.do(rounds.pause, True, by=director)
    event.do(rounds.pause, False, by=director)
    event.do(entries.withdraw, event.tables[0][1], by=director)
    event.finish()
    assert kinds(audit(files_of(event), code=0)) == ["unpairing", "pause", "resume", "withdrawal", "resignation"]
    assert OWN_TABLE in audit_record(record_of(host, game)).verdict.caveats


@pytest.mark.parametrize(
    ("system", "forged", "problem"),
    [
        ("swiss", lambda own, _: at_table.Paused(own), "has no cause in the tournament's log"),
        ("swiss", lambda own, _: at_table.Looked(own), "Nobody directs their own game"),
        ("swiss", lambda own, _: at_table.TimeGiven(own, 0, 1000), "Nobody directs their own game"),
        ("swiss", lambda own, _: at_table.Resigned(1, own), "had not withdrawn"),
        ("swiss", lambda own, _: at_table.Aborted(own), "aborted while it still counted"),
        ("swiss", lambda _, other: at_table.TokenReplaced(other, 0), "has no cause in the tournament's log"),
        ("duplicate", lambda _, other: at_table.Looked(other), "has no cause in the tournament's log"),
    ],
)
def test_a_directors_step_that_an_honest_host_would_not_write_fails(host, audit, system, forged, problem):
    event = paired(host, system)
    event.ready(game := event.game(FIRST))
    step = forged(event.table(FIRST).players[0], event.table(SECOND).setup.terms.reserved[0])

    def forge(uow):
        writer = steps.writer_for(uow, game)
        writer.enter(by_host(step))
        steps.save(uow, writer)

    host.write(forge)
    event.finish()
    assert problem in audit(files_of(event))["problem"]


def gift_of_time_that_never_came(event):
    event.ready(FIRST)
    reason = event.host.write(lambda uow: labels.reason(uow, event.id, "Late."))
    return ev.Ruled(event.director.id, ev.Time(FIRST, 0, 1000), None, reason)


def dispute_of_no_step(event):
    reason = event.host.write(lambda uow: labels.reason(uow, event.id, "Wrong."))
    return ev.Disputed(1, event.table(FIRST).setup.terms.reserved[0], FIRST, event.game(FIRST), 999, reason)


def scoresheet_with_other_options(event):
    event.do(rounds.mark_real, FIRST, True)
    [sheet] = read_game_logs(scoresheet(GAME, tied_ship="holder"))
    event.host.write(lambda uow: records.admit(uow, sheet, "a sheet"))
    return ev.Reported(event.director.id, FIRST, ending_of(event.t, sheet.table).result, sheet.table.id)


@pytest.mark.parametrize(
    ("forged", "problem"),
    [
        (gift_of_time_that_never_came, "has no step in game"),
        (dispute_of_no_step, "There is no step 999"),
        (scoresheet_with_other_options, "needs the line `options:"),
    ],
)
def test_a_tournaments_step_that_does_not_fit_its_game_fails(host, audit, forged, problem):
    event = paired(host)
    step = forged(event)
    host.write(lambda uow: submit(uow, event.id, step))
    event.finish()
    assert problem in audit(files_of(event))["problem"]
