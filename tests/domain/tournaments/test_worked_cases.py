"""Whole events whose pairings and values were worked out by hand from docs/rules/tournaments.md."""

from support.tournaments import Paper


def columns(paper, *names):
    """Each entrant's points, and then these tie-breaks."""
    values = [paper.points, *map(paper.tiebreak, names)]
    return {entrant: tuple(each[entrant] for each in values) for entrant in paper.points}


def test_a_swiss_with_byes_a_forfeit_and_a_withdrawal():
    """Entrant 5 forfeits round 2 and so misses round 3, which makes its adjusted score 1.5. The rounds' values are:

    1:  1    1.5  2      against 4, 2 and 3
    2:  1.5  2.5  1      against 5, 1 and 4
    3:  1.5  1.5  2.5    a bye is worth at most half the rounds; 5 forfeits; against 1
    4:  2.5  1    1.5    against 1; a bye is worth at most its own points; against 2
    5:  1.5  1    1      against 2; the forfeit and the missed round are worth at most its own points
    """
    tiebreaks = "buchholz", "buchholz-cut1", "sonneborn-berger", "wins"
    paper = Paper("swiss", 5, rounds=3, tiebreaks=tiebreaks)
    paper.round((1, 4, "1-0"), (5, 2, "1-0"))
    paper.round((2, 1, "="), (3, 5, "1-0F"))
    paper.round((1, 3, "1-0"), (4, 2, "0-1"))
    assert [each.sitting_out for each in paper.t.rounds] == [(3,), (4,), ()]
    assert columns(paper, *tiebreaks) == {
        1: (2.5, 4.5, 3.5, 3.75, 2),
        2: (1.5, 5, 4, 2.25, 1),
        3: (2, 5.5, 4, 3, 2),
        4: (1, 5, 4, 1, 1),
        5: (1, 3.5, 2.5, 1.5, 1),
    }
    assert paper.places == {1: 1, 3: 2, 2: 3, 4: 4, 5: 5}


def test_the_cut_takes_a_missed_round_before_a_weaker_opponent():
    """Entrant 1 beats 2, who has no points, and then takes leave, which is worth 1."""
    paper = Paper("swiss", 3, rounds=2, tiebreaks=("buchholz", "buchholz-cut1"))
    paper.round((1, 2, "1-0"))
    paper.leave(1)
    paper.round((2, 3, "0-1"))
    assert columns(paper, "buchholz", "buchholz-cut1")[1] == (1, 1, 0)


def test_six_entrants_meet_in_bergers_order():
    """The last seed changes sides each round. Every other number goes up by three, counting round from 5 to 1."""
    paper = Paper("round-robin", 6)
    for tables in (
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
        [(2, 6), (3, 1), (4, 5)],
        [(6, 5), (1, 4), (2, 3)],
        [(3, 6), (4, 2), (5, 1)],
    ):
        paper.pair()
        assert paper.tables == tables
        paper.finish()
    assert paper.t.length == 5


def test_the_order_of_the_tie_breaks_decides_a_round_robin():
    """Entrant 1 beats 2 and draws twice. Entrant 2 beats 3 and 4, who draw with each other."""

    def played(*tiebreaks):
        paper = Paper("round-robin", 4, tiebreaks=tiebreaks)
        for results in ({(1, 4): "=", (2, 3): "1-0"}, {(4, 3): "=", (1, 2): "1-0"}, {(2, 4): "1-0", (3, 1): "="}):
            paper.pair()
            paper.finish(*(results[sides] for sides in paper.tables))
        return paper

    by_wins = played("wins", "sonneborn-berger")
    assert columns(by_wins, "wins", "sonneborn-berger") == {1: (2, 1, 3), 2: (2, 2, 2), 3: (1, 0, 1.5), 4: (1, 0, 1.5)}
    assert by_wins.places == {2: 1, 1: 2, 3: 3, 4: 3}
    assert played("direct", "wins").places == played("sonneborn-berger", "wins").places == {1: 1, 2: 2, 3: 3, 4: 3}
