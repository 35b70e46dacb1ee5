"""Which cards each viewer may know, worked out from the picks and the moves' notation alone."""

import re
from functools import cache

from msgspec import Struct
from msgspec.structs import astuple

from support.conformance.playthroughs import playthrough, viewers

_WORD = re.compile(r"[\w-]+")
_NOTATION = {"Dog": "dog", "Jong": "mahjong", "Phoenix": "phoenix", "Dragon": "dragon"}


@cache
def _words(text):
    return frozenset(_NOTATION.get(word, word) for word in _WORD.findall(text))


def words_in(value):
    """Every word of every string in a value, however deep."""
    if isinstance(value, str):
        return _words(value)
    if isinstance(value, Struct):
        value = astuple(value)
    elif isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, tuple | list | set | frozenset):
        return frozenset().union(*(words_in(each) for each in value if each))
    assert value is None or isinstance(value, int | float), f"cannot look inside {value!r}"
    return frozenset()


class FaceUp:
    """All that is drawn is shown to all."""

    def __init__(self, variant):
        self.options = variant.options
        self.known = {viewer: set() for viewer in viewers(variant.game)}

    def show(self, cards):
        for known in self.known.values():
            known.update(cards)

    def drawn(self, picks):
        self.show(picks)

    def moved(self, seat, words):
        pass


class TichuHands(FaceUp):
    def drawn(self, picks):
        if len(picks) != 56:
            return
        self.dealt = [picks[14 * seat : 14 * seat + 14] for seat in range(4)]
        seen = 14 if self.options.get("grand") == "no" else 8
        self.known = {None: set()} | {seat: set(cards[:seen]) for seat, cards in enumerate(self.dealt)}
        self.gifts = {}

    def moved(self, seat, words):
        match words:
            case ["grand" | "decline"]:
                self.known[seat].update(self.dealt[seat])
            case ["give", *cards]:
                self.gifts[seat] = cards
                if len(self.gifts) == 4:
                    self._exchange()
            case ["boost", "content"]:
                self.show(["mahjong"])
            case ["play", *cards]:
                self.show([card.partition("=")[0] for card in cards])

    def _exchange(self):
        for giver, cards in self.gifts.items():
            for distance, card in enumerate(cards, 1):
                self.known[(giver + distance) % 4].add(card)
        # Its holder leads, so all learn where it is.
        self.show(["mahjong"])


@cache
def knowledge(variant):
    """For each step of the playthrough, what each viewer knows after it."""
    game = variant.game
    watcher = (TichuHands if game.id.startswith("tichu") else FaceUp)(variant)
    found = []
    for step in playthrough(variant):
        if step.by is None:
            watcher.drawn(step.picks)
        else:
            watcher.moved(step.by, str(step.move).split())
        found.append({viewer: frozenset(known) for viewer, known in watcher.known.items()})
    return found
