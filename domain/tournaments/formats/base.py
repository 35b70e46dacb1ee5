"""The interface that every tournament format implements."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, Protocol, Self

from .. import seating
from ..events import Paired, Sides, TournamentEvent
from ..names import Names
from ..plan import FormatTraits, Plan
from ..ranking import Ranking, rank_by_tiebreaks
from ..results import Fixture
from ..scorecards import scorecards_of
from ..state import Match, Tournament
from ..swiss import Field
from ..tiebreaks import MEANINGS, Group


class Schedule(NamedTuple):
    """Who plays where in a round. The fields are those of `Paired`."""

    tables: tuple[Sides, ...] = ()
    bye: int | None = None
    partners: tuple[tuple[int, int], ...] = ()
    sitting_out: tuple[int, ...] = ()

    @classmethod
    def of(cls, paired: Paired) -> Self:
        return cls(paired.tables, paired.bye, paired.partners or (), paired.sitting_out or ())

    @classmethod
    def of_seats(cls, tables: Sequence[seating.Seats], sitting_out: Sequence[int]) -> Self:
        sides, partners = (tuple((table[first], table[first + 1]) for table in tables) for first in (0, 2))
        return cls(sides, None, partners, tuple(sitting_out))


class HostInputs(Protocol):
    """The values in automatic steps that only the host can provide. Boards are counted through all rounds, from 0."""

    def game_id(self) -> str: ...
    def commitment(self, board: int) -> str: ...
    def secret(self, board: int) -> str: ...
    def lots_commitment(self) -> str: ...


class Format(FormatTraits):
    """The rules in which one tournament format differs from the others.

    A format must define `length` and `next_round`. The other defaults describe a fixed field that follows a schedule,
    plays one game in each match, and is ranked by points and tie-breaks. `FormatTraits` has the part of the interface
    that needs only a plan.
    """

    # Pairing

    def has_open_field(self, t: Tournament) -> bool:
        """Returns whether entrants may enter late, take leave and return, and so whether a round can be unpaired."""
        return False

    def validate_entrants(self, plan: Plan, entrants: int) -> str | None:
        """Says why round 1 cannot be paired for this many entrants, although they are enough, if it cannot."""
        return None

    @abstractmethod
    def next_round(self, t: Tournament) -> Schedule | Field | seating.Field:
        """Returns the next round's tables, or a field for the caller to pair at the least cost."""

    def not_ready(self, t: Tournament) -> str | None:
        """Says why the next round cannot be paired although the last one is finished, if it cannot."""
        return None

    def nobody_left(self, t: Tournament) -> bool:
        """Returns whether the results have put every entrant out, so that no further round can be played."""
        return False

    def validate_pairing(self, t: Tournament, paired: Paired) -> str | None:
        """Says why this pairing of the next round is not allowed, if it is not. It must be quick."""
        as_scheduled = not paired.by_hand and Schedule.of(paired) == self.next_round(t)
        return None if as_scheduled else f"This {t.plan.system} tournament keeps to its schedule."

    def audit_pairing(self, t: Tournament, paired: Paired, step: int) -> list[str]:
        """Makes the slow checks of a valid pairing. Returns caveats, or raises an `AuditFailure`."""
        return []

    # Matches

    def legs(self, t: Tournament, match: Match) -> range:
        """Returns the numbers of the match's games, as far as they are known yet."""
        return range(1, 2)

    def swaps_sides(self, fixture: Fixture) -> bool:
        """Returns whether the match's second entrant has side 0 in this game."""
        return False

    def is_short(self, plan: Plan, fixture: Fixture) -> bool:
        """Returns whether this game is played with the options `TournamentDefaults.short`."""
        return False

    def held_up(self, t: Tournament, round_number: int, table: int) -> bool:
        """Returns whether the match must wait for another one before it begins."""
        return False

    def advancing(self, t: Tournament, match: Match) -> int | None:
        """Returns the entrant who goes on from this match, in a format that eliminates the other."""
        return None

    def automatic_step(
        self, t: Tournament, inputs: HostInputs, forfeits: Sequence[TournamentEvent]
    ) -> Sequence[TournamentEvent]:
        """Returns the events of the step that the host must write before it sets any game, if there is one.

        `forfeits` is the step that withdrawals have made due. A format may put its own steps before or after it.
        """
        return forfeits

    # Standings

    def rank(self, t: Tournament, rounds: int | None, eligible: Group) -> Ranking:
        """Orders the entrants who are not disqualified, after so many rounds or after all."""
        return rank_by_tiebreaks(t, scorecards_of(t, rounds), eligible)

    def tiebreak_meanings(self, plan: Plan) -> list[tuple[str, str]]:
        """Returns the name and the explanation of each tie-break, in the order in which they apply."""
        return [(name, MEANINGS[name]) for name in plan.tiebreaks]

    def round_points(self, t: Tournament, number: int) -> dict[int, float] | None:
        """Returns what each entrant earned in a round, if that depends on the other tables too."""
        return None

    # Messages

    def misfits(self, t: Tournament, names: Names) -> dict[Fixture, str]:
        """Describes each match that was played by others than the earlier results now demand."""
        return {}

    def warnings(self, t: Tournament, entrants: int, rounds: int, common: list[str]) -> list[str]:
        """Returns the director's warnings: the format's own, before or after those `common` to all formats.

        `entrants` is how many are still in, and `rounds` how many rounds they will play.
        """
        return common

    def caveats(self, t: Tournament) -> list[str]:
        """Returns what an audit cannot prove about this tournament because of its format."""
        return []
