import pytest

from decklog.domain.table.history import History
from decklog.domain.tournaments.events import DealsPrinted
from decklog.services.application.games import records
from decklog.services.application.players import accounts
from decklog.services.application.tournaments import entries, views
from decklog.services.application.tournaments.deals import print_deals
from decklog.services.problems import Problem
from support.tournaments import Event

FOUR = ["Ann", "Bob", "Cy", "Di"]


def drawn(event, game):
    """Each draw of an online game: its purpose, and its events."""
    history = History(event.host.read(lambda session: records.public_log(session, game)).lines)
    for n, entry in history.played():
        if entry.by is None:
            yield history.game.due(history.tables[n - 1].state).purpose, entry.events


def printed_and_played(host, kind, entrants, **more):
    """Round 2, after a player has brought entropy: each online game with the lines of its board."""
    event = Event(host, "duplicate", entrants, kind, boards=2, **more)
    event.do(entries.check_in, event.player(1).id, "my entropy", by=event.player(1))
    event.pair()
    event.play_round()
    event.pair()
    boards = {each.board: dict(line.split(": ") for line in each.lines) for each in event.do(print_deals, 2)}
    event.play_round()
    assert boards[1] != boards[2]
    games = [(game, seating.fixture) for game, seating in event.t.games.items() if seating.fixture.round == 2]
    assert len(games) == 4
    return event, [(boards[fixture.leg], list(drawn(event, game))) for game, fixture in games]


@pytest.mark.parametrize(
    ("kind", "options"), [("shanghaien", {}), ("shanghaien", {"tricks": "printed"}), ("jolly-roger", {})]
)
def test_a_real_table_gets_every_draw_of_an_online_table(host, kind, options):
    event, games = printed_and_played(host, kind, FOUR, options=options)
    for lines, draws in games:
        assert len(draws) >= 8
        for purpose, events in draws:
            assert lines[purpose] == " ".join(event.t.game.picked(events))


@pytest.mark.parametrize("kind", ["tichu", "tichu-booster"])
def test_the_first_eight_are_printed_apart_from_the_six(host, kind):
    event, games = printed_and_played(host, kind, [[name, f"{name}'s partner"] for name in FOUR])
    for lines, [(_, [_, *hands])] in games:
        assert lines == {
            f"hand 1 deal, {seat}, {part}": " ".join(cards)
            for seat, hand in zip(event.t.game.seat_names, hands, strict=True)
            for part, cards in (("first eight", hand.cards), ("last six", hand.unseen))
        }


def test_printing_is_logged_and_is_for_a_director_who_does_not_play(host):
    playing = host.write(lambda uow: uow.find_player(accounts.enrol(uow, "Deputy", "director").id))
    event = Event(host, "duplicate", [playing, *FOUR[1:]], "shanghaien", real=True)
    event.pair()
    for caller, number, reason in ((event.player(2), 1, "director"), (playing, 1, "deputy"), (None, 2, "paired")):
        with pytest.raises(Problem, match=reason):
            event.do(print_deals, number, by=caller)
    before = event.t.version
    event.do(print_deals, 1)
    [step] = host.read(lambda session: views.steps(session, event.id, before, 10))
    assert list(step.events) == [DealsPrinted(event.director.id, 1)]
