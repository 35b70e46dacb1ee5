"""Everyday work in a store that holds many other games."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from scripts import Move, script

from decklog.domain.table.history import History
from decklog.services.application.games import records
from decklog.services.application.host import Host
from decklog.services.application.lobby import game_page
from decklog.services.application.model import Filter
from decklog.services.application.session import ReadSession

from .filler import KINDS
from .moving import answer, make_all
from .sizes import Growth, in_turn, milliseconds

LIVE_GAMES = 100

_MOVES, _READS, _PAGE = 300, 41, 50


class Crowded:
    """Its games are opened before the filler is added, so they are the oldest in the store."""

    def __init__(self, host: Host) -> None:
        rng = Random(0)
        whole, *live = (script(host, KINDS[number % 2], {}, rng) for number in range(1 + LIVE_GAMES))
        make_all(host, whole)
        self._whole = whole[0].game
        self._moves = [move for turn in zip(*live, strict=False) for move in turn]

    def compare(self, small: Host, large: Host, regular: str) -> Iterator[Growth]:
        moves = {host: iter(self._moves) for host in (small, large)}
        yield in_turn("A durable move", lambda host: _move(host, next(moves[host])), small, large, _MOVES)
        reads: dict[str, Callable[[ReadSession], object]] = {
            "The lobby's first page": _page(Filter()),
            "… of one game": _page(Filter(game=KINDS[0])),
            "… of running games": _page(Filter(status="running")),
            "… of one game's running games": _page(Filter(game=KINDS[0], status="running")),
            "… of a game that nobody has finished": _page(Filter(game="tichu", status="finished")),
            "… of the regular's games": _page(Filter(player=regular)),
            "… of the regular's running games": _page(Filter(player=regular, status="running")),
            "… of a game that the regular has never played": _page(Filter(game="tichu", player=regular)),
            "The games that wait for the regular": lambda session: session.store.lobby.turns([regular]),
            "Replay of a whole game, uncached": self._replay,
            "Its record, with the ledger's proof": lambda session: records.export(session, self._whole),
        }
        for work, query in reads.items():
            yield in_turn(work, partial(_read, query), small, large, _READS)

    def _replay(self, session: ReadSession) -> History:
        return History(records.public_log(session, records.complete_id(session, self._whole[:12])).lines)


def _page(wanted: Filter) -> Callable[[ReadSession], object]:
    return lambda session: game_page(session, wanted, None, _PAGE)


def _move(host: Host, move: Move) -> float:
    return milliseconds(lambda: answer(host, move))


def _read(query: Callable[[ReadSession], object], host: Host) -> float:
    host.clear_caches()
    return milliseconds(lambda: host.read(query))
