import re

import pytest

from decklog.cli.terminal.narration import RECENT_STEPS, Narration
from decklog.services.rendering.text import registry


def positions(result):
    return [int(n) for n in re.findall(r"^Step (\d+) of", result.out, re.MULTILINE)]


@pytest.mark.parametrize("kind", ["shanghaien", "jolly-roger"])
def test_every_step_is_told_in_80_plain_columns(decklog, kind):
    game = decklog("simulate", kind, "--seed", 1, "--json").line
    told = decklog("replay", game["id"][:8]).out
    assert re.findall(r"^(?=[ \d]{4}\d  \S) *(\d+)", told, re.MULTILINE) == list(map(str, range(game["steps"])))
    assert "── Round 2 " in told
    assert "\x1b" not in told
    assert max(map(len, told.splitlines())) <= 80


def test_json_has_the_state_after_the_step(decklog, tichu):
    early, last = decklog("replay", tichu, "--at", 9, "--json").line, decklog("replay", tichu, "--json").line
    assert list(early) == ["id", "game", "at", "finished", "scores", "view"]
    assert (early["id"], early["at"], early["finished"], early["scores"]) == (tichu, 9, False, [0] * 4)
    assert (last["finished"], last["scores"]) == (True, decklog.stored()[0]["scores"])


@pytest.mark.parametrize("seat", ["1", "bob", "South"])
def test_a_seat_is_a_number_or_a_name(decklog, sheet, seat):
    assert "as Bob sees it" in decklog("replay", sheet, "--seat", seat).prose


def test_find_matches_only_what_the_seat_may_see(decklog, tichu):
    def steps(*viewer):
        return [line["at"] for line in decklog("replay", tichu, "--find", card, *viewer, "--json").lines]

    card = decklog("replay", tichu, "--at", 5, "--json").line["view"]["seats"][1]["cards"][3]
    assert steps()[0] == steps("--seat", 1)[0] == 5
    assert 5 not in steps("--seat", 0)


def test_find_matches_event_types(decklog, sheet):
    assert decklog("replay", sheet, "--find", "dicethrown").prose == "3 Ann throws 2 and 5."


def test_a_running_game_is_shown_as_a_spectator_sees_it(decklog, running):
    assert not any(seat["cards"] for seat in decklog("replay", running, "--json").line["view"]["seats"])
    stepped = decklog("replay", running, "--step", typed=">ss").prose
    assert "Ann looks at their cards" in stepped
    assert set(re.findall(r"· as (.+?) sees it", stepped)) == {"a spectator"}


def test_a_running_game_keeps_its_secrets(decklog, running):
    for command, *rest in [
        ("replay", "--seat", 0),
        ("why", "--at", 5, "--seat", 0, "grand"),
        ("export",),
        ("diff", running),
        ("fork", "--at", 5),
    ]:
        assert "still running" in decklog.refuses(command, running, *rest, code=2)


def test_stepping_stays_within_the_game(decklog, sheet):
    assert positions(decklog("replay", sheet, "--step", typed="pn\n\x1b[C\x1b[D>n<qn")) == [0, 0, 1, 2, 1, 4, 4, 0]


def test_stepping_jumps_to_hands_steps_and_matches(decklog, tichu):
    first, second = (line["at"] for line in decklog("replay", tichu, "--find", "HandStarted", "--json").lines)
    stepped = decklog("replay", tichu, "--step", typed="]][g17\nh2\n/is dealt\nfg9999\n")
    assert positions(stepped) == [0, first, second, first, 17, second, first, second, second]
    assert "There is no step '9999'" in stepped.out


def test_the_next_match_tells_only_the_steps_on_the_screen(decklog, tichu, monkeypatch):
    def sentences_told(typed):
        told.clear()
        decklog("replay", tichu, "--step", typed=typed)
        return len(told)

    told, sentence = [], Narration.sentence
    monkeypatch.setattr(Narration, "sentence", lambda narration, n: told.append(n) or sentence(narration, n))
    assert 0 < sentences_told("/passes\nf") - sentences_told("/passes\n") <= RECENT_STEPS


def test_a_search_is_made_anew_through_other_eyes(decklog, tichu):
    card = decklog("replay", tichu, "--at", 5, "--json").line["view"]["seats"][1]["cards"][3]
    _, seen_by_all, *_, seen_by_north = positions(decklog("replay", tichu, "--step", typed=f"/{card}\n<sf"))
    assert seen_by_all == 5 != seen_by_north


def test_stepping_changes_seats(decklog, sheet):
    views = re.findall(r"^Step .* · (.*)$", decklog("replay", sheet, "--step", typed="ssss").out, re.MULTILINE)
    assert views == ["every card shown", "as Ann sees it", "as Bob sees it", "as a spectator sees it", views[0]]


def test_a_game_without_a_drawing_is_listed_plainly(decklog, sheet, monkeypatch):
    monkeypatch.setattr(registry, "find_spec", lambda module: None)
    assert "\npile_size: 42\n" in decklog("replay", sheet, "--at", 4).out
