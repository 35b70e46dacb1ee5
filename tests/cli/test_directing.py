"""`decklog player`, `decklog game` and `--look`."""

import pytest

from decklog.domain.table.terms import Clock, Terms
from decklog.services.application.games import play
from decklog.services.application.players import access
from decklog.services.application.session import hash_token
from decklog.services.bootstrap import open_host
from decklog.services.problems import Problem
from decklog.services.settings import Settings
from support.cli import Decklog
from support.games import started, table_of


@pytest.fixture
def host(tmp_path, database_url):
    with open_host(Settings(tmp_path / "home", database_url)) as opened:
        yield opened


@pytest.fixture
def decklog(host):
    return Decklog(host.settings.home, host.settings.database_url)


def holder(host, token):
    found = host.read(lambda session: session.store.players.by_token(hash_token(token)))
    return found and found[0]


def test_the_first_director_is_made_here(host, decklog):
    token = decklog("player", "add", "Dee", "--director").out.split()[-1]
    assert holder(host, token).role == "director"
    assert decklog("player", "demote", "Dee", "--json").line["role"] == "player"
    assert not holder(host, token).directs
    decklog("player", "appoint", "Dee")
    assert holder(host, token).directs


def test_names_and_tokens_change(host, decklog):
    ann = decklog("player", "add", "Ann", "--json").line
    new = decklog("player", "token", ann["id"], "--json").line["token"]
    assert holder(host, ann["token"]) is None
    decklog("player", "rename", "Ann", "Anna")
    assert (holder(host, new).name, holder(host, new).role) == ("Anna", "player")
    decklog("player", "erase", "Anna")
    assert {"id": ann["id"], "name": "", "role": "player"} in decklog("player", "list", "--json").lines
    assert f"{ann['id']} player (erased)" in decklog("player", "list").prose


def test_a_player_must_be_named_beyond_doubt(decklog):
    for _ in range(2):
        decklog("player", "add", "Ann")
    assert "More than one" in decklog.refuses("player", "erase", "Ann", code=2)
    assert "no player" in decklog.refuses("player", "token", "Bob\udcff", code=2)
    assert "no token" in decklog.refuses("player", "token", "The host", code=2)
    assert "control" in decklog.refuses("player", "add", "\x1b[2J", code=2)


def test_closed_sign_up_does_not_bind_the_host(host, decklog):
    assert decklog("player", "sign-up", "--json").line == {"open": True}
    assert decklog("player", "sign-up", "closed", "--json").line == {"open": False}
    with pytest.raises(Problem, match="closed"):
        host.write(lambda uow: access.sign_up(uow, None, "Bob"))
    decklog("player", "add", "Bob")
    decklog("player", "sign-up", "shut", code=2)
    assert decklog("player", "sign-up", "open").out == "Sign-up is open.\n"


def test_a_game_is_directed_and_still_audits(host, decklog):
    game = started(host, terms=Terms(Clock(600_000)))
    assert decklog("game", "pause", game[:8], "--json").line["status"] == "paused"
    assert "paused already" in decklog.refuses("game", "pause", game, code=2)
    assert decklog("game", "time", game, "--seat", "Player 1", "--seconds", 1.5).out == "Player 1 now has 601.5 s.\n"
    for seconds in ("0", "-1", "nan", "1e30"):
        assert "--seconds" in decklog.refuses("game", "time", game, "--seat", 0, "--seconds", seconds, code=2)
    assert decklog("game", "resume", game, "--json").line["status"] == "running"
    assert decklog("game", "abort", game, "--json").line["status"] == "finished"
    assert table_of(host, game).outcome.cause == "aborted"
    decklog("audit", game)


def test_refused_moves_are_secret_but_for_a_logged_look(host, decklog):
    game = started(host)
    version = table_of(host, game).version
    assert "No move" in decklog("game", "refusals", game).out
    with pytest.raises(Problem):
        host.write(lambda uow: play.move_seat(uow, game, 1, "throw"))
    assert "throw" not in decklog("game", "refusals", game).out
    attempt = decklog("game", "refusals", game, "--json").line
    assert (attempt["seat"], attempt["version"], attempt["move"]) == (1, version, None)
    assert "throw: " in decklog("game", "refusals", game, "--look").out
    assert table_of(host, game).version == version + 1


def test_a_look_shows_the_cards_and_is_logged(host, decklog):
    game = started(host, "tichu")
    version = table_of(host, game).version
    why = "why", game, "--at", version, "--seat", 0, "grand"
    assert "--look" in decklog.refuses(*why, code=2)
    assert "--look" in decklog.refuses("replay", game, "--seat", 0, code=2)
    assert table_of(host, game).version == version

    def cards(*options):
        return [len(seat["cards"] or ()) for seat in decklog("replay", game, *options, "--json").line["view"]["seats"]]

    assert cards("--look") == [8, 8, 8, 8]
    assert cards("--look", "--seat", 1) == [0, 8, 0, 0]
    assert decklog(*why, "--look", "--json").line["legal"]
    assert (
        len(decklog("replay", game, "--find", "Looked", "--json").lines) == table_of(host, game).version - version == 3
    )
    decklog("audit", game)


def test_a_look_at_a_finished_game_writes_nothing(decklog):
    game = decklog.simulated("shanghaien")
    assert decklog("replay", game, "--json").line == decklog("replay", game, "--look", "--json").line


def test_a_bot_keeps_the_word_that_says_how_it_plays(decklog):
    decklog.simulated("jolly-roger")
    for change in (["rename", "random", "Robby"], ["erase", "random"]):
        assert "must stay 'random'" in decklog.refuses("player", *change, code=2)
    assert decklog("player", "rename", "random", "random Robby", "--json").line["name"] == "random Robby"


def test_a_waiting_table_is_cancelled_and_each_end_is_told_in_words(host, decklog):
    waiting, aborted, resigned = host.write(lambda uow: play.create(uow, "tichu", {})).id, started(host), started(host)
    assert "has started" in decklog.refuses("game", "cancel", aborted, code=2)
    assert decklog("game", "cancel", waiting[:12], "--json").line["status"] == "finished"
    decklog("game", "abort", aborted)
    host.write(lambda uow: play.move_seat(uow, resigned, 0, "resign"))
    assert [row.split()[2] for row in decklog("list").out.splitlines()[1:]] == ["finished", "aborted", "cancelled"]
    assert decklog("replay", waiting).prose.endswith("The table was cancelled before its start.")
    assert "The game was aborted: " in decklog("replay", aborted).prose
    assert "Won by Player 1 by resignation: " in decklog("replay", resigned).prose
