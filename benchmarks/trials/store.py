"""The service layer on SQLite, with no HTTP: commands, replays and audits."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, count, islice
from random import Random
from time import perf_counter

from scripts import Move, script

from decklog.domain.log.record import Record
from decklog.domain.rules.options import Options
from decklog.domain.table.audit import audit
from decklog.domain.table.evolve import decoder_for, fold, game_of
from decklog.services.application.games import play, records, steps
from decklog.services.application.games.simulation import Simulation
from decklog.services.application.host import Host
from decklog.services.application.unit_of_work import UnitOfWork


def commands(host: Host, kind: str, options: Options, moves: int, rng: Random) -> float:
    """Each is committed and synced before the next is sent."""
    ahead = list(islice(chain.from_iterable(script(host, kind, options, rng) for _ in count()), moves))
    began = perf_counter()
    for move in ahead:
        host.write(partial(_make, move))
    return moves / (perf_counter() - began)


def _make(move: Move, uow: UnitOfWork) -> play.Accepted:
    return play.move(uow, uow.caller(move.token), move.game, move.notation, move.version)


class Shelf:
    """Finished games in the store, with so many events between them."""

    def __init__(self, host: Host, kind: str, options: Options, events: int) -> None:
        self._host, self._events = host, 0
        self._records: dict[str, Record] = {}
        simulation = Simulation(host, kind, options, ["random"])
        while self._events < events:
            game_id = host.write(partial(steps.save_new, writer=simulation.play(None))).id
            record = self._records[game_id] = host.read(partial(records.export, game_id=game_id))
            self._events += _events_in(record.lines)

    def replays(self) -> float:
        """Events a second, from the store's rows to each game's last state."""
        return self._rate(lambda game_id: self._host.read(lambda session: fold(session.lines(game_id))).closed)

    def audits(self) -> float:
        """Events a second, from a record's lines to a verdict: hashes, seal, ledger proof, rules and chance."""
        return self._rate(lambda game_id: audit(self._records[game_id], self._host.signer.verifier).verdict.ok)

    def _rate(self, succeeds: Callable[[str], bool]) -> float:
        began = perf_counter()
        if not all(map(succeeds, self._records)):
            raise RuntimeError("A game failed.")
        return self._events / (perf_counter() - began)


def _events_in(lines: Sequence[bytes]) -> int:
    decode = decoder_for(game_of(lines[0])).decode
    return sum(len(decode(line).events) for line in lines)
