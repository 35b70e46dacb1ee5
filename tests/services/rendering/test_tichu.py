from decklog.domain.games.tichu import GAME
from decklog.domain.games.tichu.house_rules import HouseRules
from decklog.services.rendering.text.tichu import draw
from support.tichu import NAMES, dealt, playing, random_play


def drawn(view, names=NAMES):
    return "\n".join(line.plain for line in draw(view, names))


def test_a_seat_sees_its_hand_the_calls_the_wish_and_the_trick():
    table = playing("mahjong 2g 3k 4g phoenix Ag", south="7b Kb", calls=("tichu", "decline", "decline", "grand"))
    table = table.then("North: play mahjong 2g 3k 4g phoenix wish Q", "East: pass")
    assert drawn(table.view("South")).splitlines() == [
        "Hand 1, playing to 1000",
        "  North & South                     0",
        "  East & West                       0",
        "",
        "  North        1 card, TICHU",
        "  East         2 cards, passed",
        "> South        2 cards",
        "               7b Kb",
        "  West         2 cards, GRAND TICHU",
        "",
        "The wish for a Queen is open.",
        "On the table (straight):",
        "  North        mahjong 2g 3k 4g phoenix=5",
    ]


def test_names_are_plain_text():
    assert "[red]x?[0m" in drawn(dealt().view(), ["[red]x\x1b[0m", *NAMES[1:]])


def test_every_table_fits_in_80_columns_whatever_the_names():
    for table in random_play(0):
        assert max(line.cell_len for line in draw(GAME.open_view(table.state), ["龍" * 50] * 4)) <= 80


def test_house_rules_are_named_under_the_heading():
    table = playing("2g", house_rules=HouseRules("no", 100, "keep"))
    assert (
        drawn(table.view()).splitlines()[1]
        == "House rules: no Grand Tichu, double win 100, a last Dragon keeps its trick"
    )
