"""Storing the games in files, in commits so short that live games hardly wait for them."""

import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from msgspec import json
from sqlalchemy import bindparam, insert, select

from ...domain.rules.refusal import Fault
from ...domain.table.logbook import Logbook
from ..files import Source
from ..offline.importing import Imported, Judged, Refused, Summary, batches, judge, report, summary
from ..store.schema import imported_files, logs
from .host import Host
from .players import find_player
from .records import admit, is_known
from .session import Session
from .work import Work

# Enough to share the cost of a commit, and few enough that a server's moves hardly wait for the lock.
_STEPS_PER_COMMIT = 1000
_STEPS_PER_GAME = 10
"""What a game costs beside its steps."""
_REST = 0.003
"""Seconds for which the lock is left free after a commit: long enough for a waiting writer to notice."""

_NOT_PLAYED_HERE = "The record names a player, game or tournament of this host, but it was not played here."

_LOG = select(logs.c.id).where(logs.c.id == bindparam("id"))
_RECALL = select(imported_files.c.games).where(imported_files.c.digest == bindparam("digest"))
_REMEMBER = insert(imported_files).inline()


class _Game(NamedTuple):
    judged: Judged
    game: Logbook | Summary | Fault
    last: bool


def import_files(host: Host, files: Iterable[Source]) -> Generator[Imported | Refused, None, None]:
    """Reports each game in order, once it is durable. Files are read and judged outside the write lock."""
    with closing(judge(files, lambda digest: host.read(partial(_recall, digest)))) as judged:
        for batch in commits(judged):
            if any(isinstance(each.game, Logbook) for each in batch):
                yield from host.write(partial(_admit_all, batch))
                host.database.settle()
                time.sleep(_REST)
            else:
                yield from (report(each.judged.file, each.game, new=False) for each in batch)


def commits(files: Iterable[Judged]) -> Iterator[list[_Game]]:
    """The games in batches that are each to be a commit."""
    return batches(_games(files), _weight, _STEPS_PER_COMMIT)


def _games(files: Iterable[Judged]) -> Iterator[_Game]:
    for judged in files:
        yield from (_Game(judged, game, n == len(judged.games)) for n, game in enumerate(judged.games, 1))


def _weight(each: _Game) -> int:
    return _STEPS_PER_GAME + (len(each.game.lines) if isinstance(each.game, Logbook) else 0)


def _admit_all(batch: Sequence[_Game], work: Work) -> list[Imported | Refused]:
    return [_admit(work, each) for each in batch]


def admit_uploaded(batch: Sequence[_Game], work: Work) -> list[Imported | Refused]:
    """Anybody can sign a record, so a player's upload may not add to the games of this host's people or events."""
    return [
        Refused(each.judged.file, Fault(_NOT_PLAYED_HERE)) if _poses_as_ours(work, each.game) else _admit(work, each)
        for each in batch
    ]


def _poses_as_ours(work: Work, game: Logbook | Summary | Fault) -> bool:
    if not isinstance(game, Logbook) or work.find(game.table.id):
        return False
    setup, terms = game.table.setup, game.table.setup.terms
    # A fork that is no study takes its parent's place in the statistics.
    if setup.parent and not setup.study and (parent := work.find(setup.parent)) and not parent.imported:
        return True
    named = (find_player(work, player) for player in (*game.table.players, *(terms.reserved or ())) if player)
    if any(player and player.role in ("player", "director") for player in named):
        return True
    return terms.tournament is not None and work.db.row(_LOG, id=terms.tournament) is not None


def _admit(work: Work, each: _Game) -> Imported | Refused:
    judged, game, last = each
    if not isinstance(game, Logbook):
        return report(judged.file, game, new=False)
    try:
        new = admit(work, game, judged.file)
    except Fault as fault:
        return Refused(judged.file, fault)
    if last:
        _remember(work, judged)
    return report(judged.file, game, new)


def _recall(digest: str, session: Session) -> list[Summary] | None:
    games = session.db.value(_RECALL, digest=digest)
    return json.decode(games, type=list[Summary]) if games else None


def _remember(work: Work, judged: Judged) -> None:
    """Only a file whose games are all stored: what was refused is judged afresh each time."""
    *earlier, _ = judged.games
    if _recall(judged.digest, work) is None and all(_is_stored(work, game) for game in earlier):
        summaries = [summary(game) for game in judged.games if isinstance(game, Logbook)]
        work.db.run(_REMEMBER, digest=judged.digest, games=json.encode(summaries))


def _is_stored(work: Work, game: Logbook | Summary | Fault) -> bool:
    try:
        return isinstance(game, Logbook) and is_known(work, game)
    except Fault:
        return False
