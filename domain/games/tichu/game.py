"""Implements the `Game` interface for Tichu."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any

from msgspec import convert

from ...rules.draw import Chance, Draw, Picks
from ...rules.event import Event
from ...rules.game import Game, Outcome, TournamentDefaults
from ...rules.options import Number, Option, Options
from ...rules.refusal import Refusal, illegal
from . import before_play, dealing, notation, scoring, tricks
from .determinization import determinize
from .events import EVENT_TYPES, Played
from .evolve import evolve
from .explain import explain
from .house_rules import HOUSE_OPTIONS, HouseRules
from .implied import implied
from .kinds import BASE_KINDS
from .legal import alike, left_out, legal, random_move
from .moves import Call, Collect, Give, GiveDragon, Move, Pass, Play
from .ruleset import Ruleset
from .seats import SEAT_NAMES, SIDES
from .state import State
from .view import TichuView, open_view, view
from .written_hands import TichuHands

OPTIONS = (Number("target", 1000, 1, 1_000_000), Number("hands", None, 1, 1000), *HOUSE_OPTIONS)

_RULES: dict[type[Move], Callable[[State, int, Any], list[Event] | Refusal]] = {
    Call: before_play.call,
    Give: before_play.give,
    Play: tricks.play,
    Pass: tricks.pass_turn,
    Collect: tricks.collect,
    GiveDragon: tricks.give_dragon,
}


def _out_of_play(state: State, move: Move) -> Refusal | None:
    if state.phase in ("dealing", "scored"):
        return illegal("The game is over." if scoring.is_over(state) else "The cards are not yet dealt.")
    return None if isinstance(move, Call | Give) else before_play.too_early(state)


class Tichu(Game[State, Move, TichuView]):
    id = "tichu"
    title = "Tichu"
    seat_names = SEAT_NAMES
    sides = SIDES
    chapter_name = "hand"
    tournament_defaults = TournamentDefaults(
        margin=200,
        boards=3,
        short={"hands": 1},
        board_game=(id, 1),
        sides_matter=False,
        by_chapters=True,
        card_key="A card is its rank and its suit. T is 10. "
        "The suits are g (jade, green), k (sword, black), b (pagoda, blue) and r (star, red).",
    )
    hand_notation = TichuHands(lambda state: state)
    event_types = EVENT_TYPES
    view_type = TichuView

    @property
    def options(self) -> Sequence[Option]:
        return OPTIONS

    def start(self, options: Options) -> State:
        target, hands = options["target"], options["hands"]
        assert isinstance(target, int) and not isinstance(hands, str)
        return State(target, hands, house_rules=convert(options, HouseRules))

    def parse(self, text: str) -> Move | Refusal:
        return notation.parse(text)

    def parse_pick(self, word: str) -> str:
        return notation.card_named(word)

    def decide(self, state: State, seat: int, move: Move) -> Sequence[Event] | Refusal:
        if state.phase != "playing" and (refusal := _out_of_play(state, move)):
            return refusal
        return _RULES[type(move)](state, seat, move)

    def canonical_move(self, move: Move, events: Sequence[Event]) -> Move:
        if isinstance(move, Play) and isinstance(played := events[0], Played):
            kind = None if played.kind in BASE_KINDS else played.kind
            return Play(played.cards, played.phoenix, kind, move.wish)
        return move

    def could_be_logged_as(self, move: Move, logged: Move) -> bool:
        if not (isinstance(move, Play) and isinstance(logged, Play)):
            return move == logged
        kind = logged.kind if move.kind is None else None if move.kind in BASE_KINDS else move.kind
        return logged == Play(move.cards, move.phoenix or logged.phoenix, kind, move.wish)

    def explain(self, state: State, seat: int, move: Move) -> str:
        events = self.decide(state, seat, move)
        return events.reason if isinstance(events, Refusal) else explain(state, seat, move, events)

    def legal(self, state: State, seat: int) -> Sequence[Move]:
        return legal(state, seat)

    def alike(self, state: State, seat: int, move: Move) -> Iterable[Move]:
        return alike(state.hands[seat], move)

    def left_out(self, legal: Sequence[Any]) -> str:
        return left_out(legal)

    def awaited(self, state: State) -> tuple[int, ...]:
        if state.turn is not None:
            return (state.turn,)
        if state.phase == "calling":
            return before_play.yet_to_answer(state)
        return before_play.yet_to_give(state) if state.phase == "exchanging" else ()

    def last_chance(self, state: State) -> tuple[int, ...]:
        return tricks.may_bomb_before_collection(state)

    def random_move(self, legal: Sequence[Move], rng: Random) -> Move:
        return random_move(legal, rng)

    def due(self, state: State) -> Draw | None:
        return dealing.due(state)

    def draw(self, state: State, picks: Picks) -> Sequence[Event]:
        return dealing.deal(state, picks)

    def picked(self, events: Sequence[Event]) -> Picks:
        return dealing.dealt(events)

    def board_draws(self, state: State, chance: Chance) -> Iterator[tuple[str, Picks]]:
        return dealing.board_draws(state, chance)

    def evolve(self, state: State, event: Event) -> State:
        return evolve(state, event)

    def chapter(self, state: State) -> int:
        return state.number

    def between_chapters(self, state: State) -> bool:
        return state.phase == "scored"

    def scores(self, state: State) -> tuple[int, ...]:
        return scoring.scores(state)

    def outcome(self, state: State) -> Outcome | None:
        return scoring.outcome(state)

    def view(self, state: State, seat: int | None) -> TichuView:
        return view(state, seat)

    def open_view(self, state: State) -> TichuView:
        return open_view(state)

    def determinize(self, view: TichuView, rng: Random) -> State:
        return determinize(view, rng, Ruleset())

    def implied(self, state: State, seat: int, move: Move) -> Sequence[tuple[int, Move]]:
        return implied(state, seat, move)
