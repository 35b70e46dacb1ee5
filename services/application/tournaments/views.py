"""What is asked of tournaments in the store: the list, their steps, disputes, and the director's overview."""

from collections.abc import Sequence

from msgspec import Struct

from ....domain.log.canonical import digest
from ....domain.log.statements import Receipt
from ....domain.rules.words import quoted
from ....domain.tournaments.descriptions import tell
from ....domain.tournaments.evolve import DECODER
from ....domain.tournaments.matches import open_legs, sides_of
from ....domain.tournaments.names import Names
from ....domain.tournaments.pad_views import PadStatus, pad_status
from ....domain.tournaments.pads import confirmers
from ....domain.tournaments.results import Fixture
from ....domain.tournaments.state import Dispute, Tournament
from ....domain.tournaments.views import is_withheld
from ...answers import TournamentStep
from ...problems import Problem
from ..games.clocks import elapsed
from ..model import Player, TournamentListing
from ..players.access import require_director
from ..session import ReadSession
from ..streams import StoredTournament
from .labels import names

LOW_CLOCK = 60_000

_WITHHELD = "A result on a board that is still hidden."


class DisputeSight(Struct, frozen=True):
    """A dispute. `rulings` are those on it so far, each in words with its reason."""

    number: int
    fixture: Fixture
    game: str | None
    step: int | None
    player: str
    time: int | None
    reason: str
    open: bool
    rulings: list[str]


class PadProgress(Struct, frozen=True):
    """How far a real table's score pad has come: its number of `hands`, who can confirm it, and who disagrees."""

    status: PadStatus
    hands: int
    confirmers: list[str]
    disagreeing: list[str]


class Unfinished(Struct, frozen=True):
    """A table without a result. `absent` are the players who are not ready, and `low` those short of time.

    `clocks` are the milliseconds left now, by seat: of the grace, until the game has begun.
    """

    fixture: Fixture
    names: tuple[str, str]
    real: bool
    game: str | None = None
    paused: bool = False
    absent: Sequence[str] = ()
    clocks: Sequence[int] = ()
    low: Sequence[str] = ()
    pad: PadProgress | None = None


class Overview(Struct, frozen=True):
    unfinished: list[Unfinished]
    disputes: list[DisputeSight]


def complete_id(session: ReadSession, prefix: str) -> str:
    found = session.ids_starting(StoredTournament, prefix)
    if len(found) != 1:
        how_many = "More than one tournament's id starts" if found else "No tournament's id starts"
        raise Problem("ambiguous" if found else "not-found", f"{how_many} with {quoted(prefix)}.")
    return session.get(StoredTournament, found[0]).state.origin


def listings(session: ReadSession, player: str | None, before: int | None, limit: int) -> list[TournamentListing]:
    return session.store.tournaments.page(player, before, limit)


def named(session: ReadSession, tournament_id: str) -> tuple[Tournament, Names]:
    """Returns a tournament with its names, which is all that the domain's views and grids need."""
    current = session.tournament(tournament_id)
    return current, names(session, current)


def round_number(current: Tournament, wanted: int | None) -> int:
    """Returns the round that is asked for, or the last that is paired."""
    paired = len(current.rounds)
    if not 0 < (number := paired if wanted is None else wanted) <= paired:
        raise Problem("not-found", f"Round {max(number, 1)} has not been paired.")
    return number


def steps(session: ReadSession, tournament_id: str, after: int, limit: int) -> list[TournamentStep]:
    current, known = named(session, tournament_id)
    found = []
    for line in session.lines(current.id, after, min(after + limit, current.version)):
        step, step_hash = DECODER.decode(line), digest(line)
        shown = [event for event in step.events if not is_withheld(current, event)]
        told = " ".join(tell(current, known, event) for event in shown) or _WITHHELD
        receipt = session.signer.sign(Receipt(current.id, step.n, step_hash).text)
        found.append(TournamentStep(step.n, step.time, shown, step_hash, told, receipt))
    return found


def disputes(session: ReadSession, caller: Player, tournament_id: str) -> list[DisputeSight]:
    """Lists the disputes whose reasons the caller may read.

    A reason may speak of cards, so it is for the one who gave it and for directors who are not playing.
    Once the game has ended and its board is open, the other players at that table see it too.
    """
    current, known = named(session, tournament_id)
    own = current.entrant_of(caller.id)

    def may_see(dispute: Dispute) -> bool:
        filed = dispute.filed
        if filed.player == caller.id or (caller.directs and own is None):
            return True
        concerned = caller.directs or (own is not None and own.number in dispute.entrants)
        return concerned and filed.game not in current.running and not current.is_hidden(filed.fixture)

    return [_dispute(current, known, dispute) for dispute in current.disputes if may_see(dispute)]


def overview(session: ReadSession, director: Player, tournament_id: str) -> Overview:
    require_director(director)
    current, known = named(session, tournament_id)
    fixtures = [Fixture(number, table, open_legs(current, match)[0]) for number, table, match in current.pending()]
    unfinished = [_unfinished(session, current, known, fixture) for fixture in fixtures]
    return Overview(unfinished, [each for each in disputes(session, director, tournament_id) if each.open])


def _dispute(current: Tournament, known: Names, dispute: Dispute) -> DisputeSight:
    filed = dispute.filed
    rulings = [
        _WITHHELD if is_withheld(current, each) else f"{tell(current, known, each)} {known.reason(each.reason)}"
        for each in current.rulings
        if each.dispute == filed.dispute
    ]
    about = filed.dispute, filed.fixture, filed.game, filed.step
    return DisputeSight(
        *about, known.player(filed.player), dispute.time, known.reason(filed.reason), dispute.open, rulings
    )


def _unfinished(session: ReadSession, current: Tournament, known: Names, fixture: Fixture) -> Unfinished:
    first, second = (known.side(current, side) for side in sides_of(current, fixture))
    if (game := current.leg(fixture).game) is None:
        if not current.match(fixture).real:
            return Unfinished(fixture, (first, second), False)
        pad = current.leg(fixture).pad
        waiting, objecting = (list(map(known.player, each)) for each in (confirmers(current, fixture), pad.disagreeing))
        progress = PadProgress(pad_status(current, fixture), len(pad.hands), waiting, objecting)
        return Unfinished(fixture, (first, second), True, pad=progress)
    stored = session.game(game)
    table, players = stored.table, [known.player(player) for player in current.games[game].players]
    passed = elapsed(stored, session.uptime(), session.clock.now()).charged
    clocks = [max(0, left - passed * (seat in table.on_the_clock)) for seat, left in enumerate(table.clocks or ())]
    absent = [name for name, seated in zip(players, table.players, strict=True) if seated is None]
    low = [name for name, left in zip(players, clocks, strict=False) if left < LOW_CLOCK and table.started]
    return Unfinished(fixture, (first, second), False, game, table.paused, absent, clocks, low)
