import pytest

from decklog.domain.tournaments.events import Penalty, Substitute
from decklog.services.application import directing, lobby, merging
from decklog.services.application.games import play
from decklog.services.application.model import Filter
from decklog.services.application.players import access, accounts, ratings
from decklog.services.application.tournaments import views as tournaments
from support.club import Club, small_host
from support.tournaments import FIRST, Event, refused

GAME = "shanghaien"


@pytest.fixture
def club(tmp_path, database_url):
    with small_host(tmp_path / "home", database_url) as host:
        yield Club(host)


def merge(club, kept, other):
    return club.do(merging.merge, club.dee, kept.id, other.id)


def beats(club, winner, loser):
    game = club.open(winner, loser, kind=GAME)
    club.do(play.move, loser, game, "resign")
    return game


def read(club, query, *arguments):
    ratings.catch_up(club.host)
    return club.host.read(lambda session: query(session, *arguments))


def now(club, player):
    return club.host.read(lambda session: session.player(player.id))


def test_both_ids_have_the_history_and_the_rating_of_one_who_played_it_all(club):
    eve, flo = (now(club, club.do(accounts.enrol, name)) for name in ("Eve", "Flo"))
    games = [beats(club, club.ann, club.cy), beats(club, club.cy, club.bob)]
    beats(club, eve, flo), beats(club, flo, eve)
    cup = Event(club.host, "swiss", [club.bob, "Gus"])
    assert len(read(club, ratings.ratings, GAME, 9)) == 5
    logs = [read(club, lambda session, log=log: session.lines(log)) for log in (*games, cup.id)]
    merge(club, club.ann, club.bob)
    rated = {each.name: (each.mu, each.sigma, each.games) for each in read(club, ratings.ratings, GAME, 9)}
    assert (len(rated), rated["Ann"], rated["Cy"]) == (4, rated["Eve"], rated["Flo"])
    for player in (club.ann.id, club.bob.id):
        assert [each.id for each in read(club, lobby.game_page, Filter(player=player), None, 9).games] == games[::-1]
        assert [each.log for each in read(club, ratings.history, player, GAME)] == games
        assert [each.id for each in read(club, tournaments.listings, player, None, 9)] == [cup.id]
    assert [read(club, lambda session, log=log: session.lines(log)) for log in (*games, cup.id)] == logs


def test_a_chain_of_merges_is_one_person_with_one_name(club):
    merge(club, club.bob, club.cy)
    merge(club, club.ann, club.cy)
    assert {(each.name, each.merged_into) for each in (now(club, club.bob), now(club, club.cy))} == {
        ("Ann", club.ann.id)
    }
    assert read(club, accounts.identify, "Ann") == club.ann
    with refused("one player already"):
        merge(club, club.cy, club.bob)
    club.do(access.rename, club.cy, club.cy.id, None)
    assert {now(club, each).name for each in (club.ann, club.bob, club.cy)} == {""}


def test_two_who_have_met_are_two_people_under_any_of_their_ids(club):
    game = beats(club, club.bob, club.cy)
    merge(club, club.ann, club.bob)
    with refused(f"seat in the game {game}"):
        merge(club, club.cy, club.ann)


def test_somebody_who_was_replaced_has_still_played_in_the_tournament(club):
    cup = Event(club.host, "swiss", [[club.ann, "Eve"], [club.bob, "Flo"]], "tichu", real=True)
    cup.rule(Substitute(1, club.ann.id, club.cy.id))
    for other in (club.bob, club.cy):
        with refused("Both have played in 'Open'"):
            merge(club, club.ann, other)


def test_two_ids_of_one_person_cannot_meet_afterwards(club):
    merge(club, club.ann, club.bob)
    with refused("takes part already"):
        club.open(club.ann, club.bob)
    cup = Event(club.host, "swiss", [[club.ann, "Eve"], ["Gus", "Flo"]], "tichu", real=True)
    cup.rule(Substitute(1, club.ann.id, club.cy.id))
    with refused("takes part already"):
        cup.enter([[club.bob, "Hal"]])
    with refused("takes part already"):
        cup.rule(Substitute(2, cup.player(2).id, club.bob.id))


def test_a_merge_gives_no_seat_away_and_a_running_game_goes_on(club):
    cup = Event(club.host, "swiss", [club.bob, club.cy])
    cup.pair()
    cup.ready(FIRST)
    game = cup.game(FIRST)
    merge(club, club.dee, club.bob)
    with refused("no seat", "forbidden"):
        club.do(play.move, club.dee, game, "resign")
    with refused("own game", "forbidden"):
        club.do(directing.look, club.dee, game)
    assert not now(club, club.bob).directs
    assert club.do(play.move, now(club, club.bob), game, "resign").table.closed


def test_no_director_hides_behind_a_merged_id_and_no_bot_is_merged(club):
    with refused("is a director"):
        merge(club, club.ann, club.dee)
    with refused("played by the host"):
        merge(club, club.ann, club.do(accounts.host_player, "random", "bot"))
    merge(club, club.ann, club.bob)
    with refused("was merged"):
        club.do(access.appoint, club.dee, club.bob.id, True)


def test_a_merge_does_not_put_a_name_to_games_from_which_it_was_erased(club):
    club.do(access.rename, club.bob, club.bob.id, None)
    with refused("erased name"):
        merge(club, club.ann, club.bob)


def test_a_director_does_not_rule_on_a_game_that_they_play_under_a_merged_id(club):
    cup = Event(club.host, "swiss", [club.ann, club.bob], real=True)
    cup.pair()
    merge(club, club.dee, club.ann)
    with refused("Nobody rules on their own game"):
        cup.rule(Penalty(1, 2), by=club.dee)
    cup.rule(Penalty(2, 2), by=club.dee)
    assert cup.points == {1: 0, 2: -1}
