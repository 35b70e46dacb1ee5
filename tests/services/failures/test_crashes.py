"""The server is killed without warning."""

from support.hall import Hall, Listener


def test_twenty_kills_in_thirty_two_games_lose_no_move_and_double_none(nodes, database_url):
    server = nodes.start(database=database_url)
    hall = Hall([server], games=32)
    with Listener(server, hall.games[0]) as listener:
        with hall:
            for _ in range(20):
                hall.plays_on(1)
                server.kill()
                server.start()
            hall.plays_on()
        listener.hears_all()
    assert set(hall.troubles) == {"no-answer"}
    assert listener.connections > 1
