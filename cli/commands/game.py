"""`decklog game`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ...services.files.lookups import find_seat
from .. import store
from ..parameters import Json, Look, milliseconds
from ..terminal import output

if TYPE_CHECKING:
    from ...services.application.model import RefusedAttempt
    from ...services.application.unit_of_work import UnitOfWork

StoredGameArg = Annotated[str, typer.Argument(metavar="GAME", help="A stored game's id, or a unique prefix of one.")]

app = typer.Typer(
    help="Pause, resume, abort or cancel a game, or add time.", no_args_is_help=True, rich_markup_mode=None
)


@app.command()
def pause(game: StoredGameArg, as_json: Json = False) -> None:
    """Stop the game and its clocks."""
    _act(game, "pause", "Paused", as_json)


@app.command()
def resume(game: StoredGameArg, as_json: Json = False) -> None:
    """Resume a paused game."""
    _act(game, "resume", "Resumed", as_json)


@app.command()
def abort(game: StoredGameArg, as_json: Json = False) -> None:
    """End the game permanently, with no winner."""
    _act(game, "abort", "Aborted", as_json)


@app.command()
def cancel(game: StoredGameArg, as_json: Json = False) -> None:
    """End a table that still waits for its players."""
    from ...services.application.games import play
    from ...services.application.games.records import complete_id
    from ...services.application.players import access

    def end(uow: "UnitOfWork") -> tuple[dict[str, object], str]:
        table = play.cancel(uow, access.operator(uow), complete_id(uow, game))
        return _state(uow, table.id), f"Cancelled table {output.short(table.id)}."

    with store.open_host() as host:
        _report(*host.write(end), as_json)


@app.command()
def time(
    game: StoredGameArg,
    seat: Annotated[str, typer.Option(metavar="S", help="Whose clock: a number or a name.")],
    seconds: Annotated[float, typer.Option(metavar="N", help="How much to add.")],
    as_json: Json = False,
) -> None:
    """Add time to a seat's clock."""
    from ...services.application import directing
    from ...services.application.games.names import current_names
    from ...services.application.games.records import complete_id
    from ...services.application.players import access

    given = milliseconds(seconds)

    def give(uow: "UnitOfWork") -> tuple[dict[str, object], str]:
        table = uow.game(complete_id(uow, game)).table
        names = current_names(uow, table)
        receiver = find_seat(table.game, seat, names)
        clocks = directing.give_time(uow, access.operator(uow), table.id, receiver, given).clocks
        assert clocks is not None
        return _state(uow, table.id), f"{names[receiver]} now has {clocks[receiver] / 1000:.1f} s."

    with store.open_host() as host:
        _report(*host.write(give), as_json)


@app.command()
def refusals(game: StoredGameArg, look: Look = False, as_json: Json = False) -> None:
    """List the latest refused moves, with their times.

    These are the last 20 of each seat. While the game runs, the moves and the reasons need --look.
    """
    from ...services.application import directing
    from ...services.application.games.names import current_names
    from ...services.application.games.records import complete_id
    from ...services.application.games.refusals import shown_to
    from ...services.application.players import access

    def fetch(uow: "UnitOfWork") -> "tuple[list[RefusedAttempt], list[str]]":
        operator, table = access.operator(uow), uow.game(complete_id(uow, game)).table
        found = directing.look(uow, operator, table.id).refusals if look else shown_to(uow, operator, table.id)
        return found, current_names(uow, table)

    with store.open_host() as host:
        attempts, names = host.write(fetch)
    if as_json:
        for attempt in attempts:
            output.emit(attempt)
        return
    for attempt in attempts:
        when = output.instant(attempt.time)
        output.say(f"{names[attempt.seat]}, after step {attempt.version}: {attempt.code}", f"{when}  ")
        if attempt.move is not None:
            output.say(f"{attempt.move}: {attempt.reason}", "    ")
    if not attempts:
        output.say("No move has been refused.")
    elif attempts[0].move is None:
        output.say("The moves could reveal cards. --look shows them, and logs that you looked.")


def _act(game: str, action: str, done: str, as_json: bool) -> None:
    from ...services.application import directing
    from ...services.application.games.records import complete_id
    from ...services.application.players import access

    def act(uow: "UnitOfWork") -> tuple[dict[str, object], str]:
        table = directing.act(uow, access.operator(uow), complete_id(uow, game), action)
        return _state(uow, table.id), f"{done} game {output.short(table.id)}. It stands at step {table.version}."

    with store.open_host() as host:
        _report(*host.write(act), as_json)


def _state(uow: "UnitOfWork", game_id: str) -> dict[str, object]:
    stored = uow.game(game_id)
    return {"id": game_id, "status": stored.status, "version": stored.table.version, "clocks": stored.table.clocks}


def _report(state: dict[str, object], sentence: str, as_json: bool) -> None:
    if as_json:
        output.emit(state)
    else:
        output.say(sentence)
