from decklog.services.application.model import Filter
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
