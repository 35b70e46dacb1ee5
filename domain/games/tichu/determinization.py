"""Builds a state from a view, by dealing at random the cards whose place the viewer does not know."""

from random import Random

from .cards import DECK, MAHJONG, Card, Cards, in_order
from .ruleset import Ruleset
from .seats import SEATS, others
from .state import FIRST_LOOK, HAND_SIZE, PerSeat, State
from .view import TichuView


def determinize(view: TichuView, rng: Random, rules: Ruleset) -> State:
    played = _played(view)
    known = _known_hands(view, played)
    placed = {card for cards in (*played, *known) for card in cards}
    placed.update(card for seat in view.seats for card in seat.unseen + seat.gave)
    stock = [card for card in DECK if card not in placed]
    rng.shuffle(stock)

    def filled(cards: Cards, count: int) -> Cards:
        return (*cards, *(stock.pop() for _ in range(count - len(cards))))

    hands = tuple(in_order(filled(known[seat], view.seats[seat].count)) for seat in SEATS)
    face_down = HAND_SIZE - FIRST_LOOK if view.phase == "calling" else 0
    unseen = tuple(in_order(filled(seat.unseen, 0 if seat.call else face_down)) for seat in view.seats)
    if all(seat.has_given for seat in view.seats):
        gifts = _past_gifts(view, [hands[seat] + played[seat] for seat in SEATS], rng)
    else:
        gifts = tuple(filled(seat.gave, 3 if seat.has_given else 0) for seat in view.seats)
    return State(
        target=view.target,
        hands_to_play=view.hands_to_play,
        results=view.results,
        number=view.number,
        phase=view.phase,
        rules=rules,
        hands=hands,
        unseen=unseen,
        gifts=gifts,
        calls=tuple(seat.call for seat in view.seats),
        opener=view.opener,
        turn=view.turn,
        wish=view.wish,
        trick=view.trick,
        taken=view.taken,
        out=view.out,
        house_rules=view.house_rules,
    )


def _played(view: TichuView) -> list[Cards]:
    played: list[Cards] = [() for _ in SEATS]
    for trick in (*(taken.plays for taken in view.taken), view.trick):
        for laid in trick:
            played[laid.seat] += laid.combination.cards
    return played


def _known_hands(view: TichuView, played: list[Cards]) -> list[Cards]:
    """Returns the cards known to be in each hand: the viewer's own, its gifts, and the first leader's Mah Jong."""
    known = [set(seat.cards) for seat in view.seats]
    if view.opener is not None:
        known[view.opener].add(MAHJONG)
        for (_, receiver), card in _known_gifts(view).items():
            known[receiver].add(card)
    return [in_order(known[seat].difference(played[seat])) for seat in SEATS]


def _known_gifts(view: TichuView) -> dict[tuple[int, int], Card]:
    """Returns the gifts that the viewer knows, keyed by giver and receiver."""
    gifts: dict[tuple[int, int], Card] = {}
    for seat, shown in enumerate(view.seats):
        gifts |= {(seat, other): card for other, card in zip(others(seat), shown.gave, strict=False)}
        gifts |= {(other, seat): card for other, card in zip(others(seat), shown.got, strict=False)}
    return gifts


def _past_gifts(view: TichuView, after_exchange: list[Cards], rng: Random) -> PerSeat:
    """Chooses gifts that fit the hands with which play began."""
    gifts = _known_gifts(view)
    for receiver in SEATS:
        givers = [giver for giver in others(receiver) if (giver, receiver) not in gifts]
        free = [card for card in after_exchange[receiver] if card not in gifts.values()]
        for giver, card in zip(givers, rng.sample(free, len(givers)), strict=True):
            gifts[giver, receiver] = card
    return tuple(tuple(gifts[giver, receiver] for receiver in others(giver)) for giver in SEATS)
