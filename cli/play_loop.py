"""The interactive loop of `decklog play`: it shows the table, prompts for moves and sends them."""

import sys
import time

from ..domain.rules.refusal import InputError
from ..domain.rules.words import counted, listed
from ..services.answers import GameSight
from ..services.files.disk import printable
from ..services.files.lookups import find_seat, split_move
from ..services.problems import Problem, RefusedMove
from ..services.rendering.text.registry import draw_view
from .connections import GameConnection
from .terminal import output
from .terminal.menus import show_moves
from .terminal.narration import RECENT_STEPS, numbered, result

_MOVES_SHOWN = 24
_POLL_SECONDS = 0.05
_LONGEST_LINE = 10_000
_HELP = (
    "Type a move in the game's notation, or its number in the list.",
    "  SEAT: MOVE  a move out of turn, by another person at this terminal",
    "  moves       list the legal moves",
    "  table       draw the table again",
    "  resign      give up the game",
    "  quit        stop for now: every move is stored",
)


class PlayLoop:
    def __init__(self, connection: GameConnection) -> None:
        self._connection = connection
        self._hides_cards = len(connection.own_seats) > 1 and any(kind.private for kind in connection.game.event_types)
        self._last_printed: dict[int | None, int] = {}
        self._before = max(-1, connection.sight(None).version - RECENT_STEPS)
        self._at_keyboard: int | None = None
        self._offered: list[str] | None = None

    def run(self) -> None:
        output.heading(f"{self._connection.game.title} {self._connection.sight(None).id}")
        if self._connection.own_seats:
            output.say("Type a move or its number, or 'help', or 'quit'.")
        try:
            while self._next_turn():
                pass
        finally:
            self._connection.print_resume_hint()

    def _next_turn(self) -> bool:
        """Plays or waits for one turn. Returns False to stop."""
        connection = self._connection
        connection.catch_up()
        sight = connection.sight(None)
        if due := [seat for seat in sight.awaited if seat in connection.own_seats]:
            seat = self._at_keyboard if self._at_keyboard in due else due[0]
            return self._hand_over(seat) and self._take_turn(seat)
        if connection.live and not sight.finished:
            return self._wait(connection.own_seats[0])
        self._show_end(sight)
        return False

    def _hand_over(self, seat: int) -> bool:
        former, self._at_keyboard = self._at_keyboard, seat
        if not self._hides_cards or seat == former:
            return True
        if sys.stdout.isatty():
            output.clear_screen()
        request = f"Pass the keyboard to {self._connection.names[seat]}"
        if not sys.stdin.isatty():
            output.say(f"{request}.")
            return True
        _prompt(f"{request}, then press Enter. ")
        return _read_line() is not None

    def _take_turn(self, seat: int) -> bool:
        """Prompts a seat for its move. The table is drawn again only if the legal moves have changed."""
        legal = self._connection.sight(seat).legal
        if legal == self._offered:
            self._print_new_steps(seat)
        else:
            self._show(seat)
            self._list_moves(legal, _MOVES_SHOWN)
        self._offered = legal
        return self._prompt_for_move(seat, legal)

    def _wait(self, seat: int) -> bool:
        """Waits for other players. At a terminal the seat may move out of turn; piped lines wait for its turn."""
        sight, self._offered = self._connection.sight(seat), None
        self._print_new_steps(seat)
        output.say(" ".join(filter(None, [self._waiting_reason(sight), self._clocks(sight)])))
        if sys.stdin.isatty():
            return self._prompt_for_move(seat, sight.legal)
        sys.stdout.flush()
        return self._connection.wait_for_step(None)

    def _prompt_for_move(self, seat: int, legal: list[str]) -> bool:
        """Prompts until a step is made, here or elsewhere. Returns False to stop."""
        while True:
            _prompt(f"{self._connection.names[seat]}> ")
            if self._interrupted():
                output.line()
                return True
            if (typed := _read_line()) is None:
                return False
            match typed.lower():
                case "":
                    pass
                case "help" | "?":
                    output.lines(_HELP)
                case "moves":
                    self._list_moves(legal, len(legal))
                case "table":
                    self._show(seat)
                case _ if self._try_move(seat, typed, legal):
                    self._offered = None
                    return True

    def _interrupted(self) -> bool:
        """Waits for input, and returns True if a step arrives from elsewhere first."""
        while self._connection.live and sys.stdin.isatty() and not _typed_within(_POLL_SECONDS):
            if self._connection.wait_for_step(0):
                return True
        return False

    def _try_move(self, seat: int, typed: str, legal: list[str]) -> bool:
        """Sends a typed move, and says whether the game has advanced."""
        try:
            self._connection.move(*self._parse_move(seat, typed, legal))
        except Problem as problem:
            if problem.code == "stale":
                output.say("The game has moved on elsewhere, so that was not played.")
                return True
            if problem.code not in (*RefusedMove.CODES, "bad-request"):
                raise
            output.say(str(problem))
            return False
        return True

    def _parse_move(self, seat: int, typed: str, legal: list[str]) -> tuple[int, str]:
        if typed.isdecimal():
            by_number = {str(number): move for number, move in enumerate(legal, 1)}
            if typed not in by_number:
                raise Problem("malformed", f"The moves are numbered 1 to {len(legal)}.")
            return seat, by_number[typed]
        if ":" not in typed:
            return seat, typed
        name, move = split_move(typed)
        mover = find_seat(self._connection.game, name, self._connection.names)
        if mover not in self._connection.own_seats:
            raise Problem("illegal", f"{self._connection.names[mover]} is not a person at this terminal.")
        return mover, move

    def _print_new_steps(self, viewer: int | None) -> None:
        """Prints the steps that this viewer has not yet been shown."""
        audience = viewer if self._hides_cards else None
        for n, sentence in self._connection.steps_after(self._last_printed.get(audience, self._before), viewer):
            output.lines(numbered(n, sentence))
            self._last_printed[audience] = n

    def _list_moves(self, legal: list[str], most: int) -> None:
        show_moves(legal[:most], numbered=True)
        if len(legal) > most:
            output.say(f"and {len(legal) - most} more: type 'moves'", "  ")
        elif left_out := self._connection.game.left_out(list(map(self._connection.game.parse, legal))):
            output.say(left_out, "  ")

    def _show(self, viewer: int | None) -> None:
        sight = self._connection.sight(viewer)
        output.line()
        self._print_new_steps(viewer)
        output.line()
        output.drawing(draw_view(sight.game, sight.view, self._connection.names))
        output.line()
        if clocks := self._clocks(sight):
            output.say(clocks)

    def _show_end(self, sight: GameSight) -> None:
        own_seats, names = self._connection.own_seats, self._connection.names
        if self._hides_cards and self._at_keyboard in self._last_printed:
            self._last_printed[None] = self._last_printed[self._at_keyboard]
        viewer, started = own_seats[0] if len(own_seats) == 1 else None, None not in sight.players
        if started:
            self._show(viewer)
        else:
            self._print_new_steps(viewer)
        if sight.cause:
            output.say(result(sight.cause, sight.scores if started else (), [names[seat] for seat in sight.winners]))
        else:
            output.say(self._waiting_reason(sight))

    def _waiting_reason(self, sight: GameSight) -> str:
        if sight.paused:
            return "The game is paused."
        if free := sight.players.count(None):
            return f"The game waits for {counted(free, 'more player')}."
        return (
            f"The game waits for {listed(self._connection.names[seat] for seat in sight.awaited)}, playing elsewhere."
        )

    def _clocks(self, sight: GameSight) -> str:
        """Formats the clocks. Those that are running are brought up to date by this machine's time of day."""
        if sight.clocks is None or sight.time is None:
            return ""
        elapsed = max(0, time.time_ns() // 10**6 - sight.time)
        left = [max(0, clock - elapsed * (seat in sight.awaited)) for seat, clock in enumerate(sight.clocks)]
        each = (f"{name} {output.clock(own)}" for name, own in zip(self._connection.names, left, strict=True))
        return f"Clocks: {', '.join(each)}."


def _prompt(text: str) -> None:
    print(printable(text), end="", flush=True)


def _typed_within(seconds: float) -> bool:
    if sys.platform == "win32":
        import msvcrt

        time.sleep(seconds)
        return msvcrt.kbhit()
    from select import select

    return bool(select([sys.stdin], [], [], seconds)[0])


def _read_line() -> str | None:
    """Returns the line that was typed, or None to stop."""
    typed = sys.stdin.readline(_LONGEST_LINE + 1)
    if len(typed.removesuffix("\n")) > _LONGEST_LINE:
        raise InputError(f"A line of input is too long: the limit is {_LONGEST_LINE:,} characters.")
    if not typed or not sys.stdin.isatty():
        output.line(typed.strip())
    return None if not typed or typed.strip().lower() in ("quit", "exit", "q") else typed.strip()
