"""Turns stored games and tournaments into rows of the fact tables. It runs in worker processes."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import DecodeError, json

from ...domain.analytics.replay import Replay
from ...domain.analytics.rows import Provenance, SeatedPlayers, facts_of
from ...domain.analytics.tournament_rows import tournament_facts
from ...domain.log.chain import AuditFailure
from ...domain.rules.facts import Fact, TournamentFact
from ...domain.table.history import History
from ...domain.tournaments.evolve import DECODER
from ..application.games.names import stored_lineups
from ..application.host import Host
from ..application.model import StoredLineup
from ..application.session import ReadSession
from ..application.streams import StoredGame
from ..problems import Problem
from .backlog import Batch


class RowExtractor:
    """Turns a batch into JSON Lines for each table."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def __call__(self, batch: Batch) -> tuple[Batch, dict[str, bytes]]:
        tables: dict[str, list[Fact | TournamentFact]] = defaultdict(list)
        for game_id in batch.ready:
            for fact in self._host.read(lambda session, game_id=game_id: _facts(session, game_id)):
                tables[fact.table].append(fact)
        for tournament in batch.tournaments:
            for fact in self._host.read(lambda session, tournament=tournament: _tournament_facts(session, tournament)):
                tables[fact.table].append(fact)
        return batch, {table: json.Encoder().encode_lines(rows) for table, rows in tables.items()}


def _facts(session: ReadSession, game_id: str) -> Iterator[Fact]:
    try:
        history = History(session.lines(game_id))
    except (AuditFailure, DecodeError):
        raise Problem("unusable-store", f"Game {game_id} cannot be opened. Run `decklog audit {game_id}`.") from None
    table, metadata = history.table, session.metadata(game_id)
    assert metadata is not None
    seated = stored_lineups(metadata, table.setup.step, table.players, table.last_left)
    ours = [session.find_player(player) for player in {p for lineup in seated for p in lineup.players if p}]
    bots = frozenset(player.id for player in ours if player and player.is_bot)
    return facts_of(
        Replay.of_history(history),
        Provenance(
            StoredGame(table, metadata).origin, metadata.imported_from, list(map(_seated_players, seated)), bots
        ),
    )


def _seated_players(lineup: StoredLineup) -> SeatedPlayers:
    return (
        SeatedPlayers(lineup.step, lineup.players) if lineup.players else SeatedPlayers.named(lineup.step, lineup.seats)
    )


def _tournament_facts(session: ReadSession, tournament: str) -> Iterator[TournamentFact]:
    """The title is left out, because it can be erased. It is read at each query, as names are."""
    newest = session.tournament(tournament)
    steps = [DECODER.decode(line) for line in session.lines(newest.id, upto=newest.version)]
    people = session.find_players(sorted(newest.people)).values()
    bots = {player.id for player in people if player and player.is_bot}
    return tournament_facts(session.last_closed(tournament) or newest, steps, bots=bots)
