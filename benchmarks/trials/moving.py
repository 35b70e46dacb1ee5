"""A move as a route makes it, without HTTP."""

from secrets import token_hex

from msgspec import json
from scripts import Move

from decklog.services.application.games import play, views
from decklog.services.application.host import Host
from decklog.services.application.unit_of_work import UnitOfWork


def command(move: Move, uow: UnitOfWork) -> play.Accepted:
    return play.move(uow, uow.caller(move.token), move.game, move.notation, move.version, token_hex(16))


def answer(host: Host, move: Move) -> bytes:
    """In a commit of its own."""
    done = host.write(lambda uow: command(move, uow))
    return json.encode(views.sight(done.table, done.seat, host.signer.sign(done.receipt.text)))


def make_all(host: Host, moves: list[Move]) -> None:
    """In one commit."""
    host.write(lambda uow: [command(move, uow).seat for move in moves])
