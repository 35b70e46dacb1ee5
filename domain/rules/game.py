"""The one protocol behind which every game stands."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from .draw import Chance, Draw, Picks
from .event import Event
from .options import Option, Options
from .refusal import Refusal

State = TypeVar("State")
Move = TypeVar("Move")
View = TypeVar("View")


class Outcome(Struct, frozen=True):
    """How a game ended. Scores are per seat; a draw has no winners."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    cause: str = "played"


class TournamentDefaults(Struct, frozen=True):
    """How a game is played in tournaments.

    `margin` is what a bye is worth in game points, and `boards` the length of a duplicate round. `short` are the
    options of a board or a decider; a board may be of a plainer `board_game`, given by id and version of the rules.
    A game that is scored `by_chapters` can be stopped or replayed only between two, and its score counts as it stands.
    """

    margin: int = 10
    boards: int = 1
    short: dict[str, str | int | None] = {}
    board_game: tuple[str, int] | None = None
    sides_matter: bool = True
    by_chapters: bool = False


class Game(ABC, Generic[State, Move, View]):
    """The rules of one game, as pure functions over frozen states, moves and events.

    `str(move)` is the move's notation. Sentences name players with `words.who`.
    """

    id: str
    title: str
    version: int = 1
    seat_names: tuple[str, ...]
    sides: tuple[tuple[int, ...], tuple[int, ...]] = ((0,), (1,))
    chapter_name: str = "round"
    tournament_defaults: TournamentDefaults = TournamentDefaults()
    event_types: tuple[type[Event], ...]
    view_type: type[View]

    @property
    def seats(self) -> int:
        return len(self.seat_names)

    @property
    @abstractmethod
    def options(self) -> Sequence[Option]: ...

    def complete(self, options: Options) -> bool:
        """Whether a log's first step holds every option that it must."""
        return all(option.name in options for option in self.options)

    @abstractmethod
    def start(self, options: Options) -> State:
        """The state before the first draw, given every option's value."""

    # Moves

    @abstractmethod
    def parse(self, text: str) -> Move | Refusal:
        """Reads notation, whatever its letter case and spacing."""

    def parse_pick(self, word: str) -> str:
        """The canonical spelling of a card or a die in a chance line."""
        return word.lower()

    @abstractmethod
    def decide(self, state: State, seat: int, move: Move) -> Sequence[Event] | Refusal:
        """The events that the move causes. A refusal tells nothing that the seat may not know."""

    def canonical_move(self, move: Move, events: Sequence[Event]) -> Move:
        """The accepted move, with whatever it left open filled in. This is what the log keeps."""
        return move

    def could_be_logged_as(self, move: Move, logged: Move) -> bool:
        """Whether `canonical_move` could make `logged` of this move. A player checks its receipts by this."""
        return move == logged

    @abstractmethod
    def explain(self, state: State, seat: int, move: Move) -> str:
        """By which rule a move that `decide` accepts is legal."""

    @abstractmethod
    def legal(self, state: State, seat: int) -> Sequence[Move]:
        """Settled moves that `decide` accepts, in a fixed order."""

    @abstractmethod
    def awaited(self, state: State) -> tuple[int, ...]:
        """The seats that the game waits for. This is public, and empty while a draw is due."""

    def default_move(self, state: State, seat: int) -> Move:
        """What a clock plays for an awaited seat."""
        return self.legal(state, seat)[0]

    def random_move(self, legal: Sequence[Move], rng: Random) -> Move:
        return rng.choice(legal)

    # Chance

    @abstractmethod
    def due(self, state: State) -> Draw | None: ...

    @abstractmethod
    def draw(self, state: State, picks: Picks) -> Sequence[Event]:
        """The events of the draw that is due, given picks that it allows."""

    @abstractmethod
    def picked(self, events: Sequence[Event]) -> Picks:
        """The inverse of `draw`. It never fails: events of other kinds hold no picks."""

    def board_draws(self, state: State, chance: Chance) -> Iterator[tuple[str, Picks]]:
        """Every draw that a duplicate board may need after this opening state, each with what it is for.

        A table with real cards is dealt from these. A game that gives none can be played in duplicate online only.
        """
        return iter(())

    # State

    @abstractmethod
    def evolve(self, state: State, event: Any) -> State:
        """Never fails on events that the rules made, and never decides."""

    @abstractmethod
    def chapter(self, state: State) -> int:
        """The number of the round or hand that was dealt last; 0 before the first."""

    def between_chapters(self, state: State) -> bool:
        """For a game that is scored by chapters: whether one has been scored and the next is not yet dealt."""
        return False

    @abstractmethod
    def scores(self, state: State) -> tuple[int, ...]:
        """The score as it stands, per seat. This is public."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    # Knowledge

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """All that the seat knows, built field by field. No seat means a spectator."""

    def open_view(self, state: State) -> View:
        """The table with every hand face up."""
        return self.view(state, None)

    @abstractmethod
    def determinize(self, view: View, rng: Random) -> State:
        """A state that gives this seat's view, with what the seat cannot know dealt at random."""

    # Written games

    def implied(self, state: State, seat: int, move: Move) -> Sequence[tuple[int, Move]]:
        """The moves that a scoresheet left out before this one."""
        return ()

    def implied_by_chance(self, state: State) -> Sequence[tuple[int, Move]]:
        """The moves that a scoresheet left out before a chance line."""
        return ()


AnyGame = Game[Any, Any, Any]
