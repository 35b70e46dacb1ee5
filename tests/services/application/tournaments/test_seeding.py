import pytest

from decklog.services.application.players import ratings
from decklog.services.application.tournaments import entries
from decklog.services.application.tournaments.entries import NewEntrant
from decklog.services.application.tournaments.next_round import PairingOrder, pair_round
from decklog.services.application.tournaments.seeding import seeds_for
from decklog.services.problems import Problem
from support.tournaments import FIRST, Event, refused


def seeds(event, after=None):
    ratings.catch_up(event.host)
    return event.host.read(lambda session: seeds_for(session, event.id, after and after.id))


def won_by_the_second(host, kind, entrants):
    event = Event(host, "swiss", entrants, kind, real=True)
    event.pair()
    event.report(FIRST, 30, 70)
    event.close()
    return event


def test_by_rating_with_ties_by_roster_and_without_the_withdrawn(host):
    earlier = won_by_the_second(host, "shanghaien", ["Loser", "Winner"])
    entrants = [earlier.player(1), "New", "Gone", "Newer", earlier.player(2)]
    event = Event(host, "knockout", entrants, "shanghaien", seeding="rating")
    event.do(entries.withdraw, 3)
    assert seeds(event) == (5, 2, 4, 1)
    event.pair(seeds=seeds(event))
    assert event.t.seeds == (5, 2, 4, 1)
    assert seeds(event) is None


def test_a_team_is_seeded_by_its_mean(host):
    earlier = won_by_the_second(host, "tichu", [["L1", "L2"], ["W1", "W2"]])
    teams = [[earlier.player(2), earlier.player(1)], [earlier.player(2, 1), "New"], [earlier.player(1, 1), "Newer"]]
    assert seeds(Event(host, "swiss", teams, "tichu", seeding="rating")) == (2, 1, 3)


def test_by_standings_a_player_is_known_by_id_or_by_name_and_the_rest_follow(host):
    earlier = won_by_the_second(host, "shanghaien", ["Zoë", "Ann"])
    winner = earlier.player(2)
    event = Event(host, "swiss", ["New", "ZOË", "Newer", winner], "shanghaien", seeding="standings")
    assert seeds(event, earlier) == (4, 2, 1, 3)


def test_by_standings_a_team_is_known_by_its_name_or_by_its_players_names(host):
    earlier = won_by_the_second(host, "tichu", [["Ann", "Bob"], NewEntrant(["Cy", "Di"], "Dragons")])
    teams = [["Ed", "Flo"], ["Bob", "Ann"], NewEntrant(["Cy", "Gus"], "dragons")]
    assert seeds(Event(host, "swiss", teams, "tichu", seeding="standings"), earlier) == (3, 2, 1)


def test_the_plan_and_the_earlier_tournament_must_fit(host):
    by_roster = Event(host, "swiss", ["Ann", "Bob"], "shanghaien")
    by_standings = Event(host, "swiss", ["Ann", "Bob"], "shanghaien", seeding="standings")
    assert seeds(by_roster) is None
    for event, after, reason in (
        (by_roster, by_standings, "seeds by roster"),
        (by_standings, None, "name the tournament"),
        (by_standings, by_roster, "no standings yet"),
    ):
        with pytest.raises(Problem, match=reason):
            seeds(event, after)


@pytest.mark.parametrize(("kind", "champion", "misspelt"), [
    ("shanghaien", "Zoë Müller", "Zoe Mueller"),
    ("tichu", NewEntrant(["Zoë Müller", "Ann Berg"], "Dragons"), ["Ann Breg", "Zoë Müller"]),
])  # fmt: skip
def test_a_misspelt_champion_is_not_seeded_last_unasked(host, kind, champion, misspelt):
    other = ["Bob", "Cy"] if kind == "tichu" else "Bob"
    earlier = won_by_the_second(host, kind, [other, champion])
    event = Event(host, "knockout", [misspelt, other], kind, seeding="standings")
    with refused("is not in those standings, but .*Zoë Müller"):
        event.run(pair_round, PairingOrder(seeded_from=earlier.id))
    event.run(pair_round, PairingOrder(seeded_from=earlier.id, anyway=True))
    assert event.t.seeds == (2, 1)


def test_a_newcomer_is_seeded_last_with_a_warning(host):
    earlier = won_by_the_second(host, "shanghaien", ["Player 1", "Player 2"])
    event = Event(host, "knockout", ["Player 3", "Player 1"], "shanghaien", seeding="standings")
    paired, _ = event.run(pair_round, PairingOrder(seeded_from=earlier.id))
    [warning] = paired.warnings
    assert ("Player 3" in warning, "seeded last" in warning, event.t.seeds) == (True, True, (2, 1))
