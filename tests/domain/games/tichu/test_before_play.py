from decklog.domain.games.tichu import GAME
from support.tichu import ALL_DECLINE, ALL_GIVE, DEAL, EAST, NORTH, dealt, passes


def test_a_seat_sees_its_other_six_cards_once_it_has_answered():
    table = dealt()
    assert table.view("North").seats[NORTH].cards == tuple(DEAL[NORTH].split()[:8])
    assert table.then("North: grand").view("North").seats[NORTH].cards == tuple(DEAL[NORTH].split())


def test_the_order_within_the_eight_and_the_six_makes_no_difference():
    shuffled = [" ".join(hand.split()[7::-1] + hand.split()[:7:-1]) for hand in DEAL]
    assert dealt(shuffled).events == dealt().events


def test_the_picks_of_a_deal_give_the_same_deal_again():
    events = dealt().events
    assert dealt(GAME.picked(events)).events == events


def test_seats_answer_in_any_order():
    assert dealt().then("West: decline", "East: grand").awaited == ["North", "South"]


def test_a_seat_answers_once():
    assert "already declined" in dealt().then("East: decline").refusal("East: grand")


def test_nobody_gives_before_all_have_answered():
    table = dealt().then(*ALL_DECLINE[:3])
    assert table.refusal("North: give 2g 3g 4g") == "First West must say grand or decline."


def test_gifts_go_to_the_next_seat_the_partner_and_the_previous_seat():
    east = dealt().then(*ALL_DECLINE, *ALL_GIVE).view("East").seats[EAST]
    assert east.got == ("4b", "3r", "2g")
    assert set(east.got) <= set(east.cards)


def test_nobody_sees_a_gift_before_all_four_have_given():
    table = dealt().then(*ALL_DECLINE, ALL_GIVE[0], *ALL_GIVE[2:])
    assert table.view("East").seats[EAST].got == ()
    assert table.refusal("East: give 2g 2k 3k") == "East does not hold the 2g."


def test_a_seat_gives_once():
    assert "already given" in dealt().then(*ALL_DECLINE, ALL_GIVE[0]).refusal("North: give 5g 6g 7g")


def test_nobody_leads_before_the_exchange_is_over():
    assert "West must still give" in dealt().then(*ALL_DECLINE, *ALL_GIVE[:3]).refusal("North: play mahjong")


def test_whoever_holds_the_mah_jong_after_the_exchange_leads_with_any_combination():
    table = dealt().then(*ALL_DECLINE, "North: give mahjong 3g 4g", *ALL_GIVE[1:])
    assert table.awaited == ["East"]
    assert table.allows("East: play Ak")


def test_tichu_is_called_only_after_declining():
    assert dealt().refusal("North: tichu") == "North must first say grand or decline."
    assert dealt().then("North: decline").allows("North: tichu")


def test_a_seat_makes_one_call():
    assert "already called Grand Tichu" in dealt().then("North: grand").refusal("North: tichu")
    assert "already called Tichu" in dealt().then("North: decline", "North: tichu").refusal("North: tichu")


def test_tichu_may_be_called_out_of_turn_and_after_passing():
    table = dealt().then(*ALL_DECLINE, *ALL_GIVE, "North: play mahjong", *passes("East"))
    assert table.legal("East")[-1] == "tichu"
    assert table.then("East: tichu").awaited == ["South"]


def test_tichu_is_not_called_after_the_first_card():
    table = dealt().then(*ALL_DECLINE, *ALL_GIVE, "North: play mahjong")
    assert table.refusal("North: tichu") == "North has played a card, and Tichu is called before the first."


def test_partners_may_both_call():
    assert dealt().then("North: grand", "South: decline").allows("South: tichu")
