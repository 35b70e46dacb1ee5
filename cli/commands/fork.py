"""`decklog fork`."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from ...domain.rules.words import listed
from ...services.files.lookups import check_step, seat_at, split_move
from ...services.rendering.progress import Progress
from .. import games, store
from ..parameters import GameArg, Json, comma_separated
from ..terminal import output
from ..terminal.narration import standing

if TYPE_CHECKING:
    from ...domain.study.rollouts import Comparison


def fork(
    game: GameArg,
    at: Annotated[int, typer.Option(metavar="N", help="Keep the steps up to this one.")],
    reseed: Annotated[bool, typer.Option("--reseed", help="Reshuffle what was not yet dealt.")] = False,
    move: Annotated[
        list[str] | None, typer.Option(metavar="'SEAT: MOVE'", help="Play this in the fork. May be repeated.")
    ] = None,
    bots: Annotated[str | None, typer.Option(metavar="NAME,…", help="Let these bots play on to the end.")] = None,
    rollouts: Annotated[
        int | None,
        typer.Option(metavar="N", min=2, max=1_000_000, help="Play the fork and the next real move out N times each."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Start a new game from a step of another, which is not changed.

    The fork gets the same cards and dice as its parent, unless you give --reseed. Continue it with `decklog play`.
    """
    from ...domain.study.rollouts import compare, lines_from
    from ...services.application.games.bot_seats import play_bots
    from ...services.application.games.names import current_names
    from ...services.application.games.records import public_log
    from ...services.application.games.simulation import bot_names
    from ...services.application.games.what_if import what_if
    from ...services.files.bots import find_bot
    from ...services.files.studies import Rollouts

    parent = games.load_valid(game)
    check_step(parent.table, at)
    moves = [(seat_at(parent, at, seat), notation) for seat, notation in map(split_move, move or ())]
    seated = bot_names(parent.table.game, comma_separated(bots)) if bots else []
    players = {seat: find_bot(name, own=True) for seat, name in enumerate(seated)}
    with store.open_host() as host:
        made = host.write(lambda uow: what_if(uow, parent, at, keep_draws=not reseed, moves=moves, bots=seated))
        child = host.read(lambda session: public_log(session, made.id))
        table = play_bots(host, made.id, players, Random())
        names = host.read(lambda session: current_names(session, table))
    compared = None
    if rollouts:
        with Progress("Playing out", lambda: rollouts) as progress:
            pairs = Rollouts(table.game, *lines_from(parent, child, at)).pairs(rollouts)
            compared = compare(list(progress.track(pairs)))
    if as_json:
        output.emit(
            {"id": table.id, "parent": parent.table.id, "at": at} | ({"rollouts": compared} if compared else {})
        )
        return
    output.line(table.id)
    output.say(
        f"Forked from {output.short(parent.table.id)} after step {at}, with {'new' if reseed else 'its'} chance."
    )
    if compared:
        _print(compared, [parent.names(at)[seat] for seat in table.game.sides[0]])
    output.say(standing(table, names) if table.outcome else f"Play on with: decklog play {output.short(table.id)}")


def _print(found: "Comparison", side: Sequence[str]) -> None:
    wins, points = found.wins_gained, found.points_gained
    clear = wins.low > 0 or wins.high < 0
    output.say(
        f"Bots played both lines out {found.rollouts} times, with the same cards in hand and later chance drawn anew. "
        f"{listed(side)} won {found.played:.0%} after the move that was played, and {found.forked:.0%} in the fork: "
        f"{wins.mean:+.0%} (95%: {wins.low:+.0%} to {wins.high:+.0%}), "
        f"and {points.mean:+.1f} points ({points.low:+.1f} to {points.high:+.1f})."
    )
    output.say("So the move changed the likely result." if clear else "So the likely result did not clearly change.")
