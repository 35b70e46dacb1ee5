"""Signed games beside unsigned ones, in one run: `python benchmarks/signed.py`.

A signature covers the hash in the answer before it, so the load generator signs while it is timed.
"""

import argparse
from base64 import b64encode
from collections.abc import Callable, Generator, Sequence
from statistics import median
from time import perf_counter
from typing import TypeVar

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from load import load
from msgspec import Struct, json
from scripts import Move
from serving import scratch, serving_decklog
from trials.remote import RemoteStore
from trials.served import GAMES_AT_ONCE
from trials.sizes import print_table, ratio

from decklog.domain.log.record import Record
from decklog.domain.log.statements import SignedMove
from decklog.domain.rules.options import Options
from decklog.domain.table.audit import audit
from decklog.services.settings import Settings

T = TypeVar("T")

GAMES: dict[str, Options] = {"shanghaien": {}, "jolly-roger": {}, "tichu": {"hands": 1}}
DEVICES = [Ed25519PrivateKey.generate() for _ in range(4)]
KEYS = [b64encode(device.public_key().public_bytes_raw()).decode() for device in DEVICES]

Rates = dict[bool, list[float]]
"""Each round's moves a second, by whether the games were signed."""


class _Seen(Struct):
    version: int
    head: str


def signed_requests(script: Sequence[Move], answer: bytes) -> Generator[bytes, bytes, None]:
    for move in script:
        seen = json.decode(answer, type=_Seen)
        text = SignedMove(move.game, move.seat, f"{seen.version} {seen.head}", move.notation).text
        signature = b64encode(DEVICES[move.seat].sign(text.encode())).decode()
        answer = yield move.request(seen=seen.version, signature=signature)


def play(store: RemoteStore, scripts: Sequence[Sequence[Move]], signed: bool) -> float:
    lanes = [
        signed_requests(script, store.get(f"/games/{script[0].game}")) if signed else map(Move.request, script)
        for script in scripts
    ]
    return load([(store.port, lane) for lane in lanes]).rate


def audit_record(record: bytes) -> None:
    if not (verdict := audit(Record.split(record)).verdict).ok:
        raise RuntimeError(verdict.problem)


def seconds(work: Callable[[T], object], items: Sequence[T]) -> float:
    began = perf_counter()
    for item in items:
        work(item)
    return perf_counter() - began


def rows(store: RemoteStore, kind: str, rounds: int) -> list[list[str]]:
    """Measures whole games. The first round warms the processes up, and does not count."""
    names = "moves over HTTP", "audits over HTTP", "audits of records, in this process"
    rates: dict[str, Rates] = {name: {False: [], True: []} for name in names}
    for _ in range(1 + rounds):
        for signed in (False, True):
            scripts = [store.script(kind, GAMES[kind], KEYS if signed else ()) for _ in range(GAMES_AT_ONCE)]
            games, moves = [f"/games/{script[0].game}" for script in scripts], sum(map(len, scripts))
            played = play(store, scripts, signed)
            served = moves / seconds(store.get, [f"{game}/audit" for game in games])
            here = moves / seconds(audit_record, [store.get(f"{game}/record") for game in games])
            for name, rate in zip(names, (played, served, here), strict=True):
                rates[name][signed].append(rate)
    counted = {name: (each[False][1:], each[True][1:]) for name, each in rates.items()}
    return [
        [f"{kind}, {name}", f"{median(plain):,.0f}", f"{median(signed):,.0f}", ratio(signed, plain)]
        for name, (plain, signed) in counted.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--game", choices=GAMES, action="append")
    given = parser.parse_args()
    with scratch() as home, serving_decklog(Settings(home)) as server:
        store = RemoteStore(Settings(home), server.port)
        found = [row for kind in given.game or GAMES for row in rows(store, kind, given.rounds)]
    print_table(("Moves a second", "Unsigned", "Signed", "Ratio"), found)


if __name__ == "__main__":
    main()
