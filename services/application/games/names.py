"""Who played a game, by name. Names are stored beside the log, so that they can be changed or erased."""

from collections.abc import Sequence

from msgspec import json

from ....domain.rules.game import AnyGame
from ....domain.rules.transcript import Lineup
from ....domain.table.game_log import names_at
from ....domain.table.table import Table
from ..model import LogMetadata, StoredLineup
from ..session import ReadSession


def stored_lineups(
    metadata: LogMetadata | None, first_step: int, seated: Sequence[str | None], last_left: int = 0
) -> list[StoredLineup]:
    """Returns the lineups that came with an import or from a fork's parent, then the players who joined here.

    Before a seat was last given up, others may have sat there. Those steps get no names.
    """
    if metadata is None:
        return []
    found, nameless = json.decode(metadata.lineups, type=list[StoredLineup]), ("",) * len(seated)
    if metadata.imported_from is None and found and last_left > first_step:
        found.append(StoredLineup(first_step, nameless))
    if metadata.imported_from is None and any(seated):
        found.append(StoredLineup(max(first_step, last_left), nameless, tuple(seated)))
    return found


def lineups(session: ReadSession, table: Table) -> list[Lineup]:
    stored = stored_lineups(session.metadata(table.id), table.setup.step, table.players, table.last_left)
    return [_named(session, lineup) for lineup in stored]


def current_names(session: ReadSession, table: Table) -> list[str]:
    return latest_names(session, session.metadata(table.id), table.game, table.players)


def latest_names(
    session: ReadSession, metadata: LogMetadata | None, game: AnyGame, seated: Sequence[str | None]
) -> list[str]:
    last = [_named(session, lineup) for lineup in stored_lineups(metadata, 0, seated)[-1:]]
    return names_at(game, last, last[0].step if last else 0)


def _named(session: ReadSession, lineup: StoredLineup) -> Lineup:
    players = (session.find_player(player) if player else None for player in lineup.players)
    return Lineup(lineup.step, tuple(player.name if player else "" for player in players) or lineup.seats)
