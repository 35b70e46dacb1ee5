"""`decklog arena`."""

from contextlib import closing
from secrets import token_hex
from time import perf_counter
from typing import Annotated

import typer
from msgspec.structs import asdict

from ...domain.bots.arena import verdict
from ...domain.games.registry import find_game
from ...services.files.arena import play_pairs
from ...services.problems import accepted
from ...services.rendering.progress import Progress
from ..parameters import GameOptions, Json, KindArg, Seed, chosen_options
from ..terminal import output

_BOT_HELP = "random, heuristic, search, search=BUDGET, or your own module:function."


def arena(
    kind: KindArg,
    first: Annotated[str, typer.Argument(metavar="BOT", help=_BOT_HELP)],
    second: Annotated[str, typer.Argument(metavar="RIVAL", help="Another bot.")],
    games: Annotated[int, typer.Option(metavar="N", min=1, help="How many games, played in 2 or more pairs.")] = 200,
    seed: Seed = None,
    option: GameOptions = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=256, help="How many processes. By default, one per core.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Measure one bot against another, on mirrored deals.

    Gives the first bot's margin, with its 95% interval. Nothing is stored.
    """
    game, count, started = accepted(find_game(kind)), max(2, (games + 1) // 2), perf_counter()
    seed = token_hex(4) if seed is None else seed
    pairs = play_pairs(kind, chosen_options(option), (first, second), pairs=count, seed=seed, workers=workers)
    with closing(pairs), Progress("Playing pairs", lambda: count) as progress:
        result = verdict(list(progress.track(pairs)))
    seconds = round(perf_counter() - started, 2)
    if as_json:
        output.emit({**asdict(result), "seconds": seconds})
        return
    unit = game.chapter_name if game.tournament_defaults.by_chapters else "game"
    output.say(
        f"{first} against {second}: {result.margin:+.1f} points a {unit} "
        f"(95% interval {result.low:+.1f} to {result.high:+.1f})."
    )
    output.say(f"It won {result.wins} and lost {result.losses} of {result.games} games, in {seconds} s. Seed: {seed}")
    if result.low <= 0 <= result.high:
        output.say("These games do not tell the two apart.")
