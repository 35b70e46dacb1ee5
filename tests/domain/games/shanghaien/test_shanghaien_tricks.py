from collections import Counter

from decklog.domain.games.shanghaien import GAME
from support.sheets import Table


def north_has_won(first, second, options=""):
    """North has won red3 and two tricks, South blue4 and no trick, and North starts round 2."""
    return Table(
        "shanghaien",
        f"deal red3 {first} {second} blue4 grey3 cyan2",
        "North: throw; dice 1 1; North: place 1 left",
        "South: throw; dice 4 4; South: place 4",
        "North: throw; dice 2 2; North: place 2",
        "South: throw; dice 4 4; South: place 4",
        "North: throw; dice 3 3; North: place 3",
        "South: shanghai",
        "deal green1 green2 green3 green4 yellow1 yellow2",
        options=options,
    )


def plain(dice="3 6"):
    return north_has_won("trick", "trick").then(f"North: throw; dice {dice}")


def printed():
    return north_has_won("trick-both", "trick-adjust", "tricks=printed").then("North: throw; dice 3 6")


def test_a_trick_is_won_like_a_sailor():
    assert plain().view.seats[0].tricks == ("trick", "trick")


def test_a_plain_trick_serves_for_any_of_the_three_effects():
    tricks = [move for move in plain().legal("North") if not move.startswith("place")]
    assert tricks == ["reroll", "adjust 3 up", "adjust 3 down", "adjust 6 down", "both left", "both right"]


def test_a_trick_is_played_only_after_the_throw():
    assert "after the throw" in north_has_won("trick", "trick").refusal("North: reroll")


def test_a_seat_without_a_trick_plays_none():
    table = plain().then("North: place 3 left; South: throw; dice 1 2")
    assert table.refusal("South: reroll") == "South holds no Dirty Trick."


def test_a_seat_plays_one_trick_a_round():
    table = plain().then("North: both left; South: throw; dice 1 2; South: place 1; North: throw; dice 1 2")
    assert "already played a Dirty Trick" in table.refusal("North: reroll")
    assert table.legal("North") == ["place 1", "place 2"]


def test_the_next_round_allows_another_trick():
    table = plain().then(
        "North: both left; South: throw; dice 1 2; South: place 1; North: shanghai",
        "deal cyan1 cyan3 cyan4 blue1 blue2 blue3",
        "South: throw; dice 1 2; South: place 1 left; North: throw; dice 1 2",
    )
    assert "reroll" in table.legal("North")


def test_a_reroll_throws_both_dice_again():
    table = plain().then("North: reroll")
    assert GAME.due(table.state).purpose == "round 2 seat 0 reroll"
    assert table.then("dice 1 1").legal("North") == ["place 1 left", "place 1 right"]


def test_a_reroll_does_not_shift_later_throws():
    table = plain().then("North: reroll; dice 1 1; North: place 1 left")
    table = table.then("South: throw; dice 1 1; South: place 1; North: throw")
    assert GAME.due(table.state).purpose == "round 2 seat 0 throw 2"


def test_after_an_adjustment_either_die_may_be_placed():
    table = plain().then("North: adjust 3 up")
    assert table.legal("North") == ["place 4 left", "place 4 right", "place 6 left", "place 6 right"]


def test_an_adjustment_changes_one_die_of_a_double():
    assert plain("3 3").then("North: adjust 3 down").view.throw == (2, 3)


def test_only_a_thrown_die_is_adjusted():
    assert plain().refusal("North: adjust 2 up") == "North's dice show 3 and 6, not 2."


def test_a_six_does_not_turn_into_a_one_nor_a_one_into_a_six():
    assert "does not turn" in plain("1 6").refusal("North: adjust 6 up")
    assert "does not turn" in plain("1 6").refusal("North: adjust 1 down")


def test_both_places_each_die_at_its_own_number_and_ends_the_turn():
    table = plain().then("North: both right")
    assert table.told[-2:] == ["North places a 3 at green4.", "North places a 6 at green1."]
    assert (table.awaited, table.view.seats[0].dice_left) == (["South"], 4)


def test_both_names_an_end_only_as_the_first_placement():
    assert "'both left' or 'both right'" in plain().refusal("North: both")
    later = plain().then("North: place 3 left; South: throw; dice 1 2; South: place 1; North: throw; dice 1 2")
    assert "already numbered" in later.refusal("North: both left")


def test_the_printed_tricks_are_three_rerolls_three_adjusts_and_two_boths():
    pool = GAME.due(Table("shanghaien", options="tricks=printed").state).pool
    tricks = Counter(card for card in pool if card.startswith("trick"))
    assert tricks == {"trick-reroll": 3, "trick-adjust": 3, "trick-both": 2}


def test_a_printed_trick_allows_only_its_own_effect():
    assert "takes a trick-reroll" in printed().refusal("North: reroll")
    assert printed().then("North: both left").view.seats[0].tricks == ("trick-adjust",)


def test_jokers_need_printed_tricks():
    assert "tricks=printed" in plain().refusal("North: joker red trick")


def test_a_joker_adds_two_to_a_crew_and_a_die_is_still_placed():
    table = printed().then("North: joker red trick-both")
    red = table.view.seats[0].crews[0]
    assert (red.colour, red.strength, table.view.seats[0].tricks) == ("red", 5, ("trick-adjust",))
    assert table.legal("North") == ["place 3 left", "place 3 right", "place 6 left", "place 6 right"]


def test_a_joker_needs_a_sailor_of_its_colour():
    assert "North has no blue sailor" in printed().refusal("North: joker blue trick-both")
    jokers = [move for move in printed().legal("North") if move.startswith("joker")]
    assert jokers == ["joker red trick-adjust", "joker red trick-both"]


def test_a_joker_is_a_card_that_the_seat_holds():
    assert "takes a trick-reroll" in printed().refusal("North: joker red trick-reroll")


def test_a_clock_spends_no_trick():
    assert str(GAME.default_move(plain().state, 0)) == "place 3 left"
