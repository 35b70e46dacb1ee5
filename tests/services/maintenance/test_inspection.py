import pytest

from decklog.domain.log.notes import Signer, note_text
from decklog.services import parallel
from decklog.services.application.games import play
from support.damage import allow_damage, in_play, spoil
from support.games import finished, started
from support.server import Server

STORE = None


@pytest.fixture
def games(host):
    """Entries 0 to 2 of the ledger, with a running game among them."""
    ids = {"first": finished(host), "running": started(host), "second": finished(host), "last": finished(host)}
    for table in ("steps", "seals", "ledger"):
        allow_damage(host, table)
    return ids


def faults(decklog, games):
    names, found = {game: name for name, game in games.items()}, {}
    for line in decklog("audit", "--all", "--json", code=1).lines:
        if not line["ok"]:
            name = names.get(line["id"], line["id"])
            found[name] = f"{found.get(name, '')} {line['problem']}"
    return found


def without(name, *tables):
    columns = {"steps": "log", "seals": "log", "logs": "id", "games": "id", "seats": "game"}
    return [f"DELETE FROM {table} WHERE {columns[table]} = :{name}" for table in tables]


def test_a_sound_store_gives_a_line_for_each_game_and_no_other(decklog, stocked):
    lines = decklog("audit", "--all", "--json").lines
    assert sorted(line["id"] for line in lines if line["ok"]) == sorted(stocked.values())
    assert len(lines) == len(stocked)


def test_the_report_on_a_store_tells_a_failure_in_full_and_each_caveat_once(decklog, host, games):
    assert "4 logs passed, and the audit found no failure." in decklog("audit", "--all").prose
    spoil(host, f"UPDATE games SET version = 1 WHERE id = '{games['second']}'")
    report = decklog("audit", "--all", code=1).prose
    assert f"{games['first']}: ok {games['running']}: ok {games['second']}: FAILED" in report
    assert "`decklog db rebuild` repairs that." in report
    total = report.partition("3 logs passed, and the audit found 1 failure.")[2]
    assert total.count("you gave no key") == 1
    assert "caveat: In 3 logs: The signature" in total


DAMAGE = {
    "wrong lobby": (["UPDATE games SET version = 1 WHERE id = :second"], {"second": "version"}),
    "not in the lobby": (without("running", "games"), {"running": "not in the lobby"}),
    "stray seat": (["INSERT INTO seats VALUES ('zzz', 0, 'nobody', 1, 'open')"], {"zzz": "no game has this id"}),
    "not in the logs": (without("first", "logs"), {"first": "cannot open it"}),
    "names": (["UPDATE logs SET lineups = (SELECT hash FROM ledger LIMIT 1) WHERE id = :last"], {"last": "names"}),
    "last leaf": (without("last", "seals"), {"last": "no entry in the ledger", STORE: "dropped"}),
    "gap": (without("second", "seals"), {"second": "no entry in the ledger", STORE: "entry 1 is missing"}),
    "subtree": (["DELETE FROM ledger WHERE level = 1"], {"second": "proof", "last": "proof", STORE: "0 to 1"}),
    "closed game": (
        without("first", "steps", "logs", "games", "seats"),
        {"first": "its seal is in the ledger", STORE: "numbered"},
    ),
    "running game": (without("running", "steps", "logs", "games", "seats"), {STORE: "numbered"}),
    "leaf of another": (
        ["UPDATE seals SET log = :running WHERE log = :last"],
        {"running": "seal of another log", "last": "no entry"},
    ),
    "notice": (["INSERT INTO notices VALUES (0, 0, 'Trust me.')"], {STORE: "notice"}),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_fault_shows_in_its_games_line_or_the_stores(host, decklog, games, damage):
    statements, expected = DAMAGE[damage]
    spoil(host, *statements, **games)
    found = faults(decklog, games)
    assert found.keys() == expected.keys()
    assert all(words in found[name] for name, words in expected.items()), found


def test_a_leaf_must_be_signed_by_this_host(host, decklog, games):
    _, note = host.read(lambda session: session.store.ledger.entry(games["first"]))
    spoil(host, "UPDATE seals SET note = :note WHERE leaf = 0", note=Signer(bytes(32)).sign(note_text(note)))
    [(name, problem)] = faults(decklog, games).items()
    assert (name, "not signed by" in problem) == ("first", True)


def test_a_game_that_is_still_running_has_no_leaf(host, decklog, games):
    note = host.signer.sign(f"decklog seal v1\nid {games['running']}\nsteps 1\nhash {'0' * 64}\n")
    with host.store.writing() as transaction:
        transaction.ledger.append([(games["running"], note)])
    assert list(faults(decklog, games)) == ["running"]


def test_workers_audit_a_large_store_in_order_while_it_is_served(host, decklog, monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    ids = host.write(lambda uow: [play.create(uow, "shanghaien", {}).id for _ in range(100)])
    spoil(host, "UPDATE games SET version = 9 WHERE id = :id", id=ids[70])
    with Server(host.settings.home, DECKLOG_DATABASE_URL=host.settings.database_url) as server, in_play(server):
        lines = decklog("audit", "--all", "--key", host.signer.verifier, "--json", code=1).lines
    assert [line["id"] for line in lines[:100]] == ids
    assert len(lines) > 100
    assert [line["id"] for line in lines if not line["ok"]] == [ids[70]]
    assert not any("you gave no key" in caveat for line in lines for caveat in line["caveats"])
