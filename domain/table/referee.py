"""Decides every command at a table. A host writes what these functions return, and an audit calls them again."""

from typing import Any

from msgspec import UNSET

from ..log.step import by_host
from ..rules.game import AnyGame
from ..rules.refusal import Refusal, illegal, malformed
from ..rules.transcript import Entry
from ..rules.words import who
from . import signing
from .events import (
    Abandoned,
    Aborted,
    Cancelled,
    Directed,
    Ended,
    Expired,
    Joined,
    KeyChanged,
    Left,
    Outage,
    Paused,
    Resigned,
    Resumed,
    Revealed,
    TimedOut,
    TimeGiven,
    TokenReplaced,
)
from .table import Table
from .terms import Committed

RESIGN = "resign"
_PLAYED_BY_THE_HOST = ("bot-", "local-")
"""How the ids of bots begin, and those of people at the host's own terminal."""
_OVER = illegal("The game is over.")


def join(table: Table, seat: int | None, player: str, entropy: str | None, key: str | None = None) -> Entry | Refusal:
    """Seats a player in the seat that it asks for, or else in its reserved seat, or else in the first free one."""
    terms = table.setup.terms
    if table.outcome:
        return _OVER
    if table.started:
        return illegal("Every seat is taken.")
    if not terms.admits(player):
        return illegal("This game is for invited players only.")
    if (held := held_seat(table, player)) is not None:
        return illegal(f"The player has seat {held} at this table already.")
    if seat is None:
        seat = terms.reserved.index(player) if terms.reserved else table.players.index(None)
    if refusal := no_such_seat(table.game, seat):
        return refusal
    if table.players[seat] is not None:
        return illegal(f"Seat {seat} is taken.")
    if terms.reserved and terms.reserved[seat] != player:
        return illegal(f"Seat {seat} is reserved for another player.")
    if key is not None and (refusal := signing.validate_key(table, key)):
        return refusal
    return Entry(seat, None, (Joined(seat, player, entropy or None, key or UNSET),))


def held_seat(table: Table, player: str) -> int | None:
    """Returns the seat that keeps a player from taking another. One that the host plays itself can have several."""
    return None if player.startswith(_PLAYED_BY_THE_HOST) else table.seat_of(player)


def change_key(table: Table, event: KeyChanged, hash_of: signing.HashOf) -> Entry | Refusal:
    """Decides a change of key. It is the host's step, so that it earns the seat no time."""
    if table.outcome:
        return _OVER
    if refusal := no_such_seat(table.game, event.seat) or signing.validate_key(table, event.key):
        return refusal
    if table.players[event.seat] is None:
        return illegal(f"Seat {event.seat} is free.")
    return signing.validate_key_change(table, event, hash_of) or by_host(event)


def leave(table: Table, seat: int) -> Entry | Refusal:
    if refusal := _not_waiting(table) or no_such_seat(table.game, seat):
        return refusal
    return Entry(seat, None, (Left(seat),)) if table.players[seat] else illegal(f"Seat {seat} is free.")


def call_off(table: Table, event: Cancelled | Expired) -> Entry | Refusal:
    """Decides whether a table can end before its start."""
    return _not_waiting(table) or by_host(event)


def abandon(table: Table, event: Abandoned) -> Entry | Refusal:
    """Decides whether a game can be aborted because its players have gone."""
    if not table.running or table.setup.terms.tournament:
        return illegal("Only a running game outside any tournament can be abandoned.")
    gone = {seat for seat, absence in enumerate(table.absences) if absence is not None and absence >= event.time}
    return by_host(event) if event.seats and gone >= set(event.seats) else illegal("Its players have not been away.")


def _not_waiting(table: Table) -> Refusal | None:
    if table.waiting:
        return None
    if table.outcome:
        return _OVER
    return illegal(
        "The game has started. A player can resign, or a director can abort it."
        if table.started
        else "This table's seats are reserved."
    )


def move(table: Table, seat: int, notation: str) -> Entry | Refusal:
    game = table.setup.game
    if table.outcome:
        return _OVER
    if not table.started:
        return illegal("The game starts when every seat is taken.")
    if notation.strip().lower() == RESIGN and not table.setup.scripted:
        return Entry(seat, RESIGN, (Resigned(seat),))
    if table.paused:
        return illegal("A director has paused the game.")
    parsed = game.parse(notation)
    return parsed if type(parsed) is Refusal else play(table, seat, parsed)


def play(table: Table, seat: int, parsed: Any) -> Entry | Refusal:
    """Decides a parsed move. The game must be running."""
    game = table.setup.game
    events = game.decide(table.state, seat, parsed)
    return events if type(events) is Refusal else Entry(seat, str(game.canonical_move(parsed, events)), events)


def direct(table: Table, event: Directed | Resigned) -> Entry | Refusal:
    """Decides a director's action.

    A tournament may pause, abort or resign at its director's own table. Its audit checks that it had cause.
    """
    in_tournament = table.setup.terms.tournament is not None
    by_its_tournament = in_tournament and isinstance(event, Paused | Resumed | Aborted | Resigned)
    if not by_its_tournament and (refusal := own_game(table, event.director)):
        return refusal
    if isinstance(event, Resigned) and not in_tournament:
        return illegal("Only a tournament resigns for a player, when that player has withdrawn.")
    if table.outcome:
        return _OVER
    match event:
        case Paused() if table.paused:
            return illegal("The game is paused already.")
        case Resumed() if not table.paused:
            return illegal("The game is not paused.")
        case TimeGiven() if table.clocks is None:
            return illegal("No clock runs at this table.")
        case TimeGiven(seat=seat) | Resigned(seat=seat) | TokenReplaced(seat=seat):
            return no_such_seat(table.game, seat) or by_host(event)
        case _:
            return by_host(event)


def own_game(table: Table, director: str | None) -> Refusal | None:
    if director in (*table.players, *(table.setup.terms.reserved or ())):
        return illegal("Nobody directs their own game: ask another director.")
    return None


def record_outage(table: Table, outage: Outage, now: int) -> Entry | Refusal:
    """Decides whether an outage can be recorded, so that its time is not taken from the clocks."""
    if not table.timed or not 0 < outage.time <= now - (table.time or 0):
        return illegal("No clock ran for as long as that outage.")
    return by_host(outage)


def time_out(table: Table, now: int) -> Entry | None:
    """Returns the entry that must be written before any other if a clock has reached zero by `now`."""
    deadline, clock, clocks = table.deadline, table.setup.terms.clock, table.clocks
    if deadline is None or now < deadline or clocks is None:
        return None
    late = tuple(seat for seat in table.on_the_clock if (table.time or 0) + clocks[seat] == deadline)
    if clock is None or clock.on_timeout == "forfeit" or not table.started:
        return by_host(TimedOut(late))
    played = play(table, late[0], table.game.default_move(table.state, late[0]))
    assert isinstance(played, Entry), f"the default move of {who(late[0])} is refused"
    return Entry(played.by, played.move, (TimedOut(late[:1]), *played.events))


def closing(table: Table, secret: str | None) -> Entry:
    """Returns the last entry of a decided game. It reveals the secret, unless that is a duplicate board's."""
    assert table.outcome is not None
    ended = Ended(table.outcome.scores, table.outcome.winners, table.outcome.cause)
    if isinstance(table.setup.source, Committed):
        return by_host(Revealed(secret or ""), ended)
    return by_host(ended)


def no_such_seat(game: AnyGame, seat: int) -> Refusal | None:
    if 0 <= seat < game.seats:
        return None
    return malformed(f"There is no seat {seat}: {game.title} has seats 0 to {game.seats - 1}.")
