"""The kinds of stream in the event store. A stream is one log, with the state that its steps fold into."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct, json

from ...domain.log.step import Step
from ...domain.seasons import evolve as seasons
from ...domain.seasons.state import Season
from ...domain.table import evolve as tables
from ...domain.table.table import Table
from ...domain.table.terms import Board, Seeded
from ...domain.tournaments import evolve as tournaments
from ...domain.tournaments.state import Tournament
from .model import LogMetadata, Origin, Status, has_role

State = TypeVar("State", Table, Tournament, Season)

NO_STEPS = -1
"""The version of a log that does not exist."""


class Stream(Struct, Generic[State], frozen=True, gc=False):
    """A stored log as it stands.

    `uptime` is the service's uptime at its last step, if time counts for it.
    `snapshot` is the version of its last snapshot.
    """

    kind: ClassVar[str]
    state: State
    metadata: LogMetadata
    uptime: int | None = None
    snapshot: int = 0

    @staticmethod
    def fold(lines: Sequence[bytes], state: Any = None, /) -> State:
        """Returns the state after these steps, which follow `state` or start the log."""
        raise NotImplementedError

    @staticmethod
    def decoder(first_line: bytes) -> json.Decoder[Step[Any]]:
        raise NotImplementedError

    @property
    def live(self) -> bool:
        """Whether it can take more steps. An import cannot, finished or not."""
        return not self.state.closed and self.metadata.imported_from is None

    def advanced(self, state: State, uptime: int | None = None) -> Self:
        return type(self)(state, self.metadata, uptime, self.snapshot)


class StoredGame(Stream[Table], frozen=True):
    kind = "game"
    fold = staticmethod(tables.fold)

    @staticmethod
    def decoder(first_line: bytes) -> json.Decoder[Step[Any]]:
        return tables.decoder_for(tables.game_of(first_line))

    @property
    def table(self) -> Table:
        return self.state

    @property
    def imported(self) -> bool:
        return self.metadata.imported_from is not None

    @property
    def expires(self) -> bool:
        return self.metadata.creator is not None and self.state.waiting

    @property
    def holders(self) -> Sequence[str | None]:
        """Each seat's player, or the one for whom it is reserved."""
        return self.state.setup.terms.reserved or self.state.players

    @property
    def server_bots(self) -> list[int]:
        """The seats that a server plays. A seeded or a local game is played by the command that started it."""
        seats = [seat for seat, player in enumerate(self.holders) if has_role(player, "bot")]
        if seats and self.live and self.origin != "seeded":
            return [] if any(has_role(player, "local") for player in self.holders) else seats
        return []

    @property
    def may_be_hidden(self) -> bool:
        """Whether it could belong to a duplicate board: as an online table, or as a scoresheet."""
        return self.imported or isinstance(self.state.setup.source, Board)

    @property
    def status(self) -> Status:
        table = self.state
        if table.closed:
            return "finished"
        if self.imported:
            return "unfinished"
        return "paused" if table.paused else "running" if table.started else "open"

    @property
    def origin(self) -> Origin:
        setup = self.state.setup
        if setup.study:
            return "fork"
        return "import" if self.imported else "seeded" if isinstance(setup.source, Seeded) else "hosted"


class StoredTournament(Stream[Tournament], frozen=True):
    kind = "tournament"
    fold = staticmethod(tournaments.fold)

    @staticmethod
    def decoder(first_line: bytes) -> json.Decoder[Step[Any]]:
        return tournaments.DECODER


class StoredSeason(Stream[Season], frozen=True):
    kind = "season"
    fold = staticmethod(seasons.fold)

    @staticmethod
    def decoder(first_line: bytes) -> json.Decoder[Step[Any]]:
        return seasons.DECODER


KINDS: dict[str, type[Stream[Any]]] = {each.kind: each for each in (StoredGame, StoredTournament, StoredSeason)}

S = TypeVar("S", bound=Stream[Any])


class Append(Struct, Generic[S], gc=False):
    """New steps of one log, with the stream before and after them. A new log has no `before`."""

    before: S | None
    after: S
    lines: list[bytes]

    @property
    def first(self) -> int:
        """The number of the first new step."""
        return self.after.state.version + 1 - len(self.lines)
