"""Implements the `Game` interface for Shanghaien."""

from collections.abc import Iterator, Sequence
from random import Random

from ...rules.draw import Chance, Draw, Picks
from ...rules.event import Event
from ...rules.game import Game, Outcome
from ...rules.options import Choice, Option, Options
from ...rules.refusal import Refusal
from . import chance, legal, moves, rules, scoring
from .chance import board_draws
from .events import EVENT_TYPES
from .material import deck
from .moves import Move
from .state import State, evolve
from .view import ShanghaienView, determinize, view


class Shanghaien(Game[State, Move, ShanghaienView]):
    id = "shanghaien"
    title = "Shanghaien"
    seat_names = ("North", "South")
    event_types = EVENT_TYPES
    view_type = ShanghaienView

    @property
    def options(self) -> Sequence[Option]:
        return (Choice("tricks", ("any", "printed")), Choice("next_starter", ("non-caller", "alternate")))

    def start(self, options: Options) -> State:
        printed = options["tricks"] == "printed"
        return State(printed, options["next_starter"] == "alternate", deck(printed))

    def parse(self, text: str) -> Move | Refusal:
        return moves.parse(text)

    def decide(self, state: State, seat: int, move: Move) -> Sequence[Event] | Refusal:
        return rules.decide(state, seat, move)

    def explain(self, state: State, seat: int, move: Move) -> str:
        return rules.explain(state, seat, move)

    def legal(self, state: State, seat: int) -> Sequence[Move]:
        return legal.legal(state, seat)

    def awaited(self, state: State) -> tuple[int, ...]:
        return legal.awaited(state)

    def due(self, state: State) -> Draw | None:
        return chance.due(state)

    def draw(self, state: State, picks: Picks) -> Sequence[Event]:
        return chance.draw(state, picks)

    def picked(self, events: Sequence[Event]) -> Picks:
        return chance.picked(events)

    def board_draws(self, state: State, chance: Chance) -> Iterator[tuple[str, Picks]]:
        return board_draws(state, chance)

    def evolve(self, state: State, event: Event) -> State:
        return evolve(state, event)

    def chapter(self, state: State) -> int:
        return state.round

    def scores(self, state: State) -> tuple[int, ...]:
        return scoring.scores(state)

    def outcome(self, state: State) -> Outcome | None:
        return scoring.outcome(state)

    def view(self, state: State, seat: int | None) -> ShanghaienView:
        return view(state)

    def determinize(self, view: ShanghaienView, rng: Random) -> State:
        return determinize(view)
