import pytest

from decklog.services.application.players import ratings
from decklog.services.storage.event_store import SqlEventStore
from decklog.services.storage.maintenance import rebuilding
from support.damage import allow_damage, dump, in_play, spoil
from support.games import play_on, started
from support.server import Server


def rebuilt(decklog, code=0):
    *findings, total = decklog("db", "rebuild", "--json", code=code).lines
    assert total["mended"] + total["damaged"] == len(findings)
    return {finding["id"]: finding["kind"] for finding in findings}


def test_rebuilt_projections_equal_the_live_ones(host, decklog, stocked):
    ratings.catch_up(host)
    live = dump(host)
    assert decklog("db", "rebuild").out == f"Checked {len(stocked)}, mended 0, damaged 0.\n"
    spoil(host, "DELETE FROM games", "DELETE FROM seats")
    assert rebuilt(decklog) == dict.fromkeys(stocked.values(), "missing")
    assert dump(host) == live


def test_wrong_and_stray_rows_are_mended(host, decklog, stocked):
    ratings.catch_up(host)
    live = dump(host)
    spoil(
        host,
        "UPDATE games SET deadline = NULL WHERE id = :clocked",
        "UPDATE seats SET player = 'nobody' WHERE game = :paused",
        "INSERT INTO seats VALUES (:fork, 1, 'nobody', 1, 'open'), ('', 0, 'nobody', 1, 'open')",
        "UPDATE games SET id = 'zzz' WHERE id = :sheet",
        **{name: stocked[name] for name in ("clocked", "paused", "fork", "sheet")},
    )
    wrong = {stocked[name]: "wrong" for name in ("clocked", "paused", "fork")}
    assert rebuilt(decklog) == wrong | {stocked["sheet"]: "missing", "zzz": "stray", "": "stray"}
    assert dump(host) == live


def test_no_game_leaves_the_lobby_while_positions_are_untangled(host, stocked):
    ratings.catch_up(host)
    live = dump(host)
    order = [row[:2] for row in sorted(live["games"])]
    spoil(host, "UPDATE games SET position = -position")
    for (game, _), (_, position) in zip(order, reversed(order), strict=True):
        spoil(host, "UPDATE games SET position = :position WHERE id = :id", id=game, position=position)
    for batch in rebuilding.batches(host.store.database):
        rebuilding.rebuild(host.store.database, batch)
        assert {row[0] for row in dump(host, "games")["games"]} == set(stocked.values())
    assert dump(host) == live


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM steps WHERE log = :id AND n = 3",
        "DELETE FROM steps WHERE log = :id AND n > 3",
        "DELETE FROM steps WHERE log = :id",
        "DELETE FROM logs WHERE id = :id",
    ],
)
def test_a_damaged_log_is_reported_and_its_rows_are_kept(host, decklog, damage):
    game, other = decklog.simulated("shanghaien"), started(host)
    live = dump(host, "games", "seats")
    allow_damage(host)
    spoil(host, damage, "DELETE FROM games WHERE id <> :id", id=game)
    assert rebuilt(decklog, code=1) == {game: "damaged", other: "missing"}
    assert dump(host, "games", "seats") == live


def test_a_move_after_the_snapshot_is_no_difference(host):
    game = started(host)
    with host.store.database.reading(consistent=True) as db:
        before = SqlEventStore(db).lines(game)
        play_on(host, game, 3)
        assert SqlEventStore(db).lines(game) == before
        assert list(rebuilding.differences(db, [game])) == []


def test_it_mends_while_moves_go_on(host, decklog):
    with Server(decklog.home, DECKLOG_DATABASE_URL=decklog.database_url) as server, in_play(server) as another_move:
        for _ in range(15):
            spoil(host, "UPDATE games SET origin = 'import'")
            assert set(rebuilt(decklog).values()) == {"wrong"}
            assert rebuilt(decklog) == {}
            another_move()
    live = dump(host, "games", "seats")
    spoil(host, "DELETE FROM games", "DELETE FROM seats")
    rebuilt(decklog)
    assert dump(host, "games", "seats") == live
