"""Games whose moves are worked out ahead, so that choosing them is no part of what is timed."""

from collections.abc import Iterator, Sequence
from random import Random
from secrets import token_hex
from typing import NamedTuple

from msgspec import json

from decklog.domain.bots.bot import random_bot, take_turn
from decklog.domain.rules.options import Options
from decklog.domain.table.step_writer import StepWriter
from decklog.domain.table.table import Table
from decklog.services.answers import Credentials
from decklog.services.application.games import play
from decklog.services.application.host import Host
from decklog.services.application.players.accounts import enrol
from decklog.services.application.streams import StoredGame
from decklog.services.application.unit_of_work import UnitOfWork


class Move(NamedTuple):
    game: str
    seat: int
    token: str
    notation: str
    version: int

    def request(self, **signed: str | int) -> bytes:
        """As the web page and the Python client send it: with the version, and a key for a retry."""
        body = json.encode({"move": self.notation, "expected_version": self.version, **signed})
        head = (
            f"POST /v1/games/{self.game}/moves HTTP/1.1\r\nhost: bench\r\nauthorization: Bearer {self.token}\r\n"
            f"idempotency-key: {token_hex(16)}\r\ncontent-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
        )
        return head.encode() + body


def script(host: Host, kind: str, options: Options, rng: Random) -> list[Move]:
    """Opens a game with a committed shuffle, seats new players, and returns random moves to its end."""
    stored, players = host.write(lambda uow: _seat(uow, kind, options))
    return list(moves_to_the_end(stored.table, stored.metadata.secret, [each.token for each in players], rng))


def _seat(uow: UnitOfWork, kind: str, options: Options) -> tuple[StoredGame, list[Credentials]]:
    table = play.create(uow, kind, options)
    players = [enrol(uow, f"Seat {seat}") for seat in range(table.game.seats)]
    for seat, player in enumerate(players):
        play.join(uow, uow.player(player.id), table.id, seat, token_hex(16))
    return uow.game(table.id), players


def moves_to_the_end(table: Table, secret: str | None, tokens: Sequence[str], rng: Random) -> Iterator[Move]:
    """The host's secret tells what will be dealt."""
    writer = StepWriter(table, secret, None, lambda: None)
    bots = dict.fromkeys(range(len(tokens)), random_bot)
    while entry := take_turn(bots, writer.table, rng):
        assert entry.by is not None and entry.move is not None
        yield Move(table.id, entry.by, tokens[entry.by], entry.move, writer.table.version)
        writer.enter(entry)
