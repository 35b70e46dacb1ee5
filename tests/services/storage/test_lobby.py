from unittest.mock import patch

from decklog.services.application.lobby import game_page
from decklog.services.application.model import Filter
from decklog.services.storage.connection import Connection
from support.games import finished, play_on, started, table_of


def page(host, wanted, before=None):
    """Two games' positions, by id."""
    return host.read(lambda session: {each.id: at for at, each in session.store.lobby.page(wanted, before, 2)})


def test_a_bot_with_both_seats_has_each_game_once_on_its_pages(host):
    first, second, third = (finished(host) for _ in range(3))
    finished(host, "jolly-roger")
    wanted = Filter(game="shanghaien", player=table_of(host, first).players[0])
    newest = page(host, wanted)
    assert list(newest) == [third, second]
    assert list(page(host, wanted, newest[second])) == [first]


def test_a_players_pages_follow_a_games_status(host):
    def statuses():
        return [each for each in ("open", "running", "finished") if page(host, Filter(status=each, player=player))]

    game = started(host)
    player = table_of(host, game).players[0]
    assert statuses() == ["running"]
    play_on(host, game)
    assert statuses() == ["finished"]


def test_a_page_of_many_games_takes_no_more_queries_than_a_page_of_one(host):
    def queries(limit):
        with patch.object(Connection, "rows", autospec=True, side_effect=Connection.rows) as rows:
            listed = host.read(lambda session: game_page(session, Filter(), None, limit)).games
        assert [each.names for each in listed] == [["Player 0", "Player 1"]] * limit
        return rows.call_count

    for _ in range(6):
        started(host)
    assert queries(6) == queries(1) == 4
