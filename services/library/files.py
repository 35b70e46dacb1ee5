"""Reads and audits files."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from warnings import warn

from msgspec.structs import replace

from ...domain.formats.game_logs import error_of
from ...domain.log.chain import Verdict
from ...domain.log.chance import mix
from ...domain.log.notes import Verifier
from ...domain.rules.refusal import InputError
from ...domain.table.game_log import GameLog
from ...domain.table.history import History
from ..files.auditing import audit_file, read_key, unexamined
from ..files.bundles import audit_bundle, is_bundle
from ..files.disk import Unreadable, printable, sources
from ..files.reading import games_in, in_file, only_game
from .errors import builtin_errors
from .game import Game, Origin


def read(path: str | os.PathLike[str], *, partial: bool = False) -> Game:
    """Reads the game in a record, a scoresheet or a BrettspielWelt log.

    A file that breaks a rule or fails its audit raises ValueError. With `partial`, it is read up to that point.
    """
    with builtin_errors():
        game_log = only_game(Path(path), allow_partial=partial, if_several="Read it with read_all.")
        if not partial and (error := error_of(game_log)):
            raise in_file(printable(str(path)), error)
    return _game(game_log)


def read_all(*paths: str | os.PathLike[str]) -> Iterator[Game]:
    """Yields every game in these files, folders and zip files, one at a time. It warns of each that is refused."""
    with builtin_errors():
        for file, found in games_in(sources(map(Path, paths))):
            if error := found if isinstance(found, InputError) else error_of(found):
                warn(str(in_file(file, error)), stacklevel=2)
            elif isinstance(found, GameLog):
                yield _game(found)


def audit(path: str | os.PathLike[str], key: str | os.PathLike[str] | None = None) -> Verdict:
    """Audits one game's file, or a bundle. `key` is the host's verifier key, or a file that holds it.

    The result has the keys of `decklog audit --json` as attributes, such as `ok`, `problem` and `caveats`.
    """
    file = Path(path)
    with builtin_errors():
        pinned = None if key is None else read_key(os.fspath(key))
        if is_bundle(file):
            *_, (_, verdict) = audit_bundle(file, pinned, {})
        else:
            verdict = _only(_verdicts(file, pinned), file)
    return replace(verdict, evidence=verdict.evidence or ())


def _verdicts(file: Path, pinned: Verifier | None) -> Iterator[Verdict]:
    for source in sources([file]):
        try:
            yield from audit_file(source.read(), pinned, {})
        except Unreadable as error:
            raise in_file(source.name, error) from None
        except InputError as error:
            yield unexamined(error)


def _only(verdicts: Iterator[Verdict], file: Path) -> Verdict:
    found = list(islice(verdicts, 2))
    if len(found) != 1:
        raise ValueError(f"{printable(str(file))} holds {'several games' if found else 'no game'}.")
    return found[0]


def _game(game_log: GameLog) -> Game:
    """Whoever plays on from a step gets the file's own later draws, and beyond those some that its id fixes."""
    history = History(game_log.lines, game_log.secret)
    chance = history.chance_after(0)
    chance = replace(chance, seed=chance.seed or mix(history.table.id, ()))
    return Game(Origin(history.tables[0], chance, tuple(game_log.lineups)), tuple(game_log.lines), history.table)
