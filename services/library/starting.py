"""Starts games that no file holds: from the beginning, or from what one seat knows."""

from collections.abc import Mapping
from random import Random
from secrets import token_hex
from typing import Any

from msgspec import ValidationError, convert
from msgspec.structs import replace

from ...domain.games.registry import find_game
from ...domain.log.canonical import canonical, digest
from ...domain.log.chance import mix
from ...domain.log.step import ID_LENGTH
from ...domain.rules.game import AnyGame
from ...domain.rules.options import Options, configure
from ...domain.table import referee
from ...domain.table.step_writer import StepWriter, created
from ...domain.table.terms import Kept, Seeded, Terms
from ..files.disk import printable
from ..problems import accepted
from .errors import builtin_errors
from .game import Game, Origin


def new_game(kind: str, *, seed: str | int | None = None, **options: str | int | None) -> Game:
    """Starts a game, with its options given by name. A seed gives the same cards as it does on the command line."""
    seed = token_hex(16) if seed is None else printable(str(seed))
    with builtin_errors():
        rules = accepted(find_game(kind))
        writer = _opening(rules, accepted(configure(rules.options, options)), seed)
    origin = Origin(writer.table, Kept({}, mix(seed, ())))
    for seat in range(rules.seats):
        writer.enter(accepted(referee.join(writer.table, seat, f"local-{seat}", None)))
    return Game(origin, tuple(link.line for link in writer.links), writer.table)


def determinize(kind: str, view: Mapping[str, Any], rng: Random) -> Game:
    """Returns a game that fits the view, with the cards that its seat cannot see dealt at random.

    A bot looks ahead by playing on in such games. Their steps are numbered from the view's position.
    """
    with builtin_errors():
        rules = accepted(find_game(kind))
    try:
        state = rules.determinize(convert(view, rules.view_type), rng)
    except ValidationError as error:
        raise ValueError(f"This is not a view of {rules.title}: {error}.") from None
    seed = f"{rng.getrandbits(128):x}"
    writer = _opening(rules, accepted(configure(rules.options, {})), seed)
    table = writer.table = replace(writer.table, state=state, started=True, outcome=rules.outcome(state))
    writer.catch_up()
    return Game(Origin(table, Kept({}, mix(seed, ()))), tuple(link.line for link in writer.links), writer.table)


def _opening(rules: AnyGame, options: Options, seed: str) -> StepWriter:
    """Starts a log with no times or salts, so that equal games have equal steps."""
    game_id = digest(canonical([rules.id, options, seed]))[:ID_LENGTH]
    return StepWriter.opening(created(game_id, rules, options, Seeded(seed), Terms()), None, None, lambda: None)
