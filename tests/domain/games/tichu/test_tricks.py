from support.tichu import NORTH, SOUTH, WEST, passes, playing

BOMB = "9g 9k 9b 9r"
ALL_PASS = passes("East", "South", "West")


def test_the_leader_must_play():
    assert playing("5g").refusal("North: pass") == "North has the lead, and the leader must play."


def test_a_seat_plays_only_cards_that_it_holds():
    assert playing("5g", "dragon").refusal("North: play dragon") == "North does not hold the Dragon."


def test_seats_play_and_pass_in_turn():
    table = playing("5g 6g", south="7b 8b").then("North: play 5g")
    assert table.refusal("South: play 7b") == "It is East's turn. Only a bomb is played out of turn."
    assert table.refusal("South: pass") == "It is East's turn."


def test_a_seat_that_passed_may_play_again():
    table = playing("5g 6g", "Ak Kk", "7b 8b").then("North: play 5g", "East: pass", "South: play 7b")
    assert table.then(*passes("West", "North")).allows("East: play Ak")


def test_the_owner_collects_once_all_others_have_passed_and_leads_next():
    table = playing("5g 6g").then("North: play 5g", *passes("East", "South"))
    assert "only when all the others have passed" in table.refusal("North: collect")
    table = table.then("West: pass")
    assert table.legal("North") == ["collect"]
    assert "not East's" in table.refusal("East: collect")
    assert table.then("North: collect").legal("North") == ["play 6g"]


def test_the_owner_neither_passes_nor_plays_on_in_place_of_collecting():
    table = playing("5g 6g").then("North: play 5g", *ALL_PASS)
    assert "North must collect" in table.refusal("North: pass")
    assert "North must collect" in table.refusal("North: play 6g")


def test_an_owner_that_is_out_collects_and_the_next_seat_with_cards_leads():
    table = playing("5g").then("North: play 5g", *ALL_PASS)
    assert table.awaited == ["North"]
    assert table.then("North: collect").awaited == ["East"]


def test_any_seat_may_bomb_an_open_trick_and_play_goes_on_from_it():
    table = playing("5g 6g", south=f"{BOMB} 2b").then("North: play 5g")
    assert table.awaited == ["East"]
    assert table.legal("South") == [f"play {BOMB}"]
    assert table.then(f"South: play {BOMB}").awaited == ["West"]


def test_a_seat_may_bomb_its_own_trick():
    assert playing(f"5g {BOMB}").then("North: play 5g").allows(f"North: play {BOMB}")


def test_a_trick_can_be_bombed_until_it_is_collected():
    table = playing("5g 6g", BOMB).then("North: play 5g", *ALL_PASS)
    assert table.allows(f"East: play {BOMB}")
    assert "only the leader may play" in table.then("North: collect").refusal(f"East: play {BOMB}")


def test_the_dog_is_only_led():
    assert playing("5g 6g", "dog").then("North: play 5g").refusal("East: play dog") == "The Dog can only be led."


def test_the_dog_gives_the_partner_the_lead_and_cannot_be_bombed():
    table = playing("dog 6g", BOMB).then("North: play dog")
    assert table.awaited == ["South"]
    assert not table.allows(f"East: play {BOMB}")


def test_if_the_partner_is_out_the_dog_goes_to_the_next_seat_after_it():
    assert playing("dog 6g", south="", out=(SOUTH,)).then("North: play dog").awaited == ["West"]


def test_the_dog_may_come_back_to_its_player():
    table = playing("dog 6g", south="", west="", out=(SOUTH, WEST))
    assert table.then("North: play dog").awaited == ["North"]


def test_the_dragons_trick_is_given_to_an_opponent_and_its_owner_leads():
    table = playing("dragon 6g").then("North: play dragon", *ALL_PASS)
    assert table.legal("North") == ["dragon 1", "dragon 3"]
    assert "must give it to an opponent" in table.refusal("North: collect")
    assert table.refusal("North: dragon 2") == "The Dragon's trick goes to an opponent: East or West."
    table = table.then("North: dragon 3")
    assert table.view().seats[WEST].trick_points == 25
    assert table.awaited == ["North"]


def test_the_dragons_trick_may_go_to_an_opponent_that_is_out():
    table = playing("dragon 6g", west="", out=(WEST,)).then("North: play dragon", *passes("East", "South"))
    assert table.allows("North: dragon 3")


def test_a_bombed_dragon_is_not_given_away():
    table = playing(f"dragon 6g {BOMB}").then("North: play dragon", f"North: play {BOMB}", *ALL_PASS)
    assert table.refusal("North: dragon 1") == "Only a trick with the Dragon on top is given away."
    assert table.then("North: collect").view().seats[NORTH].trick_points == 25
