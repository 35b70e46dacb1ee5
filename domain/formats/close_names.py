"""Finds the names that may be another way to write a name.

A ratio of likeness cannot do this: "Jan Berg" is as like "Ann Berg" as "Ann Breg" is. So each name is given a few keys,
and two names are close if they share one. That also spares comparing each name with every other.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping

from .names import name_key

_ACCENTS = re.compile("[\u0300-\u036f']")
_SEPARATORS = re.compile(r"[\s,.-]+")
_PLAIN_LETTERS = str.maketrans({"æ": "a", "œ": "o", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"})
_WRITTEN_OUT = re.compile("(?<=[aou])e")
_DOUBLED = re.compile(r"(\D)\1")

_SHORTEST_TYPO = 4
"""In a shorter word, one letter makes another name: Tim and Tom."""
_SHORTEST_LONE_TYPO = 5
"""The same for a word's first letter (Jana and Dana), and for a name of one word (Lena and Lina)."""


class CloseNames:
    """An index of names by id. It allows for accents, `ue` for `ü`, the order of words, one typo, and short forms."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._ids: dict[Hashable, set[str]] = defaultdict(set)
        for owner, name in names.items():
            for key in _keys(name, "whole", "short"):
                self._ids[key].add(owner)

    def to(self, name: str) -> set[str]:
        """Returns the ids of the names that are close to this one, or equal."""
        # The tags are swapped, so that a short form meets only a whole name: "A. Berg" does not link Ann to Anton.
        return {owner for key in _keys(name, "short", "whole") for owner in self._ids.get(key, ())}


def _keys(name: str, whole: str, short: str) -> Iterator[Hashable]:
    plain = _ACCENTS.sub("", name_key(name)).translate(_PLAIN_LETTERS)
    for spelling in {plain, _WRITTEN_OUT.sub("", plain)}:
        words = [word for word in _SEPARATORS.split(spelling) if word]
        yield whole, *sorted(words)
        for order in (words, sorted(words)) if words else ():
            yield _DOUBLED.sub(r"\1", "".join(order))
        for at, word in enumerate(words):
            if any(map(str.isdigit, word)):
                continue
            others = sorted(words[:at] + words[at + 1 :])
            yield from ((typo, *others) for typo in _typos(word, alone=not others))
            if others:
                yield short, *sorted([word[0], *others])
            if len(others) > 1:
                yield short, *others


def _typos(word: str, *, alone: bool) -> Iterator[Hashable]:
    """Yields patterns. Two words share one if a letter is wrong, missing, or swapped with the next."""
    for at in range(len(word) + 1):
        shortest = _SHORTEST_LONE_TYPO if alone or at == 0 else _SHORTEST_TYPO
        if len(word) + 1 >= shortest:
            yield word[:at], word[at:]
        if len(word) >= shortest and at < len(word):
            yield word[:at], word[at + 1 :]
            yield word[:at], frozenset(word[at : at + 2]), word[at + 2 :]
