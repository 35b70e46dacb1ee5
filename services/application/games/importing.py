"""Storing the games in files, in commits so short that live games hardly wait for them."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from ....domain.log.notes import note_text
from ....domain.log.statements import Seal
from ....domain.rules.refusal import InputError
from ....domain.table.game_log import GameLog
from ....domain.tournaments.amendments import id_of_amendment
from ...files.disk import Source
from ...files.importing import Imported, Judged, Refused, Summary, batches, judge, judge_bytes, report, summary
from ..host import Host
from ..model import Player
from ..session import ReadSession
from ..staging import give_way
from ..streams import StoredTournament
from ..unit_of_work import UnitOfWork
from .records import admit, is_known, other_names

# Enough to share the cost of a commit, and few enough that a server's moves hardly wait for the lock.
_STEPS_PER_COMMIT = 1000
_STEPS_PER_GAME = 10
"""What a game costs beside its steps."""

_NOT_PLAYED_HERE = "The record names a player, game or tournament of this host, but it was not played here."


class _Game(NamedTuple):
    judged: Judged
    game: GameLog | Summary | InputError
    last: bool


def import_files(host: Host, files: Iterable[Source]) -> Generator[Imported | Refused, None, None]:
    """Reports each game in order, once it is durable. Files are read and judged outside any command."""
    with closing(judge(files, lambda digest: host.read(partial(_recall, digest)))) as judged:
        for batch in _commits(judged):
            if any(isinstance(each.game, GameLog) for each in batch):
                yield from host.write(partial(_admit_all, batch))
                give_way(host.store)
            else:
                yield from (report(each.judged.file, each.game, new=False) for each in batch)


def import_upload(host: Host, uploader: Player, data: bytes) -> list[Imported | Refused]:
    """Stores the games of a file that a player has sent."""
    outcomes: list[Imported | Refused] = []
    for batch in _commits([judge_bytes(f"upload by {uploader.id}", data)]):
        outcomes += host.write(partial(_admit_uploaded, batch))
        give_way(host.store)
    return outcomes


def _commits(files: Iterable[Judged]) -> Iterator[list[_Game]]:
    """Splits the games into batches, one for each commit."""
    return batches(_games(files), _weight, _STEPS_PER_COMMIT)


def _games(files: Iterable[Judged]) -> Iterator[_Game]:
    for judged in files:
        yield from (_Game(judged, game, n == len(judged.games)) for n, game in enumerate(judged.games, 1))


def _weight(each: _Game) -> int:
    return _STEPS_PER_GAME + (len(each.game.lines) if isinstance(each.game, GameLog) else 0)


def _admit_all(batch: Sequence[_Game], uow: UnitOfWork) -> list[Imported | Refused]:
    return [_admit(uow, each) for each in batch]


def _admit_uploaded(batch: Sequence[_Game], uow: UnitOfWork) -> list[Imported | Refused]:
    """Anybody can sign a record, so a player's upload may not add to the games of this host's people or events."""
    return [
        Refused(each.judged.file, InputError(_NOT_PLAYED_HERE)) if _poses_as_ours(uow, each.game) else _admit(uow, each)
        for each in batch
    ]


def _poses_as_ours(uow: UnitOfWork, game: GameLog | Summary | InputError) -> bool:
    if not isinstance(game, GameLog) or uow.metadata(game.table.id):
        return False
    setup, terms = game.table.setup, game.table.setup.terms
    # A fork that is no study takes its parent's place in the statistics.
    if setup.parent and not setup.study and (parent := uow.metadata(setup.parent)) and parent.imported_from is None:
        return True
    named = (uow.find_player(player) for player in (*game.table.players, *(terms.reserved or ())) if player)
    if any(player and player.has_token for player in named):
        return True
    if terms.tournament is not None and uow.metadata(terms.tournament) is not None:
        return True
    return game.closing is not None and setup.id in _ids_of_amendments(uow)


def _ids_of_amendments(session: ReadSession) -> Iterator[str]:
    """Yields the id that each closed tournament needs for its amendment. Anybody can compute it from the seal."""
    for log in session.store.events.ids_of(StoredTournament.kind):
        if entry := session.store.ledger.entry(log):
            yield id_of_amendment(Seal.parse(note_text(entry[1])))


def _admit(uow: UnitOfWork, each: _Game) -> Imported | Refused:
    judged, game, last = each
    if not isinstance(game, GameLog):
        return report(judged.file, game, new=False)
    try:
        new = admit(uow, game, judged.file)
    except InputError as error:
        return Refused(judged.file, error)
    if not new and (warning := other_names(uow, game)):
        return report(judged.file, replace(game, warnings=[*game.warnings, warning]), new)
    if last:
        _remember(uow, judged)
    return report(judged.file, game, new)


def _recall(digest: str, session: ReadSession) -> list[Summary] | None:
    games = session.store.imported_files.get(digest)
    return json.decode(games, type=list[Summary]) if games else None


def _remember(uow: UnitOfWork, judged: Judged) -> None:
    """Only a file whose games are all stored as it has them. Any other is judged afresh each time."""
    *earlier, _ = judged.games
    if all(_is_stored(uow, game) for game in earlier):
        summaries = [summary(game) for game in judged.games if isinstance(game, GameLog)]
        uow.defer(lambda store: store.imported_files.add(judged.digest, json.encode(summaries)), judged.digest)


def _is_stored(uow: UnitOfWork, game: GameLog | Summary | InputError) -> bool:
    try:
        return isinstance(game, GameLog) and is_known(uow, game) and not other_names(uow, game)
    except InputError:
        return False
