"""Reads one game of a log hand by hand, and tracks who plays and where the game ends."""

from collections import Counter
from collections.abc import Sequence

from ....rules.game import AnyGame
from ....rules.refusal import InputError
from ....rules.transcript import Transcript
from ....rules.words import listed, quoted
from ..scoring import is_over, reaches
from ..seats import SEATS
from .hand import HandReader, IncompleteHandError
from .lines import Line, LineKind

Hand = Sequence[Line]

_BEFORE_EXCHANGE = {LineKind.FIRST_EIGHT, LineKind.ALL_FOURTEEN, LineKind.CARDS, LineKind.GRAND, LineKind.TICHU}


class GameReader:
    """Reads one game into a transcript.

    After an error it adds nothing more, but still follows the site's totals to find where the next game starts.
    """

    def __init__(self, game: AnyGame) -> None:
        self.transcript = Transcript(game, {})
        self.error: InputError | None = None
        self._players: list[str] = []
        self._site_totals = (0, 0)
        self._dropping = False

    def has_ended_before(self, hand: Hand) -> bool:
        """Returns whether this hand is the first of another game."""
        state = self.transcript.state
        if not (is_over(state) or reaches(state.target, self._site_totals)):
            return False
        return not set(_players(hand, _names_at_deal(hand))) <= {*self._players, ""}

    def read(self, hand: Hand, following: Line | None) -> None:
        """Reads one hand. `following` is the first line of the log's next hand, if there is one."""
        before = self._players or _names_at_deal(hand)
        players = _players(hand, before)
        if not self.error:
            try:
                self._enter(hand, following, before, players)
            except InputError as error:
                self.error = self.transcript.with_partial_game(error)
        if self._players or not _is_only_a_deal(hand):
            self._players = players
        for line in hand:
            if line.kind is LineKind.RESULT:
                first, second = line.points()
                self._site_totals = (self._site_totals[0] + first, self._site_totals[1] + second)

    def _enter(self, hand: Hand, following: Line | None, before: list[str], players: list[str]) -> None:
        transcript = self.transcript
        if is_over(transcript.state):
            if not self._dropping:
                transcript.warn(hand[0].number, "The game is over. The hands from here on are dropped.")
            self._dropping = True
            return
        reader = HandReader(transcript, hand)
        try:
            if following and _is_only_a_deal(hand):
                reader.read_deal()
                transcript.warn(following.number, "A new deal follows an unplayed one, which is dropped.")
                return
            self._seat(hand, before, players)
            reader.read()
        except IncompleteHandError:
            if following:
                raise InputError("A new hand starts before this one has a result.", following.number) from None

    def _seat(self, hand: Hand, before: list[str], players: list[str]) -> None:
        self.transcript.seat(players)
        if players != before:
            first_gifts = next(line for line in hand if line.kind is LineKind.GIFTS)
            self.transcript.warn(
                first_gifts.number,
                f"The players change: seats 0 to 3 are now {listed(map(quoted, players))}. Scores stay with the seats.",
            )


def _is_only_a_deal(hand: Hand) -> bool:
    return all(line.kind in _BEFORE_EXCHANGE for line in hand)


def _usual_name(hand: Hand, seat: int, *kinds: LineKind) -> str:
    """Returns the name that most lines of these kinds have for a seat."""
    names = Counter(line.name for line in hand if line.kind in kinds and line.seat == seat and line.name)
    return max(names, key=names.__getitem__, default="")


def _names_at_deal(hand: Hand) -> list[str]:
    """Returns each seat's name at the deal. If its two lines there disagree, the name on its gifts decides."""
    names: list[str] = []
    for seat in SEATS:
        dealt = [line.name for line in hand if line.kind is LineKind.CARDS and line.seat == seat]
        giver = _usual_name(hand, seat, LineKind.GIFTS)
        names.append(giver if giver and giver in dealt else _usual_name(hand, seat, LineKind.CARDS))
    return names


def _players(hand: Hand, before: Sequence[str]) -> list[str]:
    """Returns who plays this hand, by the names on the gifts.

    A giver without a name takes the name on its plays. A seat without gifts keeps its player.
    """
    givers = {line.seat: line.name for line in hand if line.kind is LineKind.GIFTS}
    return [
        (givers[seat] or _usual_name(hand, seat, LineKind.PLAY, LineKind.PASS)) if seat in givers else before[seat]
        for seat in SEATS
    ]
