"""A move as a route makes it, without HTTP."""

from secrets import token_hex

from msgspec import json
from scripts import Move

from decklog.services.hosting import play, sights
from decklog.services.hosting.host import Host
from decklog.services.hosting.work import Work


def command(move: Move, work: Work) -> play.Accepted:
    return play.move(work, work.caller(move.token), move.game, move.notation, move.version, token_hex(16))


def answer(host: Host, move: Move) -> bytes:
    """In a commit of its own."""
    done = host.write(lambda work: command(move, work))
    return json.encode(sights.sight(done.table, done.seat, host.signer.sign(done.receipt.text)))


def make_all(host: Host, moves: list[Move]) -> None:
    """In one commit."""
    host.write(lambda work: [command(move, work).seat for move in moves])
