"""BrettspielWelt logs of random play, for benchmarks: `python benchmarks/bsw_logs.py FOLDER HANDS`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from scoresheets import PARTS, PLAYERS, random_play

from decklog.domain.games.tichu import events as ev
from decklog.domain.games.tichu.bsw import read_logs
from decklog.domain.games.tichu.cards import DOG, DRAGON, LETTER, MAHJONG, PHOENIX, RANK, Cards
from decklog.domain.games.tichu.scoring import reaches
from decklog.domain.games.tichu.seats import SEATS, others
from decklog.domain.rules.transcript import Transcript
from decklog.services.parallel import in_order

DIFFERENT_HANDS = 1000
"""The games are put together from so many hands, because to play a hand takes longer than to read it."""
HANDS_PER_GAME = 10

_SPECIAL = {MAHJONG: "Ma", DOG: "Hu", PHOENIX: "Ph", DRAGON: "Dr"}
_SUITS = {"g": "G", "k": "S", "b": "B", "r": "R"}
_RANKS = LETTER | {10: "10", 11: "B", 12: "D"}


class Hand(NamedTuple):
    """A hand's text, with `{0}` to `{3}` for the players' names, and its points."""

    text: str
    points: tuple[int, int]


def hand(seed: int) -> Hand | None:
    """Returns None if the site's format cannot hold the hand, as with a bomb on the trick of a seat that is out."""
    played = random_play("tichu", Random(seed))
    text = "".join(f"{line}\n" for line in _lines(played))
    [read] = read_logs(played.game, text.format(*PLAYERS)) or ()
    sound = isinstance(read, Transcript) and not read.warnings
    return Hand(text, played.state.totals) if sound else None


def _lines(played: Transcript) -> Iterator[str]:
    events = [event for entry in played.entries for event in entry.events]
    opening = next(place for place, event in enumerate(events) if isinstance(event, ev.PlayOpened))
    dealt = [event for event in events if isinstance(event, ev.Dealt)]
    gifts = {event.seat: event.cards for event in events if isinstance(event, ev.GiftsGiven)}
    yield "---------------Gr.Tichukarten------------------"
    yield from (f"{_player(each.seat)} {_cards(each.cards)}" for each in dealt)
    yield "---------------Startkarten------------------"
    yield from (f"{_player(each.seat)} {_cards(each.cards + each.unseen)}" for each in dealt)
    yield from filter(None, map(_action, events[:opening]))
    yield "Schupfen:"
    for seat in SEATS:
        given = (f"{{{to}}}: {_cards((card,))} -" for to, card in zip(others(seat), gifts[seat], strict=True))
        yield f"{_player(seat)} gibt: {' '.join(given)}"
    yield "---------------Rundenverlauf------------------"
    out: set[int] = set()
    for event in events[opening:]:
        if isinstance(event, ev.WentOut):
            out.add(event.seat)
        elif isinstance(event, ev.TrickCollected) and event.seat not in out:
            yield f"{_player(event.seat)} passt."
        elif line := _action(event):
            yield line


def _action(event: object) -> str | None:
    match event:
        case ev.GrandCalled():
            return f"Grosses Tichu: {_player(event.seat)}"
        case ev.TichuCalled():
            return f"Tichu: {_player(event.seat)}"
        case ev.Played():
            return f"{_player(event.seat)}: {_cards(event.cards)}"
        case ev.WishMade():
            return f"Wunsch:{_RANKS[event.rank]}"
        case ev.Passed():
            return f"{_player(event.seat)} passt."
        case ev.DragonGiven():
            return f"Drache an: {_player(event.to)}"
        case ev.HandScored():
            return f"Ergebnis: {event.points[0]} - {event.points[1]}"
        case _:
            return None


def _player(seat: int) -> str:
    return f"({seat}){{{seat}}}"


def _cards(cards: Cards) -> str:
    return " ".join(_SPECIAL.get(card) or _SUITS[card[1]] + _RANKS[RANK[card]] for card in cards)


def game(hands: list[Hand], rng: Random) -> list[str]:
    names, texts, totals = rng.sample(PLAYERS, len(SEATS)), list[str](), (0, 0)
    while len(texts) < HANDS_PER_GAME and not reaches(1000, totals):
        text, points = rng.choice(hands)
        texts.append(text.format(*names))
        totals = totals[0] + points[0], totals[1] + points[1]
    return texts


def write_all(folder: Path, size: int) -> None:
    """Writes at least `size` hands, a tenth in each of the zip files `0.zip` to `9.zip`."""
    hands, rng = list(filter(None, in_order(hand, range(min(size, DIFFERENT_HANDS)), few=50))), Random(0)
    folder.mkdir(parents=True, exist_ok=True)
    for part in range(PARTS):
        with ZipFile(folder / f"{part}.zip", "w", ZIP_DEFLATED) as archive:
            written = 0
            while written < size / PARTS:
                texts = game(hands, rng)
                archive.writestr(f"{written}.tch", "".join(texts))
                written += len(texts)


if __name__ == "__main__":
    write_all(Path(sys.argv[1]), int(sys.argv[2]))
