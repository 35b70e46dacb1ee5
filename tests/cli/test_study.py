"""`why`, `fork` and `diff`."""

import pytest


def test_why_gives_the_rule_and_the_other_moves(decklog, sheet):
    legal = decklog("why", sheet, "--at", 3, "--seat", "Ann", "place 2 left", "--json").line
    illegal = decklog("why", sheet, "--at", 3, "--seat", "Ann", "place", "6", "left", "--json", code=1).line
    assert list(legal) == ["legal", "reason", "moves"]
    assert (legal["legal"], illegal["legal"]) == (True, False)
    assert "place 5 right" in illegal["moves"]
    assert illegal["reason"] in decklog("why", sheet, "--at", 3, "--seat", 0, "place 6 left", code=1).prose


def test_a_fork_without_moves_has_open_seats_and_leaves_its_parent(decklog, tichu):
    before = decklog("export", tichu).out
    decklog("fork", tichu, "--at", 30)
    assert [game["status"] for game in decklog.stored()] == ["open", "finished"]
    assert decklog("export", tichu).out == before


def test_a_fork_plays_its_moves_under_the_parents_names(decklog, sheet):
    fork = decklog("fork", sheet, "--at", 3, "--move", "Ann: place 2 right", "--move", "1: throw", "--json").line["id"]
    assert decklog.stored()[0]["names"] == ["Ann", "Bob"]
    assert "Ann: place 2 right\nBob: throw\n" in decklog("export", fork, "--format", "scoresheet").out
    difference = decklog("diff", sheet, fork, "--json").line
    assert (difference["shared"], difference["games"][0]["step"]) == (3, 4)
    assert "The games diverge after 3 moves and draws" in decklog("diff", sheet, fork).out


def test_a_fork_fills_in_what_a_scoresheet_may_leave_out(decklog, tichu):
    fork = decklog("fork", tichu, "--at", 5, "--move", "East: tichu", "--json").line["id"]
    moves = decklog("export", fork, "--format", "scoresheet").out.splitlines()[-2:]
    assert [line.partition(": ")[2] for line in moves] == ["decline", "tichu"]


@pytest.mark.parametrize(("move", "code"), [("Ann: throw", 1), ("Bob: dance", 1), ("Cy: throw", 2), ("throw", 2)])
def test_a_refused_move_stores_nothing(decklog, sheet, move, code):
    decklog.refuses("fork", sheet, "--at", 3, "--move", "Ann: place 2 right", "--move", move, code=code)
    assert decklog.stored() == []


@pytest.mark.parametrize(("flags", "same_cards"), [((), True), (("--reseed",), False)])
def test_bots_play_a_fork_out_with_kept_or_new_chance(decklog, tichu, flags, same_cards):
    def second_deal(game):
        return decklog("replay", game, "--find", "Hand 2 is dealt", "--json").line["view"]["seats"]

    fork = decklog("fork", tichu, "--at", 30, "--bots", "random", *flags, "--json").line["id"]
    assert decklog("replay", fork, "--json").line["finished"]
    assert (second_deal(fork) == second_deal(tichu)) == same_cards
    assert decklog("audit", fork, "--json").line["ok"]


def test_a_fork_of_the_last_step_has_nothing_left_to_play(decklog, tichu):
    last = decklog.stored()[0]["version"]
    fork = decklog("fork", tichu, "--at", last, "--bots", "random", "--json").line["id"]
    assert "The games are the same" in decklog("diff", tichu, fork).out


def test_a_resignation_is_in_the_list_of_the_step_that_it_was(decklog):
    decklog("play", "shanghaien", "--players", "Ann,Bob", typed="resign\n")
    game = decklog.stored()[0]["id"]
    at = decklog("replay", game, "--find", "resigns", "--json").lines[0]["at"]
    assert decklog("why", game, "--at", at, "--json").line["moves"] == ["throw", "resign"]


def test_a_file_with_other_names_for_a_stored_game_is_warned_each_time(decklog, sheet):
    assert decklog("import", sheet, "--json").line["warnings"] == []
    sheet.write_text(sheet.read_text().replace("Bob", "Rob"))
    for _ in range(2):
        assert "other names, which stay: 'Ann' and 'Bob'." in decklog("import", sheet).prose
