"""A game that was played elsewhere, put through the rules line by line."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from .event import Event
from .game import AnyGame
from .limits import MOST_STEPS
from .options import Options, configure
from .refusal import InputError, Refusal
from .words import counted, listed, quoted, who, worded


class Entry(Struct, frozen=True, gc=False):
    """A move by a seat, or a draw, with the events that it caused."""

    by: int | None
    move: str | None
    events: Sequence[Event]


class Lineup(Struct, frozen=True, forbid_unknown_fields=True):
    """Who sits where, from a step on. An empty name is an unknown one."""

    step: int
    seats: tuple[str, ...]


class Attempt(Struct, frozen=True):
    """A move that was written down, and that the rules refuse."""

    seat: int
    move: str


class PartialGameError(InputError):
    """A fault partway through a written game. The `transcript` is sound, and holds all that came before."""

    def __init__(self, reason: str, line: int | None, transcript: "Transcript", attempt: Attempt | None = None) -> None:
        super().__init__(reason, line)
        self.transcript = transcript
        self.attempt = attempt

    def __reduce__(self) -> tuple[type[InputError], tuple[str, int | None]]:
        """An import's worker sends back only what is wrong, not the game."""
        return InputError, (self.reason, self.line)


class Transcript:
    """Collects a written game. Each method takes the file's line, and raises an `InputError` that names it.

    Entry `i` becomes step `i + 1` of the log.
    """

    def __init__(self, game: AnyGame, chosen: Options, line: int | None = None) -> None:
        options = configure(game.options, chosen)
        if isinstance(options, Refusal):
            raise InputError(options.reason, line)
        self.game = game
        self.options = options
        self.state: Any = game.start(options)
        self.entries: list[Entry] = []
        self.lineups: list[Lineup] = []
        self.warnings: list[str] = []
        self._picks: list[str] = []
        self._lines_drawn = 0

    @property
    def names(self) -> Sequence[str]:
        given = self.lineups[-1].seats if self.lineups else self.game.seat_names
        return [name or default for name, default in zip(given, self.game.seat_names, strict=True)]

    @property
    def mid_draw(self) -> bool:
        """Whether only some lines of a draw have been read."""
        return self._lines_drawn > 0

    def seat(self, names: Sequence[str]) -> None:
        """These players make the entries from here on."""
        step = len(self.entries) + 1 if self.lineups else 0
        if not self.lineups or self.lineups[-1].seats != tuple(names):
            if self.lineups and self.lineups[-1].step == step:
                self.lineups.pop()
            self.lineups.append(Lineup(step, tuple(names)))

    def warn(self, line: int, warning: str) -> None:
        self.warnings.append(f"line {line}: {warning}")

    def chance(self, line: int, words: Sequence[str]) -> None:
        """Takes a chance line such as `dice 2 5`, as its words."""
        for seat, implied in self.game.implied_by_chance(self.state):
            self.play(line, seat, implied)
        draw = self.game.due(self.state)
        if draw is None:
            raise InputError(f"{quoted(' '.join(words))} is not expected here. {self._waiting()}", line)
        label, count = draw.lines[self._lines_drawn]
        start = label.split()
        if [word.lower() for word in words[: len(start)]] != start:
            raise InputError(f"A line that starts with '{label}' is due here.", line)
        picks = [self.game.parse_pick(word) for word in words[len(start) :]]
        if len(picks) != count:
            raise InputError(f"'{label}' takes {counted(count, 'item')} here, not {len(picks)}.", line)
        if validate := draw.validate(self._picks + picks):
            raise InputError(validate, line)
        self._picks += picks
        self._lines_drawn += 1
        if self._lines_drawn == len(draw.lines):
            self._enter(line, Entry(None, None, self.game.draw(self.state, tuple(self._picks))))
            self._picks, self._lines_drawn = [], 0

    def move(self, line: int, seat: int, notation: str) -> None:
        """Takes a move, after those that it shows to have happened."""
        move = self.game.parse(notation)
        if isinstance(move, Refusal):
            raise InputError(worded(move.reason, self.names), line)
        for other, implied in self.game.implied(self.state, seat, move):
            self.play(line, other, implied)
        self.play(line, seat, move)

    def play(self, line: int, seat: int, move: Any) -> None:
        """Takes exactly this parsed move."""
        events = self.game.decide(self.state, seat, move)
        if isinstance(events, Refusal):
            if draw := self.game.due(self.state):
                raise InputError(f"A line that starts with '{draw.lines[self._lines_drawn][0]}' is due here.", line)
            raise PartialGameError(worded(events.reason, self.names), line, self, Attempt(seat, str(move)))
        self._enter(line, Entry(seat, str(self.game.canonical_move(move, events)), events))

    def broken_by(self, error: InputError) -> InputError:
        """The same fault, with the game so far if there is any."""
        return (
            PartialGameError(error.reason, error.line, self)
            if self.entries and not isinstance(error, PartialGameError)
            else error
        )

    def _enter(self, line: int, entry: Entry) -> None:
        if len(self.entries) == MOST_STEPS:
            raise InputError(f"The game is too long: the limit is {MOST_STEPS:,} moves, deals and throws.", line)
        self.entries.append(entry)
        for event in entry.events:
            self.state = self.game.evolve(self.state, event)

    def _waiting(self) -> str:
        awaited = self.game.awaited(self.state)
        if not awaited:
            return "The game is over."
        return worded(f"The game waits for {listed(map(who, awaited))}.", self.names)


Importer = Callable[[AnyGame, str], Iterator[Transcript | InputError] | None]
"""Reads another site's log, and yields each game in it or its error. Returns None if the text is not such a log.

A game's package may have one as `importer.IMPORTER`.
"""
