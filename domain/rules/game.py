"""The interface that every game implements."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from .draw import Chance, Draw, Picks
from .event import Event
from .hands import HandNotation
from .options import Option, Options, configure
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
    """A game's settings for tournaments.

    `margin` is what a bye is worth in game points, and `boards` the number of boards in a duplicate round. `short` are
    the options of a duplicate board or a knockout decider. `board_game` is the id and rules version of a simpler game
    that is played on boards instead. With `sides_matter`, a Swiss pairing balances how often an entrant has each side.
    A game that is scored `by_chapters` can be stopped or replayed only between two chapters, and its score then counts
    as it stands. `card_key` explains the codes of the cards in printed deals.
    """

    margin: int = 10
    boards: int = 1
    short: dict[str, str | int | None] = {}
    board_game: tuple[str, int] | None = None
    sides_matter: bool = True
    by_chapters: bool = False
    card_key: str = ""


class Game(ABC, Generic[State, Move, View]):
    """The rules of one game, as pure functions over frozen states, moves and events.

    A *chapter* is one round or one hand, whichever the game has. `str(move)` is the move's notation. Sentences name
    players with `words.who`.
    """

    id: str
    title: str
    version: int = 1
    seat_names: tuple[str, ...]
    sides: tuple[tuple[int, ...], tuple[int, ...]] = ((0,), (1,))
    chapter_name: str = "round"
    tournament_defaults: TournamentDefaults = TournamentDefaults()
    hand_notation: HandNotation | None = None
    """A game without one has only its totals written down at a real table."""
    event_types: tuple[type[Event], ...]
    view_type: type[View]

    @property
    def seats(self) -> int:
        return len(self.seat_names)

    @property
    @abstractmethod
    def options(self) -> Sequence[Option]: ...

    def complete(self, options: Options) -> bool:
        """Returns whether a log's first step holds every option that it must."""
        return all(option.name in options for option in self.options if option.since_format == 1)

    def validate_options(self, options: Options) -> str | None:
        """Says why no log can hold the options as they are written, if none can."""
        configured = configure(self.options, options)
        if isinstance(configured, Refusal):
            return configured.reason
        if needless := [name for name in options if name not in configured]:
            return f"The option {needless[0]} has its default, and so it must be left out."
        return None if self.complete(options) else "Not every option of the game is given."

    def format_needed(self, options: Options) -> int:
        """Returns the oldest log format that can hold these options."""
        return max((option.since_format for option in self.options if option.name in options), default=1)

    @abstractmethod
    def start(self, options: Options) -> State:
        """Returns the state before the first draw, given the options as `configure` returns them."""

    # Moves

    @abstractmethod
    def parse(self, text: str) -> Move | Refusal:
        """Reads a move from its notation, ignoring letter case and spacing."""

    def parse_pick(self, word: str) -> str:
        """Returns the canonical spelling of a card or a die in a scoresheet's line for a draw."""
        return word.lower()

    @abstractmethod
    def decide(self, state: State, seat: int, move: Move) -> Sequence[Event] | Refusal:
        """Returns the events that the move causes, or a refusal, which must reveal nothing secret to the seat."""

    def canonical_move(self, move: Move, events: Sequence[Event]) -> Move:
        """Returns the accepted move as the log stores it, with every detail that it left open filled in."""
        return move

    def could_be_logged_as(self, move: Move, logged: Move) -> bool:
        """Returns whether `canonical_move` could turn `move` into `logged`. A client checks its receipts with this."""
        return move == logged

    @abstractmethod
    def explain(self, state: State, seat: int, move: Move) -> str:
        """Says which rule allows a move that `decide` accepts."""

    @abstractmethod
    def legal(self, state: State, seat: int) -> Sequence[Move]:
        """Returns canonical moves that `decide` accepts, in a fixed order.

        Of many moves that are alike it may give only a few. Then `alike` gives the rest, and `left_out` describes them.
        """

    def alike(self, state: State, seat: int, move: Move) -> Iterable[Move]:
        """Returns the moves that one from `legal` stands for. They need not all be legal."""
        return ()

    def left_out(self, legal: Sequence[Move]) -> str:
        """Says in a sentence which other moves a list from `legal` stands for. It is empty if there can be none."""
        return ""

    def all_legal(self, state: State, seat: int) -> list[Move]:
        """Returns every canonical move that `decide` accepts: those of `legal`, and then the rest."""
        found = dict.fromkeys(self.legal(state, seat))
        for move in dict.fromkeys(other for listed in found for other in self.alike(state, seat, listed)):
            if move not in found and not isinstance(events := self.decide(state, seat, move), Refusal):
                found[self.canonical_move(move, events)] = None
        return list(found)

    @abstractmethod
    def awaited(self, state: State) -> tuple[int, ...]:
        """Returns the seats that the game waits for. This is public, and empty while a draw is due."""

    def last_chance(self, state: State) -> tuple[int, ...]:
        """Returns the seats that might act out of turn now, and no longer after the awaited move. This is public."""
        return ()

    def default_move(self, state: State, seat: int) -> Move:
        """Returns the move that is played for an awaited seat whose time has run out."""
        return self.legal(state, seat)[0]

    def random_move(self, legal: Sequence[Move], rng: Random) -> Move:
        return rng.choice(legal)

    # Chance

    @abstractmethod
    def due(self, state: State) -> Draw | None:
        """Returns the draw that must be made before anybody moves, if there is one."""

    @abstractmethod
    def draw(self, state: State, picks: Picks) -> Sequence[Event]:
        """Returns the events of the draw that is due, given picks that it allows."""

    @abstractmethod
    def picked(self, events: Sequence[Event]) -> Picks:
        """Returns the picks in a draw's events: the inverse of `draw`. For other events it returns none."""

    def board_draws(self, state: State, chance: Chance) -> Iterator[tuple[str, Picks]]:
        """Yields the purpose and the picks of every draw that a duplicate board may need, from its first state.

        A table with real cards is dealt from these. A game that yields none can be played in duplicate online only.
        """
        return iter(())

    # State

    @abstractmethod
    def evolve(self, state: State, event: Any) -> State:
        """Applies an event to the state. It checks no rule, and never fails on events that the rules made."""

    @abstractmethod
    def chapter(self, state: State) -> int:
        """Returns the number of the round or hand that was dealt last, or 0 before the first."""

    def between_chapters(self, state: State) -> bool:
        """Returns whether a chapter is scored and the next is not yet dealt, in a game scored by chapters."""
        return False

    @abstractmethod
    def scores(self, state: State) -> tuple[int, ...]:
        """Returns each seat's current score. This is public."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    # Knowledge

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """Returns all that the seat knows, and no more. No seat means a spectator.

        Build it field by field, so that a new field of the state cannot leak.
        """

    def open_view(self, state: State) -> View:
        """Returns the view with every hand face up."""
        return self.view(state, None)

    @abstractmethod
    def determinize(self, view: View, rng: Random) -> State:
        """Returns a state that fits the view, with the cards that the seat cannot know dealt at random."""

    # Written games

    def implied(self, state: State, seat: int, move: Move) -> Sequence[tuple[int, Move]]:
        """Returns the moves that a scoresheet left out before this move, each with its seat."""
        return ()

    def implied_by_chance(self, state: State) -> Sequence[tuple[int, Move]]:
        """Returns the moves that a scoresheet left out before a draw, each with its seat."""
        return ()


AnyGame = Game[Any, Any, Any]
