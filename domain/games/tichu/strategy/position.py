"""Estimates what each play is worth to a seat, counted in leads. A pass is worth 0."""

from collections.abc import Sequence
from math import comb

from ..cards import ACE, DECK, DOG, MAHJONG, PHOENIX, RANK, RANKS, has_rank, without
from ..kinds import BOMB
from ..moves import Move, Play
from ..ruleset import Ruleset
from ..seats import opponents, partner
from ..state import cards_in, points_in
from ..view import TichuView
from .opening import callers
from .plan import Group, group_of, plan, rank_counts

_OUT = 10.0
_NEVER = -5.0
_SETS = ("single 1", "pair 2", "triple 3")
_LIKELY = 0.7


class Position:
    def __init__(self, view: TichuView, seat: int) -> None:
        self.view, self.seat = view, seat
        self.hand = view.seats[seat].cards
        self.plan = plan(self.hand)
        self.callers = callers(view)
        self.rivals = [other for other in opponents(seat) if view.seats[other].count]
        self.partner_count = view.seats[partner(seat)].count
        self.supports = partner(seat) in self.callers and seat not in self.callers
        seen = {*self.hand, *cards_in(view.trick), *(card for taken in view.taken for card in cards_in(taken.plays))}
        self.unseen = tuple([card for card in DECK if card not in seen])
        self.unseen_counts = rank_counts(self.unseen)

    def ranked(self, moves: Sequence[Move]) -> list[tuple[float, Play]]:
        """Returns the plays among the moves with their worth, the best first. Plays with a wish are left out."""
        plays = [move for move in moves if type(move) is Play and move.wish is None]
        return sorted([(self.worth(play), play) for play in plays], key=lambda each: -each[0])

    def worth(self, play: Play) -> float:
        trick = self.view.trick
        rest = without(self.hand, play.cards)
        if not rest:
            return _NEVER if self.supports else _OUT
        readings = Ruleset().readings(play.cards, play.phoenix, trick[-1].combination if trick else None)
        laid = group_of(readings[0]) if readings and not play.kind else None
        wins = self._win_probability(laid) if laid else _LIKELY
        after = plan(rest)
        worth = self.plan.burden - after.burden
        losers = sum(self._win_probability(each) < _LIKELY for each in after.groups) if len(after.groups) <= 4 else 2
        if losers <= 1 and not self.supports:
            worth += 3.5 * wins * wins + 0.6 / len(after.groups)
        if not trick:
            return worth + self._as_a_lead(play, wins)
        return worth + self._as_an_answer(play, wins, laid is not None and laid.shape == BOMB.name)

    def wish(self, play: Play) -> int | None:
        """Chooses a wish that breaks up the next seat's hand: the rank given to it, or an Ace if it has called."""
        following = (self.seat + 1) % 4
        if MAHJONG not in play.cards or len(play.cards) > 1 or following not in self.rivals:
            return None
        given = [RANK.get(card, 0) for card in self.view.seats[self.seat].gave[:1]]
        wanted = [ACE] if following in self.callers else []
        free = (rank for rank in (*wanted, *given, *RANKS[:7]) if rank in RANKS and not has_rank(self.hand, rank))
        return next((rank for rank in free if self.unseen_counts[rank]), None)

    def _as_a_lead(self, play: Play, wins: float) -> float:
        size = len(play.cards)
        if play.cards == (DOG,):
            return 3.0 if self.supports else 0.0
        worth = 0.06 * size + (0.6 if MAHJONG in play.cards else 0)
        for rival in self.rivals:
            if self.view.seats[rival].count == size:
                worth -= (1 - wins) * (2.0 if size == 1 else 0.6) * (2 if rival in self.callers else 1)
        if self.partner_count == size <= 2 and self.seat not in self.callers:
            worth += (1 - wins) * (2.0 if self.supports else 0.8) / size
        return worth

    def _as_an_answer(self, play: Play, wins: float, is_bomb: bool) -> float:
        owner, top = self.view.trick[-1].seat, self.view.trick[-1].combination
        left = self.view.seats[owner].count
        if owner == partner(self.seat):
            if is_bomb or self.supports:
                return _NEVER
            if self.seat in self.callers:
                return 0.5 * wins - 0.1
            return -0.4 if self._win_probability(group_of(top)) < 0.3 else _NEVER
        lead = 0.75 + points_in(self.view.trick) / 50
        if owner in self.callers:
            lead += 1.5 if left <= 5 else 0.5
        elif 0 < left <= 3:
            lead += 0.6
        if self.seat in self.callers or self.supports:
            lead += 0.3
        return wins * lead + (-0.1 if is_bomb else 0.1)

    def _win_probability(self, laid: Group) -> float:
        """Estimates the probability that no opponent can beat the combination, ignoring bombs."""
        size = len(laid.ranks)
        counts = [count for rival in self.rivals if (count := self.view.seats[rival].count) >= size]
        if laid.height == 0:
            return 0.0
        if laid.shape == BOMB.name or not counts:
            return 1.0
        if laid.shape not in _SETS:
            return 1 - max(0.0, (ACE - laid.height) / (3 * size) * sum(counts) / 28)
        higher = [count for count in self.unseen_counts[int(laid.height) + 1 :] if count >= size]
        if size == 1:
            beating = sum(higher) + (PHOENIX in self.unseen and laid.height <= ACE)
            return (1 - sum(counts) / len(self.unseen)) ** beating
        chance = 1.0
        for count in counts:
            share = count / len(self.unseen)
            for there in higher:
                chance *= sum(comb(there, n) * share**n * (1 - share) ** (there - n) for n in range(size))
        return chance
