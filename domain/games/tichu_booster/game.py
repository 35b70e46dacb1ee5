"""Implements the `Game` interface for Tichu Booster. Everything that is not about boosters is passed on to Tichu."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from ...rules.draw import Draw, Picks
from ...rules.event import Event
from ...rules.game import Game, Outcome
from ...rules.options import Number, Option, Options
from ...rules.refusal import Refusal
from ...rules.words import who
from ..tichu import GAME as BASE
from ..tichu.implied import collection, declines, leads_next
from ..tichu.moves import TICHU
from ..tichu.written_hands import TichuHands
from . import boosting, drafting, moves
from .boosters import BOOSTERS
from .events import BOOSTER_EVENTS, DisplayLaid
from .moves import Boost, Draft, Move
from .state import State, evolve, heap
from .view import TichuBoosterView, determinize, view

_MOST_COPIES = 99


class TichuBooster(Game[State, Move, TichuBoosterView]):
    id = "tichu-booster"
    title = "Tichu Booster"
    seat_names = BASE.seat_names
    sides = BASE.sides
    chapter_name = BASE.chapter_name
    tournament_defaults = BASE.tournament_defaults
    hand_notation = TichuHands(lambda state: state.tichu)
    event_types = BASE.event_types + BOOSTER_EVENTS
    view_type = TichuBoosterView

    @property
    def options(self) -> Sequence[Option]:
        return [*BASE.options, *(Number(name, booster.copies, 0, _MOST_COPIES) for name, booster in BOOSTERS.items())]

    def complete(self, options: Options) -> bool:
        """Requires only Tichu's options. A log from before a booster was added has no option for it."""
        return BASE.complete(options)

    def start(self, options: Options) -> State:
        deck = heap(*(name for name in BOOSTERS for _ in range(int(options.get(name) or 0))))
        return State(BASE.start(options), deck)

    def parse(self, text: str) -> Move | Refusal:
        return moves.parse(text)

    def parse_pick(self, word: str) -> str:
        return BASE.parse_pick(word.lower())

    def decide(self, state: State, seat: int, move: Move) -> Sequence[Event] | Refusal:
        if isinstance(move, Draft):
            return drafting.draft(state, seat, move)
        if state.display_due and not (move == TICHU and state.drafters):
            return drafting.draft_first(state)
        if isinstance(move, Boost):
            return boosting.boost(state, seat, move)
        events = BASE.decide(state.tichu, seat, move)
        return events if isinstance(events, Refusal) else [*events, *drafting.draft_after(state, events)]

    def canonical_move(self, move: Move, events: Sequence[Event]) -> Move:
        return move if isinstance(move, Draft | Boost) else BASE.canonical_move(move, events)

    def could_be_logged_as(self, move: Move, logged: Move) -> bool:
        if isinstance(move, Draft | Boost) or isinstance(logged, Draft | Boost):
            return move == logged
        return BASE.could_be_logged_as(move, logged)

    def explain(self, state: State, seat: int, move: Move) -> str:
        if isinstance(move, Draft):
            return f"It is {who(seat)}'s turn in the draft, and the display shows {move.booster}."
        return boosting.explain(seat, move) if isinstance(move, Boost) else BASE.explain(state.tichu, seat, move)

    def legal(self, state: State, seat: int) -> Sequence[Move]:
        if not state.display_due:
            return [*BASE.legal(state.tichu, seat), *boosting.playable(state, seat)]
        if not state.drafters:
            return []
        drafts = [Draft(name) for name in dict.fromkeys(state.display)] if seat == state.drafters[0] else []
        return [*drafts, *(move for move in BASE.legal(state.tichu, seat) if move == TICHU)]

    def alike(self, state: State, seat: int, move: Move) -> Iterable[Move]:
        return () if isinstance(move, Draft | Boost) else BASE.alike(state.tichu, seat, move)

    def left_out(self, legal: Sequence[Move]) -> str:
        return BASE.left_out(legal)

    def awaited(self, state: State) -> tuple[int, ...]:
        return state.drafters[:1] if state.display_due else BASE.awaited(state.tichu)

    def last_chance(self, state: State) -> tuple[int, ...]:
        return BASE.last_chance(state.tichu)

    def random_move(self, legal: Sequence[Any], rng: Random) -> Move:
        return BASE.random_move(legal, rng)

    def due(self, state: State) -> Draw | None:
        return drafting.due(state) if state.display_due else BASE.due(state.tichu)

    def draw(self, state: State, picks: Picks) -> Sequence[Event]:
        return drafting.lay_display(state, picks) if state.display_due else BASE.draw(state.tichu, picks)

    def picked(self, events: Sequence[Event]) -> Picks:
        return events[0].boosters if events and isinstance(events[0], DisplayLaid) else BASE.picked(events)

    def evolve(self, state: State, event: Event) -> State:
        return evolve(state, event)

    def chapter(self, state: State) -> int:
        return BASE.chapter(state.tichu)

    def between_chapters(self, state: State) -> bool:
        return BASE.between_chapters(state.tichu)

    def scores(self, state: State) -> tuple[int, ...]:
        return BASE.scores(state.tichu)

    def outcome(self, state: State) -> Outcome | None:
        return BASE.outcome(state.tichu)

    def view(self, state: State, seat: int | None) -> TichuBoosterView:
        return view(state, BASE.view(state.tichu, seat))

    def open_view(self, state: State) -> TichuBoosterView:
        return view(state, BASE.open_view(state.tichu))

    def determinize(self, view: TichuBoosterView, rng: Random) -> State:
        return determinize(view, rng)

    def implied(self, state: State, seat: int, move: Move) -> Sequence[tuple[int, Move]]:
        if not isinstance(move, Draft | Boost):
            return BASE.implied(state.tichu, seat, move)
        leading = isinstance(move, Boost) and leads_next(state.tichu, seat)
        return collection(state.tichu) if leading else declines(state.tichu)

    def implied_by_chance(self, state: State) -> Sequence[tuple[int, Move]]:
        """Supplies the declines before a new display, which follows at once if the old one is empty."""
        return declines(state.tichu) if state.first_grand is not None and not state.display else ()
