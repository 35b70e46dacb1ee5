"""`decklog why`."""

from typing import Annotated

import typer

from ...domain.study.case import moment_of
from ...domain.study.why import Judgement, shortened
from ...domain.study.why import why as judge
from ...domain.table.evolve import decoder_for, fold
from ...domain.table.game_log import GameLog
from ...services.files.lookups import seat_at
from ...services.problems import Problem
from .. import exits, games
from ..parameters import GameArg, Json, Look
from ..terminal import output
from ..terminal.menus import show_some_moves

_MOST_MOVES = 100


def why(
    game: GameArg,
    at: Annotated[int, typer.Option(metavar="N", help="The step, as `replay` numbers them.")],
    move: Annotated[
        list[str] | None, typer.Argument(metavar="MOVE", help="A move to try after that step, in the game's notation.")
    ] = None,
    seat: Annotated[str | None, typer.Option(metavar="S", help="Who tries MOVE: a number or a name.")] = None,
    look: Look = False,
    as_json: Json = False,
) -> None:
    """Say whether a move was legal, and by which rule.

    By itself, --at N judges the move that was made in step N. With --seat and MOVE it judges one that could have come
    next.

    A long list of legal moves is cut short, and --json has all of it.
    """
    if bool(move) != (seat is not None):
        raise Problem("bad-request", "Give both --seat and MOVE to try a move, or neither for the one that was made.")
    game_log = games.load(game, look=look)
    if move and seat is not None:
        games.check_reachable(game, game_log, at)
        judgement = _judge_proposed(game_log, at, seat_at(game_log, at, seat), " ".join(move), as_json)
    else:
        games.check_disputable(game, game_log, at)
        judgement = _judge_played(game_log, at, as_json)
    games.check_valid(game, game_log)
    raise typer.Exit(exits.OK if judgement.legal else exits.CHECK_FAILED)


def _judge_played(game_log: GameLog, at: int, as_json: bool) -> Judgement:
    moment = moment_of(game_log, at)
    if (made := moment.move) is None:
        if game_log.partial and moment.hash is None:
            raise game_log.partial
        raise Problem("bad-request", f"Step {at} is not a player's move. To try one after it, give --seat and MOVE.")
    mover = moment.seats[made.seat]
    judgement = Judgement(made.legal, made.reason, mover.legal)
    if as_json:
        output.emit(judgement)
    else:
        output.say(f"Step {at} is {mover.name}'s move {made.move}.")
        _print(judgement, mover.name, at - 1, made.move)
    return judgement


def _judge_proposed(game_log: GameLog, at: int, seat: int, move: str, as_json: bool) -> Judgement:
    names = game_log.names(at)
    judgement = judge(fold(game_log.lines[: at + 1]), seat, move, names)
    if as_json:
        output.emit(judgement)
        return judgement
    _print(judgement, names[seat], at, _next_move(game_log, at, seat))
    # A user who copies a move and its number from `replay` asks one step late, and would think it was illegal.
    if not judgement.legal and (made := moment_of(game_log, at).move) and made.seat == seat:
        output.say(f"Step {at} itself is {names[seat]}'s move {made.move}, which was legal: ask with --at {at} alone.")
    return judgement


def _next_move(game_log: GameLog, at: int, seat: int) -> str | None:
    """Returns the move of the step after `at`, if this seat made it."""
    steps = (decoder_for(game_log.table.game).decode(line) for line in game_log.lines[at + 1 : at + 2])
    return next((step.move for step in steps if step.by == seat), None)


def _print(judgement: Judgement, name: str, at: int, made: str | None) -> None:
    output.say(f"{'Legal' if judgement.legal else 'Not legal'}. {judgement.reason}")
    output.say(f"After step {at}, {name} {'could play:' if judgement.moves else 'had no move.'}")
    show_some_moves(shortened(judgement.moves, _MOST_MOVES, made), len(judgement.moves))
