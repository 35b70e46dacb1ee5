"""`decklog game`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ...services.offline.lookups import find_seat
from .. import store
from ..parameters import Json, Look, milliseconds
from ..terminal import output

if TYPE_CHECKING:
    from ...services.hosting.refusals import RefusedAttempt
    from ...services.hosting.work import Work

Stored = Annotated[str, typer.Argument(metavar="GAME", help="A stored game's id, or a unique prefix of one.")]

app = typer.Typer(help="Direct a hosted game.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def pause(game: Stored, as_json: Json = False) -> None:
    """Stop the game and its clocks."""
    _act(game, "pause", "Paused", as_json)


@app.command()
def resume(game: Stored, as_json: Json = False) -> None:
    """Let a paused game go on."""
    _act(game, "resume", "Resumed", as_json)


@app.command()
def abort(game: Stored, as_json: Json = False) -> None:
    """End the game for good, with no winner."""
    _act(game, "abort", "Aborted", as_json)


@app.command()
def time(
    game: Stored,
    seat: Annotated[str, typer.Option(metavar="S", help="Whose clock: a number or a name.")],
    seconds: Annotated[float, typer.Option(metavar="N", help="How much to add.")],
    as_json: Json = False,
) -> None:
    """Add time to a seat's clock."""
    from ...services.hosting import access, directing
    from ...services.hosting.names import current_names
    from ...services.hosting.records import complete_id

    given = milliseconds(seconds)

    def give(work: "Work") -> tuple[dict[str, object], str]:
        table = work.game(complete_id(work, game)).table
        names = current_names(work, table)
        receiver = find_seat(table.game, seat, names)
        clocks = directing.give_time(work, access.operator(work), table.id, receiver, given).clocks
        assert clocks is not None
        return _state(work, table.id), f"{names[receiver]} now has {clocks[receiver] / 1000:.1f} s."

    with store.open_host() as host:
        _report(*host.write(give), as_json)


@app.command()
def refusals(game: Stored, look: Look = False, as_json: Json = False) -> None:
    """List the latest refused moves, with their times."""
    from ...services.hosting import access, directing
    from ...services.hosting.names import current_names
    from ...services.hosting.records import complete_id
    from ...services.hosting.refusals import shown_to

    def fetch(work: "Work") -> "tuple[list[RefusedAttempt], list[str]]":
        operator, table = access.operator(work), work.game(complete_id(work, game)).table
        found = directing.look(work, operator, table.id).refusals if look else shown_to(work, operator, table.id)
        return found, current_names(work, table)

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
        output.say("The moves could betray cards. --look shows them, and logs that you looked.")


def _act(game: str, action: str, done: str, as_json: bool) -> None:
    from ...services.hosting import access, directing
    from ...services.hosting.records import complete_id

    def act(work: "Work") -> tuple[dict[str, object], str]:
        table = directing.act(work, access.operator(work), complete_id(work, game), action)
        return _state(work, table.id), f"{done} game {output.short(table.id)}. It stands at step {table.version}."

    with store.open_host() as host:
        _report(*host.write(act), as_json)


def _state(work: "Work", game_id: str) -> dict[str, object]:
    hosted = work.game(game_id)
    return {"id": game_id, "status": hosted.status, "version": hosted.table.version, "clocks": hosted.table.clocks}


def _report(state: dict[str, object], sentence: str, as_json: bool) -> None:
    if as_json:
        output.emit(state)
    else:
        output.say(sentence)
