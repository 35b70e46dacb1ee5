"""Turns a tournament's events into steps of its log."""

from collections.abc import Callable, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from ..log.formats import Upgraded, format_for
from ..log.step import by_host, link
from ..rules.event import Event
from ..rules.game import AnyGame
from ..rules.options import Options
from .events import Founded, Replanned
from .evolve import evolve
from .plan import Plan
from .state import Tournament


def format_needed(game: AnyGame, events: Sequence[Event]) -> int:
    """Returns the oldest format that can hold these events, and the game's options that they name."""
    named = [game.format_needed(event.options) for event in events if isinstance(event, Founded | Replanned)]
    return max([format_for(events), *named])


def created(director: str, log: str, game: AnyGame, options: Options, plan: Plan, seed: str | None) -> Founded:
    """Makes the event of step 0, in the oldest format that can hold it."""
    event = Founded(director, 1, log, game.id, dict(options), plan, seed, game.version if game.version > 1 else UNSET)
    return replace(event, format=format_needed(game, [event]))


def write_step(
    tournament: Tournament | None, events: Sequence[Event], now: int, salt: Callable[[], str]
) -> tuple[Tournament, list[bytes]]:
    """Returns the tournament after these events, and the new lines of its log. The caller has validated them."""
    needed, lines = format_needed(tournament.game, events) if tournament else 1, []
    upgrade = [[Upgraded(needed)]] if tournament and needed > tournament.format else []
    for step in [*upgrade, events]:
        written = link(tournament, by_host(*step), max(now, tournament.time or 0) if tournament else now, salt())
        tournament = evolve(tournament, written.step, written.hash)
        lines.append(written.line)
    assert tournament is not None
    return tournament, lines
