"""What the standings and the crosstable say of unusual endings."""

import pytest
from msgspec.structs import replace

from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments import grids
from decklog.domain.tournaments.evolve import after
from decklog.domain.tournaments.results import Fixture
from decklog.domain.tournaments.standings import final_places, standings
from decklog.domain.tournaments.validation import validate
from decklog.services.application.tournaments import rounds, views
from decklog.services.application.tournaments.bundles import export_bundle
from support.cli import Decklog
from support.tournaments import DIRECTOR, Event, Paper, refused


def test_a_knockout_in_which_all_forfeit_has_no_final_and_no_champion(host, tmp_path):
    event = Event(host, "knockout", 4, real=True)
    event.pair()
    for table in (1, 2):
        event.do(rounds.report, Fixture(1, table), rounds.Score(forfeit=True))
    with refused("nobody is left to pair"):
        event.pair()
    event.do(rounds.close)
    assert (event.places, event.t.format) == (dict.fromkeys(range(1, 5), 2), 2)
    (tmp_path / "cup.zip").write_bytes(host.read(lambda session: export_bundle(session, event.id)))
    assert Decklog(tmp_path / "home")("audit", tmp_path / "cup.zip", "--json").lines[0]["ok"]


def test_a_final_that_both_forfeit_has_no_champion_unless_the_first_release_signed_one():
    cup = Paper("knockout", 4)
    for results in ((), ("0-0F",)):
        cup.pair()
        cup.finish(*results)
    assert cup.places == {1: 2, 2: 2, 3: 3, 4: 3}
    signed = ev.Closed(
        DIRECTOR, tuple(replace(each, place=1 if each.entrant < 3 else 3) for each in final_places(cup.t))
    )
    assert validate(cup.t, signed) is None
    assert final_places(after(cup.t, signed)) == signed.standings
    assert validate(replace(cup.t, format=2), signed) == "These are not the standings that the results give."


@pytest.mark.parametrize(("length", "withdrawn"), [(1, []), (2, [2])])
def test_a_no_show_is_withdrawn_only_if_it_has_a_round_to_miss(length, withdrawn):
    cup = Paper("swiss", 4, rounds=length)
    cup.round((1, 2, "1-0F"), (3, 4, "1-0"))
    assert [each.entrant for each in standings(cup.t) if each.withdrawn] == withdrawn


def test_the_direct_encounter_has_a_value_for_those_who_are_level_and_have_met():
    cup = Paper("swiss", 4, rounds=3, tiebreaks=("direct",))
    cup.round((1, 2, "0-1"), (3, 4, "1-0"))
    cup.round((1, 4, "1-0"), (3, 2, "1-0"))
    assert [(each.entrant, each.direct) for each in standings(cup.t)] == [(3, None), (2, 1), (1, 0), (4, None)]


@pytest.mark.parametrize("entrants", [4, 5])
def test_the_cells_of_a_duplicate_crosstable_add_up_to_the_points(host, entrants):
    event = Event(host, "duplicate", entrants, real=True, boards=2)
    for number in (1, 2):
        event.pair()
        for table, board in ((1, 1), (1, 2), (2, 1), (2, 2)):
            event.report(Fixture(number, table, board), 10 + table, 1)
    rows = grids.crosstable(*host.read(lambda session: views.named(session, event.id))).rows
    assert [sum(float(cell.split(":")[1]) for cell in row[2:4]) for row in rows] == [row[4] for row in rows]
