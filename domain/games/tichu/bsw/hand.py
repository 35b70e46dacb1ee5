"""Reads one hand of a log, and checks it against the rules."""

from collections import deque
from collections.abc import Sequence

from ....rules.refusal import InputError
from ....rules.transcript import Transcript
from ..cards import MAHJONG, PHOENIX, Cards, in_order, without
from ..implied import collection, declines
from ..moves import DECLINE, GRAND, PASS, TICHU, Give, GiveDragon, Move, Play
from ..seats import SEATS, others
from ..state import FIRST_LOOK, HAND_SIZE, State
from .lines import Line, LineKind

_CALLS = (LineKind.GRAND, LineKind.TICHU)


class IncompleteHandError(Exception):
    """Raised when a hand's lines end before its result."""


class HandReader:
    def __init__(self, transcript: Transcript, lines: Sequence[Line]) -> None:
        self._transcript = transcript
        self._lines = deque(lines)

    def read(self) -> None:
        for seat, (line, cards) in enumerate(self.read_deal()):
            self._transcript.chance(line.number, ["deal", str(seat), *cards])
        self._exchange()
        self._take(LineKind.PLAY_BEGINS)
        while not (result := self._take_if(LineKind.RESULT)):
            self._action(self._take(LineKind.PLAY, LineKind.PASS, LineKind.DRAGON, *_CALLS))
        self._compare(result)
        if self._lines:
            raise self._lines[0].unexpected()

    def read_deal(self) -> list[tuple[Line, Cards]]:
        """Returns each seat's line and its 14 cards, with the first eight first. It adds nothing to the transcript."""
        self._take(LineKind.FIRST_EIGHT)
        eights = [self._cards_of(seat, FIRST_LOOK)[1] for seat in SEATS]
        self._take(LineKind.ALL_FOURTEEN)
        deal: list[tuple[Line, Cards]] = []
        for seat, eight in enumerate(eights):
            line, cards = self._cards_of(seat, HAND_SIZE)
            if without(eight, cards):
                raise InputError(f"These cards do not include seat {seat}'s first eight.", line.number)
            deal.append((line, eight + without(cards, eight)))
        return deal

    @property
    def _state(self) -> State:
        return self._transcript.state

    def _take(self, *expected: LineKind, seat: int | None = None) -> Line:
        if not self._lines:
            raise IncompleteHandError
        line = self._lines.popleft()
        if line.kind not in expected or seat not in (None, line.seat):
            raise line.unexpected()
        return line

    def _take_if(self, *expected: LineKind, seat: int | None = None) -> Line | None:
        if self._lines and self._lines[0].kind in expected and seat in (None, self._lines[0].seat):
            return self._lines.popleft()
        return None

    def _enter(self, line: Line, *moves: tuple[int, Move]) -> None:
        if moves and self._state.phase == "scored":
            raise InputError("The hand is over, and its result is due here.", line.number)
        for seat, move in moves:
            self._transcript.play(line.number, seat, move)

    def _cards_of(self, seat: int, count: int) -> tuple[Line, Cards]:
        line = self._take(LineKind.CARDS, seat=seat)
        cards = line.cards()
        if len(cards) != count:
            raise InputError(f"A seat has {count} cards here, not {len(cards)}.", line.number)
        return line, cards

    def _exchange(self) -> None:
        while line := self._take_if(*_CALLS):
            self._call(line)
        self._enter(self._take(LineKind.EXCHANGE), *declines(self._state))
        for seat in SEATS:
            line = self._take(LineKind.GIFTS, seat=seat)
            self._enter(line, (seat, Give(line.cards())))
        self._take_if(LineKind.BOMBS)

    def _call(self, line: Line) -> None:
        seat, said = line.seat, self._state.calls[line.seat]
        call = GRAND if line.kind is LineKind.GRAND else TICHU
        if said in (call.word, GRAND.word):
            return
        if call == TICHU and said is None:
            self._enter(line, (seat, DECLINE))
        self._enter(line, (seat, call))

    def _action(self, line: Line) -> None:
        if line.kind is LineKind.PLAY:
            self._play(line)
        elif line.kind is LineKind.PASS:
            self._pass(line)
        elif line.kind is LineKind.DRAGON:
            owner = self._state.trick[-1].seat if self._state.trick else line.seat
            self._enter(line, (owner, GiveDragon(line.seat)))
        else:
            self._call(line)

    def _pass(self, line: Line) -> None:
        if self._state.last_play_made:
            return
        if line.seat != self._state.collector:
            self._enter(line, (line.seat, PASS))
            owner_is_out = self._state.collector in self._state.out
            if not owner_is_out:
                return
        self._enter(line, *collection(self._state))

    def _play(self, line: Line) -> None:
        cards = in_order(line.cards())
        wish = self._take_if(LineKind.WISH) if MAHJONG in cards else None
        if self._state.last_play_made:
            self._transcript.warn(line.number, "A play follows the hand's last play. It is dropped.")
            return
        is_first = len(self._state.hands[line.seat]) == HAND_SIZE
        if is_first and (late_call := self._take_if(LineKind.TICHU, seat=line.seat)):
            self._call(late_call)
        phoenix = self._phoenix_rank(line.seat, cards) if PHOENIX in cards else None
        self._enter(line, (line.seat, Play(cards, phoenix, wish=wish.rank() if wish else None)))

    def _phoenix_rank(self, seat: int, cards: Cards) -> int | None:
        """Guesses the Phoenix's rank, which the log omits, or returns None to let the rules choose.

        It is the highest legal rank that the trick's next play still beats.
        """
        rules, top = self._state.rules, self._state.top
        readings = [r for r in rules.readings(cards, None, top) if top is None or rules.beats(r, top)]
        if len(readings) > 1 and (answer := self._next_play_in_trick(seat)):
            for reading in readings:
                if any(rules.beats(each, reading) for each in rules.readings(answer, None, reading)):
                    return reading.phoenix
        return None

    def _next_play_in_trick(self, seat: int) -> Cards | None:
        yet_to_pass = sum(other not in self._state.out for other in others(seat))
        for line in self._lines:
            yet_to_pass -= line.kind is LineKind.PASS
            if not yet_to_pass:
                break
            if line.kind is LineKind.PLAY:
                return in_order(line.cards())
        return None

    def _compare(self, result: Line) -> None:
        if self._state.phase != "scored":
            raise InputError("A result stands here, but the hand is not over.", result.number)
        theirs, ours = result.points(), self._state.results[-1].points
        if theirs != ours:
            self._transcript.warn(
                result.number,
                f"The site scores hand {self._state.number} as {theirs[0]} to {theirs[1]}, "
                f"but the rules give {ours[0]} to {ours[1]}, which is kept.",
            )
