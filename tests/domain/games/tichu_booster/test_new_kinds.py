import pytest

from support.tichu_booster import beats, boosted, leads

TEAM = "ice-hockey-team"
BOMB = "Ag Ak Ab Ar"
ONE_OF_EACH = [("pothole", "2g 3k 5b 6r 7g"), ("rainbow", "2g 5k 9b Kr"), (TEAM, "2g 4g 7g 9g Kg")]


@pytest.mark.parametrize(("kind", "cards"), ONE_OF_EACH)
def test_a_new_kind_needs_its_booster(kind, cards):
    assert leads(kind, cards) == kind
    assert leads("", cards) is None


@pytest.mark.parametrize(("kind", "cards"), ONE_OF_EACH)
def test_a_bomb_beats_a_new_kind(kind, cards):
    assert beats(kind, BOMB, cards)
    assert not beats(kind, cards, BOMB)


def test_a_new_kind_neither_beats_nor_is_beaten_by_another_kind():
    assert not beats("pothole", "8g 9k Tb Jr Qg", "2g 3k 5b 6r 7g")
    assert not beats("pothole", "8g 9k Jb Qr Kg", "2g 3k 4b 5r 6g")
    assert not beats(f"pothole {TEAM}", "8r Tr Qr Kr Ar", "2g 3k 5b 6r 7g")


@pytest.mark.parametrize("cards", ["2g 4k 5b 6r 7g", "2g 3k 4b 5r 7g", "6g 7k 8b 9r Jg Qg Kg Ag"])
def test_a_pothole_is_a_straight_with_one_inner_rank_missing(cards):
    assert leads("pothole", cards) == "pothole"


@pytest.mark.parametrize(
    "cards",
    ["2g 3k 5b 6r", "2g 3k 6b 7r 8g", "2g 4k 5b 7r 8g", "2g 3k 3b 5r 6g 7g", "Ag 2k 4b 5r 6g"],
    ids=["four cards", "a wide gap", "two gaps", "a rank twice", "a low Ace"],
)
def test_other_cards_are_no_pothole(cards):
    assert leads("pothole", cards) is None


def test_a_higher_pothole_with_the_gap_in_the_same_place_beats_a_lower():
    assert beats("pothole", "8g 9k Jb Qr Kg", "2g 3k 5b 6r 7g")
    assert not beats("pothole", "2g 3k 5b 6r 7g", "8g 9k Jb Qr Kg")


def test_a_pothole_with_the_gap_elsewhere_does_not_beat():
    assert not beats("pothole", "8g 9k Tb Qr Kg", "2g 3k 5b 6r 7g")


def test_a_pothole_of_another_length_does_not_beat():
    assert not beats("pothole", "8g 9k Jb Qr Kg Ag", "2g 3k 5b 6r 7g")


def test_the_mah_jong_is_a_potholes_one():
    assert leads("pothole", "mahjong 3k 4b 5r 6g") == "pothole"


def test_the_phoenix_stands_for_a_rank_in_a_pothole():
    assert beats("pothole", "8g phoenix=9 Jb Qr Kg", "2g 3k 5b 6r 7g")


def test_a_pothole_of_one_suit_is_no_bomb():
    assert leads("pothole", "2g 3g 5g 6g 7g") == "pothole"
    assert not beats("pothole", "2g 3g 5g 6g 7g", "4k")


def test_a_rainbow_is_one_card_of_each_suit():
    assert leads("rainbow", "2g 2k 9b Kr") == "rainbow"
    assert leads("rainbow", "2g 5g 9b Kr") is None
    assert leads("rainbow", "2g 5k 9b Kr Ar") is None


def test_rainbows_are_compared_by_their_lowest_card():
    assert beats("rainbow", "3g 4k 5b 6r", "2g Qk Kb Ar")
    assert not beats("rainbow", "2k Qg Kb Ar", "2g 4k 5b 6r")


@pytest.mark.parametrize("special", ["mahjong", "dog", "phoenix", "dragon"])
def test_a_special_card_is_in_no_rainbow_and_no_team(special):
    assert leads("rainbow", f"2g 5k 9b {special}") is None
    assert leads(TEAM, f"2g 4g 7g 9g {special}") is None


def test_a_team_is_five_or_six_cards_of_one_suit():
    assert leads(TEAM, "2g 4g 7g 9g Jg") == leads(TEAM, "2g 4g 7g 9g Jg Kg") == TEAM
    assert leads(TEAM, "2g 4g 7g 9g") is None
    assert leads(TEAM, "2g 4g 7g 9g Jg Kg Ag") is None
    assert leads(TEAM, "2g 4g 7g 9g Jk") is None


def test_teams_are_compared_by_their_lowest_card():
    assert beats(TEAM, "3k 4k 5k 7k 9k", "2g 9g Jg Kg Ag")
    assert not beats(TEAM, "2k 9k Jk Kk Ak", "2g 4g 5g 7g 9g")


def test_a_team_of_either_length_beats_one_of_the_other():
    assert beats(TEAM, "3k 5k 7k 9k Jk", "2g 4g 6g 8g Tg Qg")
    assert beats(TEAM, "3k 5k 7k 9k Jk Kk", "2g 4g 6g 8g Tg")


@pytest.mark.parametrize(("kind", "cards"), [("rainbow", "9g 9k 9b 9r"), (TEAM, "2g 3g 4g 5g 6g")])
def test_cards_that_make_a_bomb_are_no_new_kind(kind, cards):
    assert leads(kind, cards) == "bomb"
    assert "always played as a bomb" in boosted(kind, cards).refusal(f"North: play {cards} as {kind}")


def test_as_names_the_kind():
    assert leads("rainbow", "2g 2r 3k 3b as rainbow") == "rainbow"


def test_without_as_the_base_games_kind_is_meant_if_it_is_legal():
    assert leads("rainbow", "2g 2r 3k 3b") == "stairs"


def test_without_as_the_only_legal_kind_is_meant():
    table = boosted("rainbow", "2g 5k 9b Kr Ar", "3g 3r 4k 4b").then("North: play 2g 5k 9b Kr")
    assert table.canonical_move("East: play 3g 3r 4k 4b") == "play 3g 3r 4k 4b as rainbow"


def test_several_legal_kinds_are_refused_as_ambiguous_and_listed():
    table, line = boosted(f"pothole {TEAM}", "2g 3g 5g 6g 7g"), "North: play 2g 3g 5g 6g 7g"
    assert table.decide(line).code == "ambiguous"
    assert "'as pothole'" in table.refusal(line) and f"'as {TEAM}'" in table.refusal(line)


def test_the_kind_is_settled_before_the_phoenix_takes_its_highest_rank():
    table = boosted("pothole", "5g 6r 7b 8k phoenix")
    assert table.canonical_move("North: play 5g 6r 7b 8k phoenix").endswith("phoenix=9")
    assert table.canonical_move("North: play 5g 6r 7b 8k phoenix as pothole").endswith("phoenix=T as pothole")


def test_the_phoenix_takes_the_highest_rank_that_leaves_the_gap_in_place():
    table = boosted("pothole", "2g 4k 5b 6g 7g Ag", "6r 7b 8k 9k phoenix").then("North: play 2g 4k 5b 6g 7g")
    assert table.canonical_move("East: play 6r 7b 8k 9k phoenix").endswith("phoenix=4 as pothole")


def test_the_wish_must_be_met_with_a_new_kind_too():
    table = boosted("pothole", "mahjong 2g 4k 5b 6r Ag", "8g 9k Jb Qr Kg Ak")
    table = table.then("North: play mahjong 2g 4k 5b 6r wish K")
    assert table.legal("East") == ["play 8g 9k Jb Qr Kg as pothole"]
