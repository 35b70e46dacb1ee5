"""A fast, simplified play-out of a hand. Each seat's cards are split once, and wishes and further calls are ignored."""

from ..cards import ACE, DRAGON, MAHJONG, Cards, in_order, points, without
from ..kinds import BOMB
from ..scoring import STAKES, is_double_win
from ..seats import SEATS, others, partner, side
from ..state import State, points_in
from .plan import LONE_DOG, LONE_PHOENIX, Group, group, group_of, plan

_SINGLE, _PAIR, _BOMB = LONE_DOG.shape, "pair 2", BOMB.name
_SIGN = (1, -1, 1, -1)


def final_lead(state: State) -> int:
    """Plays the hand out, and returns side 0's total minus side 1's."""
    lead = state.totals[0] - state.totals[1]
    if state.phase in ("dealing", "scored"):
        return lead
    play_out = _PlayOut(state)
    play_out.play()
    for seat, call in enumerate(state.calls):
        if call in STAKES:
            lead += _SIGN[seat] * (STAKES[call] if seat == play_out.out[0] else -STAKES[call])
    return lead + play_out.card_lead()


def _exchanged(state: State) -> list[Cards]:
    """Returns the hands after the exchange.

    A seat that has not given yet gives its two lowest cards and, unless it has called, its highest.
    """
    hands = [in_order(hand + unseen) for hand, unseen in zip(state.hands, state.unseen, strict=True)]
    arriving: list[Cards] = [(), (), (), ()]
    for seat, hand in enumerate(hands):
        low = without(hand, (MAHJONG,))
        given = state.gifts[seat] or (low[0], low[2 if state.calls[seat] in STAKES else -1], low[1])
        hands[seat] = without(hand, given)
        for receiver, card in zip(others(seat), given, strict=True):
            arriving[receiver] += (card,)
    return [in_order(hand + more) for hand, more in zip(hands, arriving, strict=True)]


class _PlayOut:
    def __init__(self, state: State) -> None:
        cards = state.hands if state.phase == "playing" else _exchanged(state)
        self.hands = [sorted(plan(hand).groups, reverse=True) for hand in cards]
        self.calls = [call in STAKES for call in state.calls]
        self.house_rules = state.house_rules
        self.out = list(state.out)
        self.won = [0, 0, 0, 0]
        for taken in state.taken:
            self.won[taken.seat] += points_in(taken.plays)
        opener = next((seat for seat in SEATS if MAHJONG in cards[seat]), 0)
        self.turn = opener if state.turn is None else state.turn
        self.top = group_of(state.top) if state.top else None
        self.owner = state.trick[-1].seat if state.trick else self.turn
        self.pot = points_in(state.trick)

    def play(self) -> None:
        hands, out = self.hands, self.out
        seat, top, over = self.turn, self.top, self._is_over()
        while not over:
            hand = hands[seat]
            if top and seat == self.owner:
                self._collect(top)
                top = None
            if hand and (laid := self._answer(seat, top) if top else self._lead(seat)):
                hand.remove(laid)
                self.pot += laid.points
                self.owner = seat
                if not hand:
                    out.append(seat)
                    over = self._is_over()
                if laid is LONE_DOG:
                    seat = partner(seat)
                    continue
                top = laid._replace(height=(top.height if top else 1) + 0.5) if laid is LONE_PHOENIX else laid
            seat = (seat + 1) & 3
        if top:
            self._collect(top)

    def card_lead(self) -> int:
        first = self.out[0]
        if is_double_win(tuple(self.out)):
            return _SIGN[first] * self.house_rules.double_win
        lead = 0
        for seat, hand in enumerate(self.hands):
            lead += _SIGN[first if hand else seat] * self.won[seat]
            lead -= _SIGN[seat] * sum([each.points for each in hand])
        return lead

    def _is_over(self) -> bool:
        return len(self.out) == 3 or is_double_win(tuple(self.out))

    def _collect(self, top: Group) -> None:
        taker = self.owner
        is_dragon = top.shape == _SINGLE and top.points == points([DRAGON])
        if is_dragon and not (self.house_rules.last_dragon == "keep" and self._is_over()):
            taker = max((taker + 1) & 3, (taker + 3) & 3, key=lambda seat: len(self.hands[seat]))
        self.won[taker] += self.pot
        self.pot = 0

    def _lead(self, seat: int) -> Group:
        """Leads the group with the highest burden, unless the rest are winners or an opponent could go out on it."""
        hand = self.hands[seat]
        if hand[0] is LONE_DOG or len(hand) == 1:
            return hand[0]
        if hand[1].burden < -0.3 and hand[1] is not LONE_PHOENIX:
            return hand[1]
        for rival in (self.hands[(seat + 1) & 3], self.hands[(seat + 3) & 3]):
            if len(rival) == 1 and len(rival[0].ranks) == 1:
                return next((each for each in hand if each.shape != _SINGLE), hand[-1])
        return hand[0]

    def _answer(self, seat: int, top: Group) -> Group | None:
        hand, owner, calls = self.hands[seat], self.owner, self.calls
        supports = calls[seat ^ 2] and not calls[seat] and not self.out
        is_partners = side(owner) == side(seat)
        if supports and (is_partners or len(hand) == 1):
            return None
        shape, height = top.shape, top.height
        urgent = len(hand) <= 2 or len(self.hands[owner]) <= (3 if calls[owner] else 1)
        for each in hand:
            if each.shape == shape and each.height > height:
                if is_partners:
                    return each if len(hand) == 1 or (height < 10 and each.burden > 0.3) else None
                return each if each is not LONE_PHOENIX or urgent or height >= 12 else None
        if is_partners:
            return None
        if shape == _SINGLE:
            for each in reversed(hand):
                if each.shape == _PAIR and each.height > height and (urgent or each.height >= ACE - 2):
                    half = group("single", each.ranks[:1])
                    hand.remove(each)
                    hand += [half, half._replace(points=each.points - half.points)]
                    hand.sort(reverse=True)
                    return half
        if hand[-1].shape == _BOMB != shape and (urgent or self.pot >= 20):
            return hand[-1]
        return None
