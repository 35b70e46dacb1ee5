from decklog.domain.games.tichu_booster import GAME
from decklog.domain.games.tichu_booster.boosters import BOOSTERS
from decklog.services.rendering.text.tichu_booster import draw
from support.tichu import NAMES
from support.tichu_booster import DEAL, DISPLAY, holding, sheet


def drawn(view, names=NAMES):
    return [line.plain for line in draw(view, names)]


def test_a_draft_shows_the_display_what_is_taken_and_who_is_next():
    lines = drawn(sheet(DISPLAY, *DEAL, "South: grand", "South: draft rainbow").view)
    assert [line for line in lines if line.startswith(">")] == ["> West         14 cards"]
    assert lines[-4:] == [
        "Boosters (53 in the deck):",
        "  display      content, enough, pothole",
        "  South        rainbow",
        "  to draft     West, North, East",
    ]


def test_a_booster_in_force_is_shown_with_its_player_and_its_effect():
    table = holding({"North": "rainbow", "East": "enough"}, "2g 5k 9b Kr Ar")
    table = table.then("North: boost rainbow", "North: play 2g 5k 9b Kr")
    assert drawn(table.view())[-7:] == [
        "On the table (rainbow):",
        "  North        2g 5k 9b Kr",
        "",
        "Boosters (0 in the deck):",
        "  display      empty",
        "  East         enough",
        "  in force     rainbow (North): one card of each suit is a combination",
    ]


def test_names_are_plain_text():
    table = holding({"North": "rainbow enough"}, "5g").then("North: boost rainbow")
    held, in_force = drawn(table.view(), ["[red]x\x1b[0m", *NAMES[1:]])[-2:]
    assert "[red]x?[0m" in held and "[red]x?[0m" in in_force


def test_every_table_fits_in_80_columns_whatever_the_names():
    on_a_turn = [name for name, booster in BOOSTERS.items() if "turn" in booster.moments and not booster.is_last]
    boosting = holding(dict.fromkeys(NAMES, " ".join([*BOOSTERS] * 3)), "5g")
    boosting = boosting.then(*(f"North: boost {name}" for name in on_a_turn))
    drafting = sheet(DISPLAY, *DEAL, "North: grand; East: decline; South: decline; West: decline")
    for table in (sheet(), drafting, boosting):
        assert max(line.cell_len for line in draw(GAME.open_view(table.state), ["龍" * 50] * 4)) <= 80
