"""The 56 cards, each represented by its notation. A rank is a number: the Jack is 11, and the Ace 14."""

from collections.abc import Iterable

Card = str
Cards = tuple[Card, ...]

DOG, MAHJONG, PHOENIX, DRAGON = "dog", "mahjong", "phoenix", "dragon"
SUITS = "gkbr"
ACE = 14
RANKS = range(2, ACE + 1)
LETTER = dict(zip(RANKS, "23456789TJQKA", strict=True))

SUITED: Cards = tuple(LETTER[rank] + suit for rank in RANKS for suit in SUITS)
DECK: Cards = (DOG, MAHJONG, *SUITED, PHOENIX, DRAGON)

# The special cards have no suit, and the Phoenix has no rank of its own.
SUIT = {card: card[1] for card in SUITED}
RANK = {DOG: 0, MAHJONG: 1, DRAGON: ACE + 1} | {LETTER[r] + suit: r for r in RANKS for suit in SUITS}
POINTS = {card: {5: 5, 10: 10, 13: 10}.get(rank, 0) for card, rank in RANK.items()} | {DRAGON: 25, PHOENIX: -25}

_PLACE = {card: place for place, card in enumerate(DECK)}
_NAMES = {DOG: "Dog", MAHJONG: "Mah Jong", PHOENIX: "Phoenix", DRAGON: "Dragon"}
_RANK_NAMES = {11: "Jack", 12: "Queen", 13: "King", ACE: "Ace"}


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def without(cards: Cards, gone: Cards) -> Cards:
    left = list(cards)
    for card in gone:
        if card in left:
            left.remove(card)
    return tuple(left)


def points(cards: Iterable[Card]) -> int:
    return sum(map(POINTS.__getitem__, cards))


def has_rank(cards: Cards, rank: int) -> bool:
    """Returns whether the cards include one of this rank. The Phoenix never counts."""
    return rank in map(RANK.get, cards)


def of_one_suit(cards: Cards) -> bool:
    suits = set(map(SUIT.get, cards))
    return len(suits) == 1 and None not in suits


def spelled(cards: Cards, phoenix: int | None = None) -> str:
    """Writes the cards in notation, with the rank that the Phoenix stands for."""
    text = " ".join(cards)
    return text if phoenix is None else text.replace(PHOENIX, f"{PHOENIX}={LETTER[phoenix]}")


def the_card(card: Card) -> str:
    return f"the {_NAMES.get(card, card)}"


def a_rank(rank: int) -> str:
    """Names a rank with its article, as in "a 7" and "an Ace"."""
    return f"{'an' if rank in (8, ACE) else 'a'} {_RANK_NAMES.get(rank, rank)}"
