"""The grammar and the quirks of BrettspielWelt logs, on a hand that was made up for the purpose."""

import re
from random import Random

import pytest

from decklog.domain.games.tichu import GAME
from decklog.domain.games.tichu.bsw import read_logs
from decklog.domain.rules.refusal import InputError
from decklog.domain.rules.transcript import Lineup
from support.bsw import DEAL, EXCHANGE, GREENS, HAND, OPENING, RESULT, THREE_PASS, WHOLE_GAME

PLAYERS = ("ann", "bob", "cyd", "dee")


def read(text):
    (game,) = read_logs(GAME, text)
    assert not isinstance(game, InputError), str(game)
    return game


def moves(text):
    return [f"{entry.by}: {entry.move}" for entry in read(text).entries if entry.move]


def changed(old, new, text=HAND):
    assert old in text
    return text.replace(old, new, 1)


def line_of(part, text):
    return text[: text.rindex(part)].count("\n") + 1


def warned_lines(text):
    return [int(warning.split()[1].rstrip(":")) for warning in read(text).warnings]


def is_read_as(text, plain):
    return read(text).entries == read(plain).entries


def test_a_hand_is_read_into_moves():
    assert moves(HAND)[3:5] == ["3: decline", "0: give 2k 2b 2r"]
    assert GAME.scores(read(HAND).state) == (200, 0, 200, 0)
    assert read(HAND).lineups == [Lineup(0, PLAYERS)]
    assert read(HAND).warnings == []


@pytest.mark.parametrize("text", ["", "game: tichu\n", "# ---Gr.Tichukarten---\n"])
def test_other_text_is_no_log(text):
    assert read_logs(GAME, text) is None


@pytest.mark.parametrize(
    "text",
    [HAND.replace("\n", " \r\n"), HAND.replace("\n", "\n\n"), HAND.rstrip(), "\ufeff" + HAND]
    + [HAND.replace("bob", name) for name in ("", "b\xa0b", "b-b.!", "bö\u2028b", "passt.")],
    ids=range(9),
)
def test_line_ends_blank_lines_and_odd_names_make_no_difference(text):
    assert is_read_as(text, HAND)
    assert warned_lines(text) == []


@pytest.mark.parametrize("line_end", ["\r", "\r\n"])
def test_lines_are_numbered_alike_whatever_their_ends(line_end):
    text = changed(RESULT, "Ergebnis: 100 - 0\n") + DEAL
    assert read(text.replace("\n", line_end)).warnings == read(text).warnings != []


@pytest.mark.parametrize("name", ["bob", "", "b\xa0b", "b\xa0-\xa0Dr"])
@pytest.mark.parametrize("spaces", [["\xa0"], [" ", "\xa0"], [" ", "\xa0", "\xa0 ", " \xa0\xa0"]], ids=range(3))
def test_the_no_break_spaces_of_a_copy_from_a_browser_make_no_difference(spaces, name):
    clean, rng = changed("Schupfen:", "Grosses Tichu: (1)bob\nTichu: (0)ann\nSchupfen:").replace("bob", name), Random(0)
    copied = re.sub(" ", lambda _: rng.choice(spaces), clean.replace("\n", " \n"))
    assert is_read_as(copied, clean)
    assert (read(copied).lineups, read(copied).warnings) == (read(clean).lineups, read(clean).warnings)


def test_calls_come_before_the_declines_of_the_others():
    text = DEAL + "Grosses Tichu: (3)dee\nTichu: (1)bob\nSchupfen:\n"
    assert moves(text) == ["3: grand", "1: decline", "1: tichu", "0: decline", "2: decline"]


def test_a_wish_is_added_to_its_play():
    assert moves(OPENING + "(0)ann: Ma\nWunsch:D\n")[-1] == "0: play mahjong wish Q"


def test_the_owners_pass_collects_and_until_then_a_bomb_falls_on_the_trick():
    passed = OPENING + "(0)ann: Ma\n" + THREE_PASS
    assert moves(passed + "(0)ann passt.\n")[-1] == "0: collect"
    assert len(read(passed + GREENS).state.trick) == 2


def test_an_owner_that_is_out_collects_after_the_last_pass_so_that_a_bomb_is_a_lead():
    text = OPENING + "(0)ann: Ma\n" + GREENS + THREE_PASS + "(1)bob: S2 S3 S4 S5 S6\n"
    assert moves(text)[-2:] == ["0: collect", "1: play 2k 3k 4k 5k 6k"]


DRAGON_WINS = (
    OPENING + "(0)ann: Ma\n(1)bob passt.\n(2)cyd passt.\n(3)dee: Dr\n"
    "(0)ann passt.\n(1)bob passt.\n(2)cyd passt.\n(3)dee passt.\n"
)


def test_the_dragons_owner_passes_without_a_move_and_gives_the_trick_away():
    assert moves(DRAGON_WINS + "Drache an: (2)cyd\n")[-2:] == ["2: pass", "3: dragon 2"]


def swapped(text, one, other):
    return other.join(part.replace(other, one) for part in text.split(one))


@pytest.mark.parametrize(
    ("following", "rank"),
    [
        ("", "7"),
        ("(1)bob: S4 S5 S6 B7 S8\n", "7"),
        ("(1)bob passt.\n(2)cyd: B3 B4 B5 B6 S7\n", "2"),
        (THREE_PASS + "(0)ann passt.\n(0)ann: G2\n", "7"),
    ],
)
def test_the_phoenix_is_the_highest_that_the_tricks_next_play_allows(following, rank):
    opening = swapped(swapped(OPENING, " Ph", " GA"), " S7", " B7")
    assert moves(opening + "(0)ann: G3 G4 G5 G6 Ph\n" + following)[8] == f"0: play 3g 4g 5g 6g phoenix={rank}"


def test_a_wrong_result_is_warned_of_and_ours_is_kept():
    text = changed(RESULT, "Ergebnis: 1200 - -100\n")
    assert warned_lines(text) == [line_of("Ergebnis", text)]
    assert GAME.scores(read(text).state) == (200, 0, 200, 0)
    assert read(text + HAND).state.number == 2


def test_a_log_may_break_off_after_any_line():
    lines = HAND.splitlines(keepends=True)
    for count in range(len(lines) - 1):
        game = read(HAND + "".join(lines[:count]))
        assert (GAME.scores(game.state), game.warnings, game.mid_draw) == ((200, 0, 200, 0), [], False)


@pytest.mark.parametrize("rest", ["(0)an", "(0)ann: G2", "Ergebnis: 2"])
def test_a_last_line_without_a_line_end_is_dropped_with_a_warning(rest):
    assert is_read_as(OPENING + rest, OPENING)
    assert warned_lines(OPENING + rest) == [18]


def test_hands_after_the_games_end_are_dropped_with_one_warning():
    assert is_read_as(WHOLE_GAME + HAND + HAND, WHOLE_GAME)
    assert warned_lines(WHOLE_GAME + HAND + HAND) == [WHOLE_GAME.count("\n") + 1]


def test_a_line_of_no_known_kind_parts_joined_logs():
    games = read_logs(GAME, "".join(log + "--END GAME--\n\n" for log in (OPENING, HAND * 2, WHOLE_GAME)))
    assert [len(game.state.results) for game in games] == [0, 2, 5]


@pytest.mark.parametrize("between", ["", "--END GAME--\n"])
def test_joined_logs_may_each_start_with_a_byte_order_mark(between):
    logs = ("\ufeff" + log for log in (WHOLE_GAME, HAND.replace("ann", "eve")))
    assert [len(game.state.results) for game in read_logs(GAME, between.join(logs))] == [5, 1]


def test_other_players_after_the_games_end_start_another_game():
    first, second = read_logs(GAME, WHOLE_GAME + HAND.replace("ann", "eve"))
    assert (first.names[0], first.warnings, second.names[0], second.warnings) == ("ann", [], "eve", [])


def test_a_refused_game_does_not_stop_the_next():
    bad = changed("(0)ann: Ma", "(0)ann: Dr", WHOLE_GAME)
    fault, game = read_logs(GAME, bad + HAND.replace("ann", "eve"))
    assert (fault.line, fault.reason) == (18, "ann does not hold the Dragon.")
    assert game.state.number == 1


def test_a_deal_that_is_followed_by_another_is_dropped_with_a_warning():
    text = DEAL + "Grosses Tichu: (0)ann\n" + HAND
    assert is_read_as(text, HAND)
    assert warned_lines(text) == [12]


def test_a_hands_players_are_those_who_give():
    text = HAND + DEAL + HAND.removeprefix(DEAL).replace("cyd", "eve")
    second_deal = len(read(HAND).entries) + 1
    assert read(text).lineups == [Lineup(0, PLAYERS), Lineup(second_deal, ("ann", "bob", "eve", "dee"))]
    assert warned_lines(text) == [line_of("(0)ann gibt", text)]
    assert GAME.scores(read(text).state) == (400, 0, 400, 0)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(1)bob passt.", "(1)eve passt."),
        ("(1)bob passt.", "(1) passt."),
        ("(1)bob Hu", "(1)eve Hu"),
        ("(1)bob gibt", "(1) gibt"),
    ],
)
def test_one_line_may_have_another_name_or_none(old, new):
    game = read(changed(old, new))
    assert (game.lineups, game.warnings) == ([Lineup(0, PLAYERS)], [])


@pytest.mark.parametrize("call", ["Tichu: (0)ann\n", "Grosses Tichu: (0)ann\n"])
def test_a_repeated_call_is_one_call(call):
    assert is_read_as(DEAL + call * 2 + EXCHANGE + "(0)ann: Ma\n" + call, DEAL + call + EXCHANGE + "(0)ann: Ma\n")


def test_tichu_directly_after_the_first_play_was_said_just_before_it():
    text = OPENING + "(0)ann: Ma\nWunsch:2\nTichu: (0)ann\n"
    assert moves(text)[-2:] == ["0: tichu", "0: play mahjong wish 2"]


def test_a_pass_after_the_last_play_is_dropped():
    text = changed(RESULT, "(3)dee passt.\n" + RESULT)
    assert is_read_as(text, HAND)
    assert warned_lines(text) == []


def test_a_play_after_the_last_play_is_dropped_with_a_warning():
    text = changed(RESULT, "(3)dee: Dr\n" + RESULT)
    assert is_read_as(text, HAND)
    assert warned_lines(text) == [line_of("(3)dee: Dr", text)]


REFUSED = {
    "a late Tichu": (OPENING + "(0)ann: Ma\n(1)bob passt.\n", "Tichu: (0)ann", "before the first"),
    "the Dragon to its own side": (DRAGON_WINS, "Drache an: (1)bob", "goes to an opponent"),
    "the Dragon without a trick": (OPENING, "Drache an: (1)bob", "No trick"),
    "a wish ignored": (OPENING + "(0)ann: Ma\nWunsch:2\n", "(1)bob passt.", "wish for a 2 is open"),
    "a wish without the Mah Jong": (OPENING + "(0)ann: G2\n", "Wunsch:2", "not expected"),
    "an unknown wish": (OPENING + "(0)ann: Ma\n", "Wunsch:1", "no rank"),
    "a play out of turn": (OPENING, "(1)bob: S2", "ann's lead"),
    "an unknown card": (OPENING, "(0)ann: G1", "no card"),
    "a card played twice": (OPENING, "(0)ann: G2 G2", "twice"),
    "a card dealt twice": (DEAL[: DEAL.rindex("(3)")], DEAL.splitlines()[-1].replace("RA", "GA"), "more often"),
    "other first cards": (DEAL[: DEAL.rindex("(3)")], DEAL.splitlines()[-1].replace("Dr", "Ph"), "first eight"),
    "too few cards": (DEAL[: DEAL.index("(0)")], "(0)ann Ma", "8 cards"),
    "seats out of order": (DEAL + "Schupfen:\n", EXCHANGE.splitlines()[2], "not expected"),
    "a result in mid-hand": (OPENING, "Ergebnis: 0 - 0", "not over"),
    "a new hand in mid-hand": (OPENING, DEAL.splitlines()[0], "before this one has a result"),
    "a move after the result": (HAND, "(3)dee passt.", "not expected"),
    "any other line": (HAND, "Hallo!", "no line of a BrettspielWelt log"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_fault_is_refused_at_its_line(case):
    before, line, reason = REFUSED[case]
    (fault,) = read_logs(GAME, f"{before}{line}\n")
    assert fault.line == before.count("\n") + 1
    assert reason in fault.reason
