"""`decklog dispute`."""

import re
from functools import partial

import pytest

from decklog.services.application.games import play
from decklog.services.application.session import ReadSession
from decklog.services.bootstrap import open_host
from decklog.services.problems import Problem
from decklog.services.settings import Settings
from support.cli import Decklog


def table(decklog):
    return decklog("tournament", "overview", "Cup", "--json").line["unfinished"][0]


def result(decklog):
    return decklog("tournament", "pairings", "Cup", "--json").line["result"]


@pytest.fixture
def step(decklog):
    """Ann has thrown in this step, Bob has tried to, and he disputes it."""
    decklog("tournament", "new", "shanghaien", "Cup")
    ann, bob = decklog("tournament", "enter", "Cup", "--name", "Ann", "--name", "Bob", "--json").lines
    decklog("tournament", "pair", "Cup")
    game = table(decklog)["game"]
    with open_host(Settings(decklog.home)) as host:
        players = [host.read(partial(ReadSession.player, player_id=each["id"])) for each in (ann, bob)]
        for player in players:
            host.write(partial(play.join, player=player, game_id=game))
        at = host.read(lambda session: session.game(game).table.version) + 1
        host.write(lambda uow: play.move(uow, players[0], game, "throw"))
        with pytest.raises(Problem):
            host.write(lambda uow: play.move(uow, players[1], game, "throw"))
    decklog("dispute", "file", "Cup", "Bob", "--by", "Bob", "--at", at, "--reason", "It was <my> turn")
    return at


@pytest.fixture
def rule(decklog, step):
    return lambda *arguments, code=0: decklog("dispute", "rule", "Cup", *arguments, "--reason", "So", code=code)


def test_the_case_shows_each_seat_and_the_look_is_logged(decklog, step):
    game = table(decklog)["game"]
    assert "look" not in decklog("replay", game).prose
    told = decklog("dispute", "show", "Cup", 1).prose
    for part in ("Bob says: It was <my> turn", "Ann's move, throw, was legal", "As Bob saw it", "Bob had no move"):
        assert part in told
    assert "Clock: 10:00 before" in told
    dice = step + 1
    assert f"Bob, after step {dice} throw: It is Ann's turn." in told.partition("Refused moves")[2]
    assert "look" in decklog("replay", game).prose
    assert decklog("dispute", "show", "Cup", 1, "--json").line["moment"]["at"] == step
    assert "It was &lt;my&gt; turn" in decklog("dispute", "report", "Cup", 1).out


@pytest.mark.parametrize(
    ("terms", "awarded"),
    [
        (("--winner", "bob"), "0–1 by award"),
        (("--winner", "Ann", "--forfeit"), "1–0 by forfeit"),
        (("--scores", -3, 8), "0–1 (-3 to 8)"),
        (("--result", "draw"), "½–½ by award"),
        (("--result", "0-0"), "0–0 by award"),
        (("--forfeit",), "0–0 by forfeit"),
    ],
)
def test_an_award_settles_the_dispute(decklog, rule, terms, awarded):
    rule("award", "--dispute", 1, *terms)
    assert result(decklog) == awarded
    assert decklog("dispute", "list", "Cup", "--json").line["state"] == "settled"


def test_rulings_at_a_table(decklog, rule, step):
    rule("pause", "--dispute", 1)
    before = table(decklog)
    assert before["paused"]
    rule("time", "--table", 1, "--seat", "Bob", "--seconds", 90)
    assert table(decklog)["clocks"][1] == before["clocks"][1] + 90_000
    rule("resume", "--table", "1.1")
    assert not table(decklog)["paused"]
    assert decklog("dispute", "list", "Cup", "--open", "--json").line["dispute"] == 1
    rule("replay", "--dispute", 1, "--at", step - 1)
    assert table(decklog)["game"] != before["game"]
    assert decklog("dispute", "list", "Cup", "--open", "--json").lines == []


def test_rulings_on_an_entrant(decklog, rule):
    rule("dismiss", "--dispute", 1)
    rule("penalty", "--entrant", "Ann", "--points", 0.5)
    rule("disqualify", "--entrant", "Bob")
    standings = decklog("tournament", "standings", "Cup", "--json").lines
    assert [(row["place"], row["name"], row["points"]) for row in standings] == [(1, "Ann", 0.5), (None, "Bob", 0)]


def test_a_new_substitute_gets_a_token(decklog):
    decklog("tournament", "new", "tichu", "Cup")
    decklog("tournament", "enter", "Cup", "--name", "Ann", "--name", "Bob")
    terms = "--leaving", "Bob", "--coming", "Cy", "--reason", "Ill"
    assert "Token, shown only this once: dk" in decklog("dispute", "rule", "Cup", "substitute", *terms).out
    assert decklog("tournament", "show", "Cup", "--json").line["entrants"][0]["name"] == "Ann & Cy"


def test_a_ruling_says_what_it_lacks(decklog, rule):
    for arguments, says in [
        (("award", "--dispute", 1), "needs --winner"),
        (("award", "--winner", "Ann"), "needs a --table or a --dispute"),
        (("award", "--table", 1, "--result", "2-0"), "A result is"),
        (("award", "--table", 1, "--result", "avg+/avg-"), "duplicate only"),
        (("award", "--table", 1, "--result", "avg/avg", "--forfeit"), "either averages or a result"),
        (("award", "--table", 1, "--result", "1-0", "--winner", "Bob"), "combined with --winner"),
        (("time", "--table", 1), "needs --seat and --seconds"),
        (("replay", "--table", 1, "--winner", "Ann"), "takes no --winner"),
        (("penalty", "--entrant", 1, "--points", "nan"), "steps of 0.5"),
        (("dismiss", "--dispute", 2), "no dispute 2"),
    ]:
        assert says in rule(*arguments, code=2).err
    assert result(decklog) == "playing"


def test_a_stored_game_has_a_case_with_its_times_and_refused_moves(decklog, step):
    game = table(decklog)["game"]
    assert "--look" in decklog.refuses("dispute", "show", game, "--at", step, code=2)
    told = decklog("dispute", "show", game, "--at", step, "--look").prose
    assert re.search(rf"The host logged step {step} at .*, \d+\.\d{{3}} s after the step before", told)
    assert "throw: It is Ann's turn." in told
    assert "Moves that were refused" in decklog("dispute", "report", game, "--at", step, "--look").out


def test_what_is_missing_to_find_a_case_is_named(decklog, step, sheet):
    replay = f"decklog replay {table(decklog)['game'][:12]}"
    assert replay in decklog.refuses("dispute", "file", "Cup", 1, "--by", "Ann", "--reason", "So", code=2)
    assert "add the dispute's number" in decklog.refuses("dispute", "show", "Cup", code=2)
    assert "Name a step with --at" in decklog.refuses("dispute", "show", sheet, code=2)
    assert "takes a stored game's id" in decklog.refuses("game", "refusals", sheet, code=2)


def test_a_lone_file_gives_a_report_with_no_store(decklog, record, tmp_path):
    elsewhere, page = Decklog(tmp_path / "elsewhere"), tmp_path / "case.html"
    elsewhere("dispute", "report", record, "--at", 9, "-o", page)
    game = decklog.stored()[0]["id"]
    assert game in page.read_text("utf-8")
    assert game in decklog("dispute", "report", game, "--at", 9).out
    assert "no step 9999" in elsewhere.refuses("dispute", "report", record, "--at", 9999, code=2)
    assert not elsewhere.home.exists()
