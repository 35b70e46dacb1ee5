"""A variant can add kinds, change what beats what and lift duties, with no change to Tichu."""

from itertools import combinations

from msgspec.structs import replace

from decklog.domain.games.tichu.before_play import open_play
from decklog.domain.games.tichu.cards import SUIT, of_one_suit
from decklog.domain.games.tichu.combination import Combination, Kind, ranks_of
from decklog.domain.games.tichu.ruleset import Ruleset, WayToBeat
from support.tichu import ALL_DECLINE, EAST, Table, dealt, playing


class AnyCards(Kind, frozen=True):
    size: int
    flush: bool = False

    def rank(self, cards, ranks):
        fits = len(cards) == self.size and set(cards) <= set(SUIT)
        return ranks[0] if fits and (of_one_suit(cards) or not self.flush) else None

    def find(self, holding, top):
        for cards in combinations(holding.cards, self.size):
            rank = self.rank(cards, ranks_of(cards, 0))
            if rank and (top is None or rank > top.rank):
                yield Combination(self.name, cards, rank)


class Equal(WayToBeat, frozen=True):
    def beats(self, combination, top, rules):
        return (combination.kind, combination.height) == (top.kind, top.height)


QUARTETS = Ruleset(added_kinds=(AnyCards("quartet", 4), AnyCards("flush", 4, flush=True)))
TIES = Ruleset(ways_to_beat=(Equal("being equal"),))


def test_a_kind_that_is_not_in_force_is_refused():
    assert "called 'quartet'" in playing("2g 2r 3k 3b").refusal("North: play 2g 2r 3k 3b as quartet")
    assert "called 'quartet'" in playing("2g 5r 7k 9b").refusal("North: play 2g 5r 7k 9b as quartet")


def test_the_base_games_kind_is_meant_unless_another_is_named():
    table = playing("2g 2r 3k 3b Ag", rules=QUARTETS)
    assert table.then("North: play 2g 2r 3k 3b").state.top.kind == "stairs"
    assert table.then("North: play 2g 2r 3k 3b as quartet").state.top.kind == "quartet"
    assert table.refusal("North: play 2g 2r 3k 3b as flush") == "2g 2r 3k 3b is no flush."


def test_else_the_only_legal_kind_is_meant():
    table = playing("2g 5r 7k 9b Ag", "3k 3b 4g 4r", rules=QUARTETS).then("North: play 2g 5r 7k 9b")
    assert table.canonical_move("East: play 3k 3b 4g 4r") == "play 3k 3b 4g 4r as quartet"
    assert table.legal("East") == ["pass", "play 3k 3b 4g 4r as quartet"]


def test_several_legal_kinds_are_ambiguous():
    refusal = playing("2g 5g 7g 9g", rules=QUARTETS).decide("North: play 2g 5g 7g 9g")
    assert refusal.code == "ambiguous"
    assert "'as quartet' or 'as flush'" in refusal.reason


def test_a_bomb_is_never_an_added_kind():
    table = playing("9g 9k 9b 9r", rules=QUARTETS)
    assert "always played as a bomb" in table.refusal("North: play 9g 9k 9b 9r as quartet")
    assert not any("quartet" in move for move in table.legal("North"))


def test_the_wish_must_be_met_with_an_added_kind_too():
    table = playing("mahjong 2g 5r 8k 9b Ag", "3k 7b Jg Qr", rules=QUARTETS, wish=7)
    assert "in the quartet" in table.then("North: play 2g 5r 8k 9b").refusal("East: pass")


def test_a_further_way_to_beat_counts_in_legal_and_is_named_in_explanations():
    table = playing("5g Ag", "4k 5k phoenix", rules=TIES).then("North: play 5g")
    assert table.legal("East") == ["pass", "play 5k", "play phoenix"]
    assert table.why("East: play 5k") == "It is East's turn, and the 5k beats the 5g by being equal."


def test_the_wish_can_be_lifted_for_one_seat():
    table = playing("mahjong Ag", "7k", "7b", rules=Ruleset(free_of_wish=(EAST,)))
    table = table.then("North: play mahjong wish 7")
    assert "East is freed from it" in table.why("East: pass")
    assert not table.then("East: pass").allows("South: pass")


def test_when_the_exchange_is_lifted_gifts_go_back():
    answered = dealt().then(*ALL_DECLINE)
    state = replace(answered.then("North: give mahjong 3g 4g").state, rules=Ruleset(exchange=False))
    table = Table(state).after(open_play(state))
    assert table.state.hands == answered.state.hands
    assert table.awaited == ["North"]
    assert table.refusal("East: give 2k 3k 4k") == "There is no exchange in this hand."
