"""`decklog replay`."""

from typing import Annotated

import typer

from ...domain.table.views import Viewer, view_of
from ...services.files.lookups import seat_at
from ...services.problems import Problem
from .. import games
from ..parameters import GameArg, Json, Look
from ..terminal import output
from ..terminal.narration import Narration, standing
from ..terminal.stepper import step_through


def replay(
    game: GameArg,
    at: Annotated[int | None, typer.Option(metavar="N", help="Show the table after this step.")] = None,
    seat: Annotated[
        str | None, typer.Option(metavar="S", help="Show only what this seat knew: number or name.")
    ] = None,
    step: Annotated[bool, typer.Option("--step", help="Step back and forth with the keyboard.")] = False,
    find: Annotated[str | None, typer.Option(metavar="WORD", help="List the steps that match.")] = None,
    look: Look = False,
    as_json: Json = False,
) -> None:
    """Describe a game step by step, and show its table."""
    if step and as_json:
        raise Problem("bad-request", "--step is for people and --json for programs: give only one.")
    game_log, face_up = (games.load(game, look=look), True) if look or seat is not None else games.load_to_watch(game)
    upto = game_log.table.version if at is None else at
    games.check_reachable(game, game_log, upto)
    viewer: Viewer = seat_at(game_log, upto, seat) if seat is not None else "all" if face_up else None
    narration = Narration(game_log, viewer)
    if step:
        step_through(narration, at or 0, face_up=face_up, word=find)
    elif find is not None:
        _print_matches(narration, [n for n in narration.find(find) if n <= upto], as_json)
    elif as_json:
        output.emit(_report(narration, upto))
    elif at is None:
        _print_game(narration)
    else:
        _print_step(narration, at)
    for warning in game_log.warnings:
        output.print_error(f"warning: {game}: {warning}")
    games.check_valid(game, game_log)


def _report(narration: Narration, n: int) -> dict[str, object]:
    table = narration.tables[n]
    return {
        "id": narration.game_log.table.id,
        "game": narration.game.id,
        "at": n,
        "finished": table.outcome is not None,
        "scores": table.scores,
        "view": view_of(table, narration.viewer),
    }


def _print_matches(narration: Narration, steps: list[int], as_json: bool) -> None:
    if as_json:
        for n in steps:
            output.emit(_report(narration, n) | {"told": narration.sentence(n)})
    else:
        output.lines(narration.numbered(steps) or ["No step matches."])


def _print_game(narration: Narration) -> None:
    last, starts = narration.last, narration.chapter_starts()
    output.heading(f"{narration.title(last)}, {narration.viewpoint(last)}")
    for start, end in zip(starts, [*starts[1:], last + 1], strict=True):
        dealt = narration.chapters[start] > 0
        output.line()
        if dealt:
            output.heading(f"── {narration.chapter_title(start)} ".ljust(output.WIDTH, "─"))
        output.lines(narration.numbered(range(start, end)))
        if dealt or end > last:
            output.line()
            output.drawing(narration.table(end - 1))
    output.line()
    output.say(standing(narration.game_log.table, narration.game_log.names(last)))


def _print_step(narration: Narration, n: int) -> None:
    output.heading(narration.title(n))
    output.say(narration.position(n))
    output.lines(["", *narration.recent(n), ""])
    output.drawing(narration.table(n))
