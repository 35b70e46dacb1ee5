"""Parses moves, ignoring letter case, spacing and the order of played cards."""

from collections.abc import Sequence

from ...rules.refusal import Refusal, malformed
from ...rules.words import listed, quoted
from .cards import DECK, LETTER, PHOENIX, SUITS, Cards, in_order
from .moves import COLLECT, DECLINE, GRAND, PASS, TICHU, Give, GiveDragon, Move, Play
from .seats import SEATS

_ONE_WORD = {str(move): move for move in (GRAND, DECLINE, TICHU, PASS, COLLECT)}
_CARDS = {card.lower(): card for card in DECK} | {f"10{suit}": f"T{suit}" for suit in SUITS}
_RANKS = {letter.lower(): rank for rank, letter in LETTER.items()} | {"10": 10}
_SEATS = {str(seat): seat for seat in SEATS}
_CLAUSES = ("as", "wish")


def card_named(word: str) -> str:
    """Returns a card's canonical spelling. A word that is not a card is returned unchanged."""
    return _CARDS.get(word.lower(), word)


def parse(text: str, further: Sequence[str] = ()) -> Move | Refusal:
    """Parses a move. `further` are the verbs of a variant's own moves, which a refusal lists too."""
    words = "=".join(part.strip() for part in text.lower().split("=")).split()
    match words:
        case [word] if word in _ONE_WORD:
            return _ONE_WORD[word]
        case [word, *_] if word in _ONE_WORD:
            return malformed(f"Nothing follows '{word}'.")
        case ["play", *rest]:
            return _play(rest)
        case ["give", *rest] if len(rest) == 3:
            cards = _cards(rest)
            return cards if isinstance(cards, Refusal) else Give(cards)
        case ["give", *_]:
            return malformed("'give' takes three cards: for the next seat, the partner and the previous seat.")
        case ["dragon", seat] if seat in _SEATS:
            return GiveDragon(_SEATS[seat])
        case ["dragon", *_]:
            return malformed("'dragon' takes the number of the seat that gets the trick, from 0 to 3.")
        case _:
            verbs = listed(["grand", "decline", "tichu", "give", "play", "pass", "collect", "dragon", *further])
            return malformed(f"{quoted(text.strip())} is no move. The moves are {verbs}.")


def _cards(words: Sequence[str]) -> Cards | Refusal:
    cards: list[str] = []
    for word in words:
        if word not in _CARDS:
            return malformed(f"{quoted(word)} is no card. Cards are written like 2g, Tk, Qb, Ar and dog.")
        if _CARDS[word] in cards:
            return malformed(f"The {_CARDS[word]} is named twice.")
        cards.append(_CARDS[word])
    return tuple(cards)


def _play(words: Sequence[str]) -> Play | Refusal:
    names: list[str] = []
    said: dict[str, str] = {}
    remaining = iter(words)
    for word in remaining:
        if word in _CLAUSES:
            if word in said:
                return malformed(f"'{word}' is said twice.")
            said[word] = next(remaining, "")
        elif word.startswith(f"{PHOENIX}="):
            names.append(PHOENIX)
            said[PHOENIX] = word.partition("=")[2]
        else:
            names.append(word)

    cards = _cards(names)
    if isinstance(cards, Refusal):
        return cards
    if not cards:
        return malformed("'play' takes the cards to play, as in 'play 5g 5r'.")
    if said.get("as") == "":
        return malformed("'as' takes a kind of combination, as in 'as straight'.")
    for key, subject in ((PHOENIX, "The Phoenix stands"), ("wish", "A wish is")):
        if key in said and said[key] not in _RANKS:
            return malformed(f"{subject} for a rank from 2 to A, not for {quoted(said[key])}.")
    phoenix, wish = _RANKS.get(said.get(PHOENIX, "")), _RANKS.get(said.get("wish", ""))
    return Play(in_order(cards), phoenix, said.get("as"), wish)
