"""The options `grand`, `double_win` and `last_dragon`, in play and in a log."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from decklog.domain.formats.game_logs import as_scoresheet, read_game_logs
from decklog.domain.games.tichu import GAME
from decklog.domain.games.tichu.house_rules import HouseRules
from decklog.domain.games.tichu.strategy.play_out import final_lead
from decklog.domain.rules.options import configure
from decklog.domain.table.audit import audit
from support import sheets
from support.games import finished, record_of
from support.tampering import edited, resealed
from support.tichu import ALL_GIVE, DEAL, EAST, SOUTH, passes, playing

CHAMPIONSHIP = {"grand": "no", "double_win": 100, "last_dragon": "keep"}
USUAL = {"grand": "yes", "double_win": 200, "last_dragon": "give"}
KEEP = HouseRules(last_dragon="keep")

both_games = pytest.mark.parametrize("kind", ["tichu", "tichu-booster"])


def sheet(options, hands=DEAL):
    deals = "".join(f"deal {seat} {cards}\n" for seat, cards in enumerate(hands))
    return f"game: tichu\nplayers: A, B, C, D\noptions: {options}\n{deals}"


def imported(text):
    (game_log,) = read_game_logs(text.encode())
    return game_log


def created(lines):
    return json.loads(lines[0])["events"][0]


def without_grand():
    return sheets.Table("tichu", *(f"deal {seat} {cards}" for seat, cards in enumerate(DEAL)), options="grand=no")


def test_without_grand_all_14_cards_are_picked_up_and_the_exchange_begins():
    table = without_grand()
    assert (table.view.phase, len(table.awaited)) == ("exchanging", 4)
    assert GAME.view(table.state, 0).seats[0].cards == tuple(DEAL[0].split())
    assert {move.split()[0] for move in table.legal("North")} == {"give", "tichu"}


@pytest.mark.parametrize("word", ["grand", "decline"])
def test_without_grand_it_is_neither_called_nor_declined(word):
    assert "no Grand Tichu in this game" in without_grand().refusal(f"North: {word}")


def test_without_grand_tichu_is_called_once_and_before_the_first_card():
    assert "Grand" not in without_grand().explanation("East: tichu")
    table = without_grand().then("East: tichu", *ALL_GIVE, "North: play mahjong", "West: tichu")
    assert [seat.call for seat in table.view.seats] == [None, "tichu", None, "tichu"]
    assert "already called" in table.refusal("East: tichu")
    assert "has played a card" in table.refusal("North: tichu")


def test_without_grand_a_board_deals_each_seat_14_cards_at_once():
    start = GAME.start(configure(GAME.options, {"grand": "no"}))
    draws = GAME.board_draws(start, lambda draw: draw.at_random(Random(0)))
    assert [len(cards) for _, cards in draws] == [14] * 4


def test_without_grand_the_order_of_a_written_deal_does_not_matter():
    backwards = [" ".join(reversed(cards.split())) for cards in DEAL]
    assert imported(sheet("grand=no", backwards)).table.id == imported(sheet("grand=no")).table.id


def test_a_double_win_may_score_100_and_the_bots_know_it():
    table = playing("5g", south="Kb", calls=("tichu", *["decline"] * 3), house_rules=HouseRules(double_win=100))
    assert final_lead(table.state) == 200
    assert table.then("North: play 5g", "East: pass", "South: play Kb").result.points == (200, 0)


def test_a_dragon_that_ends_the_hand_may_keep_its_trick_and_the_bots_know_it():
    table = playing("dragon", "", "", "9g 9k", out=(EAST, SOUTH), house_rules=KEEP)
    assert "keeps its trick" in table.why("North: play dragon")
    assert table.then("North: play dragon").result.points == (25, 0)
    assert (final_lead(table.state), final_lead(replace(table.state, house_rules=HouseRules()))) == (25, -25)


def test_a_dragon_that_does_not_end_the_hand_is_still_given_away():
    table = playing("dragon", house_rules=KEEP).then("North: play dragon", *passes("East", "South", "West"))
    assert table.legal("North") == ["dragon 1", "dragon 3"]


def test_a_double_win_is_100_or_200():
    assert configure(GAME.options, {"double_win": 150}).reason == "The option double_win is 100 or 200, not '150'."


def test_a_sheet_that_names_the_defaults_is_the_same_game_in_format_1():
    named = imported(sheet("grand=yes, double_win=200, last_dragon=give"))
    assert named.lines == imported(sheet("")).lines
    assert (created(named.lines)["format"], created(named.lines)["options"]) == (1, {"target": 1000, "hands": None})
    assert "options: target=1000\n" in as_scoresheet(named)


@pytest.mark.parametrize("rule", [f"{name}={value}" for name, value in CHAMPIONSHIP.items()])
def test_a_sheet_with_a_house_rule_is_another_game_in_format_2(rule):
    game_log = imported(sheet(rule))
    assert created(game_log.lines)["format"] == 2
    assert game_log.table.id != imported(sheet("")).table.id


@both_games
def test_a_game_under_house_rules_audits_and_is_written_as_a_sheet(host, kind):
    record = record_of(host, finished(host, kind, "1", {"hands": 2, **CHAMPIONSHIP}))
    assert (created(record.lines)["format"], audit(record).verdict.ok) == (2, True)
    (played,) = read_game_logs(bytes(record))
    assert imported(as_scoresheet(played)).table.state == played.table.state


@both_games
def test_a_log_fails_its_audit_with_a_house_rule_in_format_1_or_at_its_default(host, kind):
    lines = record_of(host, finished(host, kind, "1", {"hands": 1, **USUAL})).lines
    options = created(lines)["options"]
    for changes, problem in [
        ({"options": options | {"double_win": 100}}, "needs format 2"),
        ({"options": options | {"double_win": 200}}, "needs format 2"),
        ({"options": options | {"double_win": 200}, "format": 2}, "must be left out"),
    ]:
        verdict = audit(resealed(edited(lines, 0, **changes), [], host.signer)).verdict
        assert (verdict.ok, verdict.step) == (False, 0)
        assert problem in verdict.problem
