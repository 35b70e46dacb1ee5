"""A sitting at one terminal: whose turn it is, what they are shown, and what they type."""

import sys
from random import Random

from ..domain.rules.words import listed
from ..domain.table.table import Table
from ..services.files import printable
from ..services.hosting import local, play
from ..services.hosting.host import Host
from ..services.hosting.names import current_names
from ..services.hosting.simulation import find_bot
from ..services.lookups import find_seat, split_move
from ..services.problems import Problem, RefusedMove
from . import output
from .menus import show_moves
from .narration import RECENT_STEPS, numbered, standing
from .tables import draw_table

_MOVES_SHOWN = 24
_HELP = (
    "Type a move in the game's notation, or its number in the list.",
    "  SEAT: MOVE  a move out of turn, by another person at this terminal",
    "  moves       list every legal move",
    "  table       draw the table again",
    "  resign      give up the game",
    "  quit        stop for now: every move is stored",
)


class Sitting:
    def __init__(self, host: Host, table: Table, seed: str | None) -> None:
        own = host.read(lambda session: local.own_seats(session, table))
        self._host = host
        self._table = table
        self._names = host.read(lambda session: current_names(session, table))
        self._people = [seat for seat, player in own.items() if player.role == "local"]
        self._bots = {seat: find_bot(player.name) for seat, player in own.items() if player.role == "bot"}
        self._rng = Random(None if seed is None else seed.encode(errors="replace"))
        self._hides_cards = len(self._people) > 1 and any(kind.private for kind in table.game.event_types)
        self._told: dict[int | None, int] = {}
        self._before = max(-1, table.version - RECENT_STEPS)
        self._at_keyboard: int | None = None

    def run(self) -> None:
        output.heading(f"{self._table.game.title} {self._table.id}")
        if self._people:
            output.say("Type a move or its number, or 'help', or 'quit'.")
        try:
            while self._next_turn():
                pass
        finally:
            self._part()

    def _next_turn(self) -> bool:
        """Says whether to go on."""
        table = self._table
        if not self._bots.keys().isdisjoint(table.awaited):
            self._table = self._host.write(lambda work: local.play_bots(work, table.id, self._bots, self._rng, most=1))
            return True
        due = [seat for seat in table.awaited if seat in self._people]
        if not due:
            self._show_end()
            return False
        seat = self._at_keyboard if self._at_keyboard in due else due[0]
        return self._hand_over(seat) and self._take_turn(seat)

    def _hand_over(self, seat: int) -> bool:
        former, self._at_keyboard = self._at_keyboard, seat
        if not self._hides_cards or seat == former:
            return True
        if sys.stdout.isatty():
            output.clear_screen()
        request = f"Pass the keyboard to {self._names[seat]}"
        if not sys.stdin.isatty():
            output.say(f"{request}.")
            return True
        return _ask(f"{request}, then press Enter. ") is not None

    def _take_turn(self, seat: int) -> bool:
        legal = self._table.legal(seat)
        self._show(seat)
        _offer(legal)
        while (typed := _ask(f"{self._names[seat]}> ")) is not None:
            match typed.lower():
                case "":
                    pass
                case "help" | "?":
                    output.lines(_HELP)
                case "moves":
                    show_moves(legal, numbered=True)
                case "table":
                    self._show(seat)
                case _ if self._try(seat, typed, legal):
                    return True
        return False

    def _try(self, seat: int, typed: str, legal: list[str]) -> bool:
        """Says whether the game has moved on."""
        table = self._table
        try:
            mover, move = self._read(seat, typed, legal)
            self._table = self._host.write(
                lambda work: play.move_seat(work, table.id, mover, move, table.version)
            ).table
        except Problem as problem:
            if problem.code == "stale":
                output.say("The game has moved on elsewhere, so that was not played.")
                self._table = self._host.read(lambda session: session.game(table.id).table)
            elif problem.code in RefusedMove.CODES:
                output.say(str(problem))
            else:
                raise
        return self._table is not table

    def _read(self, seat: int, typed: str, legal: list[str]) -> tuple[int, str]:
        if typed.isdecimal():
            by_number = {str(number): move for number, move in enumerate(legal, 1)}
            if typed not in by_number:
                raise Problem("malformed", f"The moves are numbered 1 to {len(legal)}.")
            return seat, by_number[typed]
        if ":" not in typed:
            return seat, typed
        name, move = split_move(typed)
        mover = find_seat(self._table.game, name, self._names)
        if mover not in self._people:
            raise Problem("illegal", f"{self._names[mover]} is not a person at this terminal.")
        return mover, move

    def _show(self, viewer: int | None) -> None:
        """The steps that this viewer has not been told, and then the table."""
        table, audience = self._table, viewer if self._hides_cards else None
        after, self._told[audience] = self._told.get(audience, self._before), table.version
        output.line()
        for n, sentence in self._host.read(lambda session: local.news(session, table, after, viewer)):
            output.lines(numbered(n, sentence))
        output.line()
        output.drawing(draw_table(table, viewer, self._names))
        output.line()

    def _show_end(self) -> None:
        table = self._table
        if self._hides_cards and self._at_keyboard is not None:
            self._told[None] = self._told[self._at_keyboard]
        self._show(self._people[0] if len(self._people) == 1 else None)
        if table.outcome:
            output.say(standing(table, self._names))
        elif table.awaited:
            output.say(f"The game waits for {listed(self._names[seat] for seat in table.awaited)}, playing elsewhere.")
        else:
            output.say("The game is paused.")

    def _part(self) -> None:
        advice = "See it again with: decklog replay" if self._table.outcome else "Go on with: decklog play"
        output.say(f"{advice} {output.short(self._table.id)}")


def _offer(legal: list[str]) -> None:
    show_moves(legal[:_MOVES_SHOWN], numbered=True)
    if len(legal) > _MOVES_SHOWN:
        output.say(f"and {len(legal) - _MOVES_SHOWN} more: type 'moves'", "  ")


def _ask(prompt: str) -> str | None:
    """What was typed, or None to stop."""
    print(printable(prompt), end="", flush=True)
    typed = sys.stdin.readline()
    if not typed or not sys.stdin.isatty():
        output.line(typed.strip())
    return None if not typed or typed.strip().lower() in ("quit", "exit", "q") else typed.strip()
