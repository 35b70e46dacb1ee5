from decklog.domain.games.tichu import GAME
from support.tichu import EAST, passes, playing

BOMB = "9g 9k 9b 9r"


def wish_for_a_seven(east, south=None):
    return playing("mahjong Ag", east, south).then("North: play mahjong wish 7")


def test_only_the_mah_jong_makes_a_wish():
    assert playing("5g").refusal("North: play 5g wish 7") == "Only a play with the Mah Jong can make a wish."


def test_the_mah_jong_need_not_wish():
    assert playing("mahjong Ag", "7k").then("North: play mahjong").allows("East: pass")


def test_a_seat_that_can_play_the_wished_rank_must():
    table = wish_for_a_seven("7k 8k")
    rule = "East holds a 7 and can play it, and the wish for a 7 is open."
    assert table.refusal("East: pass") == table.refusal("East: play 8k") == rule
    assert table.legal("East") == ["play 7k"]


def test_the_wish_ends_once_the_rank_is_played():
    assert wish_for_a_seven("7k 8k").then("East: play 7k").view().wish is None


def test_a_seat_without_the_rank_is_free():
    assert wish_for_a_seven("8k").why("East: pass").endswith("The wish for a 7 is open, but East holds none.")


def test_a_seat_whose_card_does_not_beat_the_table_is_free():
    table = wish_for_a_seven("8k 9k", "7b").then("East: play 8k")
    assert table.why("South: pass").endswith("but South has no play with a 7 that beats the 8k.")


def test_the_wish_outlasts_the_trick_and_binds_a_lead():
    table = wish_for_a_seven("8k 9k").then("East: play 8k", *passes("South", "West"), "North: play Ag")
    assert table.view().wish == 7
    assert playing("dog 7g 7r 8g", wish=7).legal("North") == ["play 7g", "play 7g 7r"]


def test_the_wish_binds_with_the_phoenixs_help():
    table = playing("mahjong 2g 3g 4g 5g Ag", "3k 4k 6k 7k phoenix")
    table = table.then("North: play mahjong 2g 3g 4g 5g wish 7")
    assert table.legal("East") == ["play 3k 4k 6k 7k phoenix=5"]


def test_the_wish_binds_to_a_bomb_if_nothing_else_serves():
    table = wish_for_a_seven("Kk 2k", "7g 7k 7b 7r").then("East: play Kk")
    assert "can play it in the bomb 7g 7k 7b 7r" in table.refusal("South: pass")


def test_the_phoenix_never_counts_as_the_wished_card():
    table = playing("3g 4k 5g 6g phoenix Ag", wish=7)
    assert table.allows("North: play Ag")
    assert table.then("North: play 3g 4k 5g 6g phoenix=7").view().wish == 7


def test_cards_played_with_the_mah_jong_do_not_meet_its_wish():
    assert playing("mahjong 2g 3g 4g 5g Ag").then("North: play mahjong 2g 3g 4g 5g wish 5").view().wish == 5


def test_a_bound_seat_may_still_throw_any_bomb_on_an_open_trick():
    table = wish_for_a_seven(f"7k {BOMB}")
    assert table.legal("East") == ["play 7k", f"play {BOMB}"]
    assert table.why(f"East: play {BOMB}").endswith("any bomb may still be thrown on an open trick.")


def test_a_bound_leader_may_not_lead_another_bomb():
    assert not playing(f"7g {BOMB}", wish=7).allows(f"North: play {BOMB}")


def test_a_seat_that_is_about_to_collect_is_not_bound():
    table = playing("mahjong 7g 7k 7b 7r").then("North: play mahjong wish 7", *passes("East", "South", "West"))
    assert table.why("North: collect").endswith("a seat that is about to collect is not bound.")


def test_a_bomb_out_of_turn_can_meet_the_wish():
    assert wish_for_a_seven("8k", "7g 7k 7b 7r 2b").then("South: play 7g 7k 7b 7r").view().wish is None


def test_a_clock_passes_unless_the_wish_demands_a_card():
    assert str(GAME.default_move(wish_for_a_seven("6k 8k").state, EAST)) == "pass"
    assert str(GAME.default_move(wish_for_a_seven(f"6k 7k {BOMB}").state, EAST)) == "play 7k"
