"""Computes the tie-breaks from the entrants' scorecards. The floats are exact, because all are multiples of ¼."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from .plan import Tiebreak
from .results import WIN
from .scorecards import Mark, Scorecards

Group = list[int]
"""Entrants who are level so far, in order of seed."""

MEANINGS: dict[Tiebreak, str] = {
    "buchholz": "the sum of the opponents' scores",
    "buchholz-cut1": "Buchholz, less the lowest forfeit loss or leave, or else less the lowest of all",
    "sonneborn-berger": "each opponent's score, times the points taken from it",
    "direct": "the points from games among those who are level",
    "wins": "the rounds that gave a whole point, played or not",
    "difference": "own game scores less the opponents'",
    "game-points": "the points that its side scored",
}


class Tiebreaks:
    """Computes tie-break values, and splits level entrants by them. docs/rules/tournaments.md defines each."""

    def __init__(self, cards: Scorecards, *, forfeits_are_games: bool) -> None:
        self._cards = cards
        self._played = ("played", "forfeit-win", "forfeit-loss") if forfeits_are_games else ("played",)
        self.points = {entrant: sum(mark.halves for mark in card) / 2 for entrant, card in cards.items()}
        self.adjusted = {entrant: _adjusted(card) for entrant, card in cards.items()}
        self.encounters: dict[int, float] = {}
        """What each entrant took from those who were level with it, when `split` first compared them directly."""

    def terms(self, name: Tiebreak, entrant: int) -> list[float]:
        """Returns what each round adds to the tie-break. `direct` has no terms, as it depends on who is level."""
        card = self._cards[entrant]
        values = [self._value(entrant, mark) for mark in card]
        match name:
            case "buchholz":
                return values
            case "buchholz-cut1":
                counted = [index for index, mark in enumerate(card) if mark.kind != "pending"]
                missed = [index for index in counted if card[index].kind in ("forfeit-loss", "leave")]
                cut = min(missed or counted, key=values.__getitem__, default=None)
                return [0 if index == cut else value for index, value in enumerate(values)]
            case "sonneborn-berger":
                return [value * mark.halves / 2 for value, mark in zip(values, card, strict=True)]
            case "wins":
                return [int(mark.halves == WIN) for mark in card]
            case "difference":
                return [mark.difference for mark in card]
            case "game-points":
                return [mark.game_points for mark in card]
            case "direct":
                return []

    def value(self, name: Tiebreak, entrant: int) -> float:
        return sum(self.terms(name, entrant))

    def split(self, name: Tiebreak, group: Group) -> list[Group]:
        if name == "direct":
            return list(self._direct(group))
        return by_value(group, lambda entrant: self.value(name, entrant))

    def _value(self, entrant: int, mark: Mark) -> float:
        if mark.kind in ("sit-out", "pending"):
            return 0
        if mark.opponent is None:
            return min(self.points[entrant], len(self._cards[entrant]) / 2)
        theirs = self.adjusted[mark.opponent]
        return theirs if mark.kind in self._played else min(theirs, self.points[entrant])

    def _direct(self, group: Group) -> Iterator[Group]:
        taken = {entrant: self._taken_from(entrant, group) for entrant in group}
        score = {entrant: sum(against.values()) for entrant, against in taken.items()}
        self.encounters = {each: float(score[each]) for each in group if taken[each]} | self.encounters
        missing = {entrant: len(group) - 1 - len(against) for entrant, against in taken.items()}
        if any(missing.values()):
            parts, rest = [], list(group)
            while len(rest) > 1 and (leader := _certain_leader(rest, score, missing)):
                parts.append([leader])
                rest.remove(leader)
            parts.append(rest)
        else:
            parts = by_value(group, score.__getitem__)
        for part in parts:
            yield from self._direct(part) if 1 < len(part) < len(group) else [part]

    def _taken_from(self, entrant: int, group: Group) -> dict[int, Fraction]:
        games: dict[int, list[int]] = {}
        for mark in self._cards[entrant]:
            if mark.kind in self._played and mark.opponent is not None and mark.opponent in group:
                games.setdefault(mark.opponent, []).append(mark.halves)
        return {opponent: Fraction(sum(halves), WIN * len(halves)) for opponent, halves in games.items()}


def by_value(group: Sequence[int], value: Callable[[int], object]) -> list[Group]:
    """Splits entrants into groups of equal value, the highest first. Each group keeps its order."""
    values: dict[int, object] = {entrant: value(entrant) for entrant in group}
    ordered = sorted(group, key=values.__getitem__, reverse=True)  # type: ignore
    return [list(level) for _, level in groupby(ordered, values.__getitem__)]


def _certain_leader(rest: Group, score: Mapping[int, Fraction | int], missing: Mapping[int, int]) -> int | None:
    """Returns the entrant whom no other could catch by winning all its missing games, if there is one."""
    best = max(rest, key=score.__getitem__)
    return best if all(score[best] > score[other] + missing[other] for other in rest if other != best) else None


def _adjusted(card: list[Mark]) -> float:
    """Returns the score that opponents' tie-breaks use.

    Each round missed after the entrant's last game counts as a draw, so that its withdrawal does not hurt them.
    """
    active = [index for index, mark in enumerate(card) if mark.kind in ("played", "bye", "forfeit-win", "pending")]
    last = max(active, default=-1)
    return sum(1 if mark.kind == "leave" and index > last else mark.halves for index, mark in enumerate(card)) / 2
