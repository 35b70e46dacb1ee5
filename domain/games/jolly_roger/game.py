"""Implements the `Game` interface for Jolly & Roger."""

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
from .moves import Move
from .state import State, evolve
from .view import JollyRogerView, determinize, view


class JollyRoger(Game[State, Move, JollyRogerView]):
    id = "jolly-roger"
    title = "Jolly & Roger"
    seat_names = ("North", "South")
    event_types = EVENT_TYPES
    view_type = JollyRogerView

    @property
    def options(self) -> Sequence[Option]:
        return (Choice("tied_ship", ("nobody", "holder")),)

    def start(self, options: Options) -> State:
        return State(holder_keeps_tied_ship=options["tied_ship"] == "holder")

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

    def view(self, state: State, seat: int | None) -> JollyRogerView:
        return view(state)

    def determinize(self, view: JollyRogerView, rng: Random) -> State:
        return determinize(view)
