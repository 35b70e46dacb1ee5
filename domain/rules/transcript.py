"""Checks a game that was played elsewhere against the rules, one line of its file at a time."""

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
    """A seat's move or a draw, with the events that it caused: the content of a step, before it is in a log."""

    by: int | None
    move: str | None
    events: Sequence[Event]


class Lineup(Struct, frozen=True, forbid_unknown_fields=True):
    """The names of the players by seat, from a given step on. An empty name is unknown."""

    step: int
    seats: tuple[str, ...]


class Attempt(Struct, frozen=True):
    """A move in a file that the rules refuse."""

    seat: int
    move: str


class PartialGameError(InputError):
    """An error in the middle of a written game. `transcript` holds the valid part before it."""

    def __init__(self, reason: str, line: int | None, transcript: "Transcript", attempt: Attempt | None = None) -> None:
        super().__init__(reason, line)
        self.transcript = transcript
        self.attempt = attempt

    def __reduce__(self) -> tuple[type[InputError], tuple[str, int | None]]:
        """Pickles only the error, so that an import's worker process does not send back the whole game."""
        return InputError, (self.reason, self.line)


class Transcript:
    """Collects the moves and draws of a written game, and checks each against the rules.

    Each method takes the line number in the file, and raises an `InputError` with it. Entry `i` becomes step `i + 1` of
    the log, and `states` has the state after each step.
    """

    def __init__(self, game: AnyGame, chosen: Options, line: int | None = None) -> None:
        options = configure(game.options, chosen)
        if isinstance(options, Refusal):
            raise InputError(options.reason, line)
        self.game = game
        self.options = options
        self.state: Any = game.start(options)
        self.entries: list[Entry] = []
        self.states: list[Any] = [self.state]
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
        """Returns whether only some lines of a draw have been read."""
        return self._lines_drawn > 0

    def seat(self, names: Sequence[str]) -> None:
        """Sets the names of the players, from the next entry on."""
        step = len(self.entries) + 1 if self.lineups else 0
        if not self.lineups or self.lineups[-1].seats != tuple(names):
            if self.lineups and self.lineups[-1].step == step:
                self.lineups.pop()
            self.lineups.append(Lineup(step, tuple(names)))

    def warn(self, line: int, warning: str) -> None:
        self.warnings.append(f"line {line}: {warning}")

    def chance(self, line: int, words: Sequence[str]) -> None:
        """Adds one line of a draw, such as `dice 2 5`, given as its words."""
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
        if reason := draw.validate(self._picks + picks):
            raise InputError(reason, line)
        self._picks += picks
        self._lines_drawn += 1
        if self._lines_drawn == len(draw.lines):
            self._enter(line, Entry(None, None, self.game.draw(self.state, tuple(self._picks))))
            self._picks, self._lines_drawn = [], 0

    def move(self, line: int, seat: int, notation: str) -> None:
        """Adds a move in notation, after any moves that the file left out and that it implies."""
        move = self.game.parse(notation)
        if isinstance(move, Refusal):
            raise InputError(worded(move.reason, self.names), line)
        for other, implied in self.game.implied(self.state, seat, move):
            self.play(line, other, implied)
        self.play(line, seat, move)

    def play(self, line: int, seat: int, move: Any) -> None:
        """Adds exactly this parsed move."""
        events = self.game.decide(self.state, seat, move)
        if isinstance(events, Refusal):
            if draw := self.game.due(self.state):
                raise InputError(f"A line that starts with '{draw.lines[self._lines_drawn][0]}' is due here.", line)
            raise PartialGameError(worded(events.reason, self.names), line, self, Attempt(seat, str(move)))
        self._enter(line, Entry(seat, str(self.game.canonical_move(move, events)), events))

    def with_partial_game(self, error: InputError) -> InputError:
        """Returns the error with the game so far attached to it, if any of the game has been read."""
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
        self.states.append(self.state)

    def _waiting(self) -> str:
        awaited = self.game.awaited(self.state)
        if not awaited:
            return "The game is over."
        return worded(f"The game waits for {listed(map(who, awaited))}.", self.names)


Importer = Callable[[AnyGame, str], Iterator[Transcript | InputError] | None]
"""Reads another site's log, and yields each game in it or its error. Returns None if the text is not such a log.

A game's package may have one as `importer.IMPORTER`.
"""
