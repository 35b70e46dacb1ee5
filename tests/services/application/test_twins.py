"""Two hosted games that differ only in two hidden cards are served alike, in every form and at every step."""

import re
from random import Random

import pytest
from msgspec import json

from decklog.domain.games.tichu.cards import DECK
from decklog.domain.rules.transcript import Entry
from decklog.domain.table.table import Table
from decklog.domain.table.terms import Clock, Terms
from decklog.services.application.games import play, records, refusals, views
from decklog.services.application.lobby import game_page
from decklog.services.application.model import Filter
from decklog.services.problems import Problem
from decklog.services.server.live.listeners import Delivery, GameListener
from support.games import seat_everyone, table_of
from support.signing import Device

NORTH, EAST = 0, 1
BOMB, STRAY = ["2g", "2k", "2b", "2r"], "3g"
# Ids, salted hashes, and the receipts that sign them.
_MASKED = re.compile(rb'[0-9a-f]{32,}|"receipt":"[^"]*"')
# A seat's own signatures cover ids and hashes. Any other seat's would tell the twins apart.
_OWN_SIGNATURE = re.compile(rb'("by":0,(?:(?!"by":).)*?"signature":)"[^"]*"')


def deal(bomb):
    """East has four twos, or else West has the last of them in place of a three."""
    rest = [card for card in DECK if card not in (*BOMB, STRAY)]
    Random(0).shuffle(rest)
    easts, wests = (BOMB[3], STRAY) if bomb else (STRAY, BOMB[3])
    return (*rest[:14], *BOMB[:3], easts, *rest[14:], wests)


def moves_in_both(tables, seat):
    """They leave the bomb and the stray card where they are, and wish for neither."""
    kept, state = {*BOMB, STRAY, "2", "3"}, tables[0].state
    if state.phase == "exchanging":
        return [" ".join(["give", *[card for card in state.hands[seat] if card not in kept][:3]])]
    allowed = set(tables[0].legal(seat)) & set(tables[1].legal(seat))
    return sorted(move for move in allowed if kept.isdisjoint(move.split()))


def answer(ask):
    try:
        return ask()
    except Problem as problem:
        return problem.code, problem.detail


def served(host, game_id, caller, since):
    def everything(session):
        return [
            views.game_sight(session, caller, game_id),
            views.game_sight(session, caller, game_id, at=since),
            views.step_sights(session, caller, game_id, since, 1000),
            [game for game in game_page(session, Filter(), None, 2).games if game.id == game_id],
            answer(lambda: views.game_sight(session, caller, game_id, wanted=EAST)),
            answer(lambda: bytes(records.export(session, game_id))),
            caller and refusals.shown_to(session, caller, game_id),
        ]

    stream = host.read(lambda session: GameListener(caller, game_id, since).poll(session, Delivery(host.signer)))
    text = _MASKED.sub(b"", json.encode(host.read(everything)) + stream)
    return _OWN_SIGNATURE.sub(rb"\1", text) if caller else text


@pytest.fixture(params=["unsigned", "signed"])
def twins(host, monkeypatch, request):
    """The ids of both games, their players, and the players' devices if they sign."""
    monkeypatch.setattr(host.clock, "now", lambda: 1_000_000)
    games, devices = [], [Device() for _ in range(4)] if request.param == "signed" else []
    for bomb in (True, False):
        monkeypatch.setattr(Table, "picks", lambda *_, bomb=bomb: deal(bomb))
        terms = Terms(Clock(60_000), signed=bool(devices))
        games.append(host.write(lambda uow, terms=terms: play.create(uow, "tichu", {}, terms)).id)
        seated = seat_everyone(host, games[-1], [device.key for device in devices])
    return games, seated, devices


def test_a_seat_and_a_spectator_cannot_tell_whether_another_seat_holds_a_bomb(host, twins):
    (games, seated, devices), rng, since, could_bomb = twins, Random(0), 0, 0

    def attempt(game_id, seat, move):
        signed = devices[seat].signed(table_of(host, game_id), Entry(seat, move, ())) if devices else None
        return answer(
            lambda: host.write(lambda uow: play.move(uow, seated[seat], game_id, move, signed=signed)).receipt.n
        )

    for _ in range(40):
        for caller in (seated[NORTH], None):
            assert served(host, games[0], caller, since) == served(host, games[1], caller, since)
        tables = [table_of(host, game_id) for game_id in games]
        could_bomb += EAST not in tables[0].awaited and len(tables[0].legal(EAST)) > len(tables[1].legal(EAST))
        seat, since = tables[0].awaited[0], tables[0].version
        move = rng.choice(moves_in_both(tables, seat))
        assert attempt(games[0], NORTH, f"play {BOMB[3]}") == attempt(games[1], NORTH, f"play {BOMB[3]}")
        attempt(games[1], EAST, f"play {' '.join(BOMB)}")  # Refused, and tried in one twin alone.
        assert attempt(games[0], seat, move) == attempt(games[1], seat, move) == since + 1
    assert could_bomb
    assert served(host, games[0], seated[EAST], since) != served(host, games[1], seated[EAST], since)
