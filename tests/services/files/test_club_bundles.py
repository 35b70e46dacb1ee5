"""A host with its key changes one thing in a club evening's log, and signs it again."""

import pytest

from decklog.services.application.tournaments import entries, rounds, score_pads
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.bundles import files_of, rewritten
from support.tournaments import FIRST, Event, Fixture


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """Nine players. Table 1 uses the pad, table 2 is reported, and round 2 is played online."""
    with open_host(Settings(tmp_path_factory.mktemp("evening"))) as host:
        plan = {"scoring": "victory-points", "seeding": "random", "rounds": 2, "real": True}
        event = Event(host, "individual", 9, "tichu", {"hands": 1, "grand": "no"}, **plan)
        event.do(entries.check_in, event.player(1).id, "luck", by=event.player(1))
        event.pair()
        north, east, *_ = map(event.player, event.t.match(FIRST).entrants)
        event.do(score_pads.enter_hand, FIRST, 1, "70:30", None, by=north)
        event.do(score_pads.answer, FIRST, True, event.t.version, by=east)
        event.do(rounds.report, Fixture(1, 2), rounds.Score(hands=["double North"]))
        event.do(rounds.mark_real, None, False)
        event.pair()
        event.play_round()
        event.do(rounds.close)
        yield event


def test_the_honest_bundle_says_where_its_results_came_from(evening, audit):
    assert audit(files_of(evening), "--key", evening.host.signer.verifier, code=0)["caveats"] == [
        "1 result was entered and confirmed by players at real tables.",
        "1 result was reported from real tables, on a director's word.",
    ]


def swap_partners(event):
    event["partners"][0].reverse()


def another_sits_out(event):
    event["tables"][0][0], event["sitting_out"][0] = event["sitting_out"][0], event["tables"][0][0]


def other_hand(event):
    event["result"]["hands"][0]["double_win"] = None if event["result"]["hands"][0]["double_win"] == 0 else 0


@pytest.mark.parametrize(
    ("kind", "change", "named"),
    [
        (
            "HandEntered",
            lambda event: event["hand"].update(written="75:25", scores=[75, 25]),
            "not the result on the pad",
        ),
        ("HandEntered", lambda event: event["hand"].update(scores=[75, 25]), "does not give those scores"),
        ("HandEntered", lambda event: event["hand"].update(written="70:30, grand North"), "no Grand Tichu"),
        ("Confirmed", lambda event: event.update(player="0" * 16), "Only the players at a table"),
        ("Confirmed", other_hand, "not the result on the pad"),
        ("Reported", other_hand, "does not give those scores"),
        ("GameEnded", other_hand, "not what that game's log gives"),
        ("Paired", swap_partners, "not the one that the draw gives"),
        ("Paired", another_sits_out, "not the one that the draw gives"),
        ("Paired", lambda event: event.update(secret="0" * 64), "not the one committed to"),
        ("Paired", lambda event: event.pop("secret"), "not the one committed to"),
        ("Seeded", lambda event: event["entrants"].reverse(), "not those that the draw gives"),
        ("CheckedIn", lambda event: event.update(entropy="other"), "not those that the draw gives"),
        ("Founded", lambda event: event.update(format=1), "needs format 2"),
    ],
)
def test_a_changed_hand_confirmation_or_draw_fails(evening, audit, kind, change, named):
    assert named in audit(rewritten(evening, kind, change)[0])["problem"]


def test_a_side_cannot_confirm_its_own_entry(evening, audit):
    south = evening.t.leg(FIRST).players[0][1]
    files, n = rewritten(evening, "Confirmed", lambda event: event.update(player=south))
    verdict = audit(files)
    assert (verdict["step"], "the other side confirms" in verdict["problem"]) == (n, True)


@pytest.mark.parametrize(("options", "code"), [({"hands": 1}, 0), ({"hands": 1, "grand": "no"}, 1)])
def test_impossible_totals_are_a_caveat_in_format_1_and_a_failure_in_format_2(host, audit, options, code):
    event = Event(host, "swiss", 2, "tichu", options, real=True)
    event.pair()
    event.report(FIRST, 55, 45)
    verdict = audit(rewritten(event, "Reported", lambda e: e["result"].update(scores=[55, 40]))[0], code=code)
    assert "multiples of 5" in (verdict["problem"] or " ".join(verdict["caveats"]))
