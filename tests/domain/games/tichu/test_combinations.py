import pytest

from support.tichu import playing


def lead(cards):
    return playing(f"{cards} Ar").then(f"North: play {cards}")


def facing(top, cards):
    """East holds these cards and is on turn, with `top` on the table."""
    return playing(f"{top} Ar", f"{cards} Ab").then(f"North: play {top}")


@pytest.mark.parametrize(
    ("cards", "kind", "rank"),
    [
        ("7g", "single", 7),
        ("mahjong", "single", 1),
        ("5g 5r", "pair", 5),
        ("5g phoenix", "pair", 5),
        ("5g 5r 5b", "triple", 5),
        ("5g 5r 6b 6k", "stairs", 6),
        ("5g 5r 6b phoenix 7k 7g", "stairs", 7),
        ("5g 5r 5b Kk Kg", "full-house", 5),
        ("5g 5r 5b Kk phoenix", "full-house", 5),
        ("mahjong 2g 3g 4g 5g", "straight", 5),
        ("2g 3g 4g phoenix 6g", "straight", 6),
        ("9g Tk Jb Qg Kg Ag", "straight", 14),
        ("5g 5r 5b 5k", "bomb", 5),
        ("2g 3g 4g 5g 6g", "bomb", 6),
    ],
)
def test_cards_make_a_combination(cards, kind, rank):
    assert (lead(cards).state.top.kind, lead(cards).state.top.rank) == (kind, rank)


@pytest.mark.parametrize(
    ("cards", "rule"),
    [
        ("5g 6g", "no combination"),
        ("5g 5r 7b 7k", "no combination"),
        ("5g 6r 7b 8k", "no combination"),
        ("Ag 2r 3b 4k 5k", "no combination"),
        ("mahjong phoenix", "no combination"),
        ("5g 5r 5b phoenix", "never part of a bomb"),
        ("5g 5r 5b 5k phoenix", "never part of a bomb"),
        ("Jg Qr Kb Ak dragon", "only as a single"),
        ("dragon phoenix", "only as a single"),
        ("dog mahjong 2g 3k 4b", "alone"),
    ],
)
def test_other_cards_make_none(cards, rule):
    assert rule in playing(cards).refusal(f"North: play {cards}")


@pytest.mark.parametrize(
    ("low", "high"),
    [
        ("mahjong", "2g"),
        ("Ag", "dragon"),
        ("5g 5r", "6g 6r"),
        ("5g 5r 6b 6k", "6g 6r 7b 7k"),
        ("5g 5r 5b Kk Kg", "6g 6r 6b 2k 2g"),
        ("2g 3r 4b 5k 6k", "3g 4r 5b 6g 7k"),
        ("dragon", "2g 2r 2b 2k"),
        ("2g 2r 2b 2k", "3g 3r 3b 3k"),
        ("Kg Kr Kb Kk", "2g 3g 4g 5g 6g"),
        ("9k Tk Jk Qk Kk", "2g 3g 4g 5g 6g 7g"),
    ],
)
def test_the_higher_beats_the_lower_and_not_the_other_way_round(low, high):
    assert facing(low, high).allows(f"East: play {high}")
    assert "does not beat" in facing(high, low).refusal(f"East: play {low}")


@pytest.mark.parametrize(
    ("top", "cards", "rule"),
    [
        ("5g", "5r", "a higher one"),
        ("5g", "6g 6r", "the same kind"),
        ("2g 3r 4b 5k 6k", "3g 4r 5b 6g 7k 8k", "as many cards"),
        ("2g 3g 4g 5g 6g", "2k 3k 4k 5k 6k", "a higher bomb"),
        ("2g 3g 4g 5g 6g", "7g 8k 9k Tk Jk", "a higher bomb"),
    ],
)
def test_an_equal_or_unlike_combination_does_not_beat(top, cards, rule):
    assert rule in facing(top, cards).refusal(f"East: play {cards}")


def test_cards_that_make_a_bomb_are_always_played_as_a_bomb():
    assert "always played as a bomb" in playing("2g 3g 4g 5g 6g").refusal("North: play 2g 3g 4g 5g 6g as straight")


def test_a_straight_is_offered_beside_a_bomb_if_another_suit_can_break_it():
    straights = [move for move in playing("2g 3g 4g 4r 5g 6g").legal("North") if move.count(" ") == 5]
    assert straights == ["play 2g 3g 4r 5g 6g", "play 2g 3g 4g 5g 6g"]


@pytest.mark.parametrize(
    ("cards", "rank"), [("5g 6r 7b 8k", "9"), ("Jg Qr Kb Ak", "T"), ("2g 2b Kg Kk", "K"), ("2g 3r 4b 5k", "6")]
)
def test_a_phoenix_without_a_rank_takes_the_highest(cards, rank):
    assert playing(f"{cards} phoenix").canonical_move(f"North: play phoenix {cards}") == f"play {cards} phoenix={rank}"


def test_the_phoenix_may_be_named_lower():
    assert playing("5g 6r 7b 8k phoenix").then("North: play 5g 6r 7b 8k phoenix=4").state.top.rank == 8


def test_the_phoenix_is_only_what_it_is_named():
    table = facing("4g 5r 6b 7k 8g", "5g 6r 7b 8k phoenix")
    assert "does not beat" in table.refusal("East: play 5g 6r 7b 8k phoenix=4")
    assert "no combination" in table.refusal("East: play 5g 6r 7b 8k phoenix=K")


def test_alone_the_phoenix_is_half_a_rank_above_the_single_under_it():
    table = playing("9g 2g", "phoenix 2k", "9b Tb").then("North: play 9g", "East: play phoenix")
    assert table.legal("South") == ["pass", "play Tb"]


def test_led_alone_the_phoenix_is_one_and_a_half():
    assert facing("phoenix", "mahjong 2g").legal("East") == ["pass", "play 2g", "play Ab"]


def test_alone_the_phoenix_takes_no_rank():
    assert "takes no rank" in playing("phoenix").refusal("North: play phoenix=A")


def test_the_phoenix_beats_an_ace_and_the_dragon_beats_them_both():
    table = playing("Ag 2g", "phoenix 2k", "dragon 2b").then("North: play Ag", "East: play phoenix")
    assert table.allows("South: play dragon")


def test_the_phoenix_does_not_beat_the_dragon():
    assert "only a bomb beats the Dragon" in facing("dragon", "phoenix").refusal("East: play phoenix")
