from itertools import islice

import pytest

from decklog.services.rendering.text import jolly_roger, shanghaien
from support.sheets import Table, random_play


def drawn(module, table, names=("Ann", "Bob")):
    return [line.plain for line in module.draw(table.view, names)]


def test_dice_stand_at_their_cards():
    table = Table(
        "shanghaien",
        "deal red1 trick blue4 grey3 red3 cyan2",
        "North: throw; dice 2 5; North: place 5 right",
        "South: throw; dice 1 6; South: place 1",
        "North: throw; dice 5 3; North: place 5",
        "South: throw; dice 4 2",
    )
    lines = drawn(shanghaien, table)
    assert lines[2:9] == [
        "Ann                      [5][5]",
        "            ┌─── 6 ───┐┌─── 5 ───┐┌─── 4 ───┐┌─── 3 ───┐┌─── 2 ───┐┌─── 1 ───┐",
        "            │  red1   ││  trick  ││  blue4  ││  grey3  ││  red3   ││  cyan2  │",
        "            │         ││         ││         ││         ││         ││         │",
        "            └─────────┘└─────────┘└─────────┘└─────────┘└─────────┘└─────────┘",
        "Bob                                                                    [1]",
        "would go to      -         Ann         -          -          -         Bob",
    ]
    assert lines[-1] == "Bob has thrown [4] [2] and is to place a die."


def test_a_ship_shows_both_sides_and_its_captain():
    table = Table(
        "jolly-roger",
        "deal red5 blue1 green2 green2 yellow4",
        "North: split red5 blue1 / green2 green2 yellow4",
        "South: pick 1; South: crew red5; South: crew blue1; North: parrot yellow4 red",
    )
    lines = drawn(jolly_roger, table)
    assert lines[3:6] == [
        "                               ┌─── red (9) ────┐ CAPTAIN",
        "                               │     1 vs 5     │ crew 5",
        "                      1 parrot ╲________________╱",
    ]
    assert lines[-1] == "Ann is to play green2 green2"


@pytest.mark.parametrize(
    ("module", "game_id", "options"),
    [(shanghaien, "shanghaien", {"tricks": "printed"}), (jolly_roger, "jolly-roger", {})],
)
def test_a_table_fits_eighty_columns_and_names_are_plain_text(module, game_id, options):
    names = ("[red]\x1b[2J", "海賊" * 40)
    for transcript in islice(random_play(game_id, seed=3, **options), 0, None, 3):
        lines = module.draw(transcript.game.view(transcript.state, None), names)
        assert max(line.cell_len for line in lines) <= 80
        assert any("[red]?[2J" in line.plain for line in lines)
