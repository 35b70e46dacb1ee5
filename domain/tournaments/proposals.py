"""Computes the next round's pairing, for the director to review before it is published."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from msgspec import UNSET, Struct
from msgspec.structs import replace

from ..rules.words import counted
from . import lots, seating, swiss
from .events import Paired, Sides
from .formats import format_of
from .formats.base import Schedule
from .state import BySide, Match, Tournament


class PairingInput(Struct, frozen=True):
    """The inputs of the next pairing: a `field` to pair at the least cost, or else a fixed `schedule`.

    If the seating is drawn, `secret` is the draw's, and gives the `lots_seed`. It can be sent to another process.
    """

    round: int
    seeds: tuple[int, ...]
    field: swiss.Field | seating.Field | None
    schedule: Schedule
    secret: str | None = None
    lots_seed: str = ""


class ProposedTable(Struct, frozen=True):
    sides: Sides
    costs: swiss.Costs | None
    partners: tuple[int, int] | None = None

    @property
    def by_side(self) -> BySide:
        return Match(self.sides, False, partners=self.partners or (None, None)).by_side


class Proposal(Struct, frozen=True):
    """A pairing that is not yet published. `breach` says why it needs the director's consent, if it does."""

    draft: PairingInput
    tables: tuple[ProposedTable, ...]
    bye: int | None
    bye_costs: swiss.Costs | None = None
    by_hand: bool = False
    breach: str | None = None
    sitting_out: tuple[int, ...] = ()
    warnings: tuple[str, ...] = ()

    def event(self, director: str) -> Paired:
        paired = Paired(director, self.draft.round, tuple(each.sides for each in self.tables), self.bye, self.by_hand)
        if not (partners := tuple(each.partners for each in self.tables if each.partners)):
            return paired
        secret = self.draft.secret if self.draft.secret and not self.by_hand else UNSET
        return replace(paired, partners=partners, sitting_out=self.sitting_out, secret=secret)


def draft(tournament: Tournament, secret_for: Callable[[int], str] | None = None) -> PairingInput:
    """`secret_for` gives the secret of a draw. It is needed only if the seating is drawn."""
    number, coming = len(tournament.rounds) + 1, format_of(tournament).next_round(tournament)
    if isinstance(coming, Schedule):
        return PairingInput(number, tournament.seeds, None, coming)
    if isinstance(coming, swiss.Field):
        return PairingInput(number, tournament.seeds, coming, Schedule())
    assert secret_for is not None
    secret = secret_for(number)
    return PairingInput(number, tournament.seeds, coming, Schedule(), secret, lots.seed_of(tournament, secret))


def validate_by_hand(made: PairingInput, tables: Sequence[swiss.Pair]) -> str | None:
    if made.field is None:
        return "Only a Swiss, or an individual event with drawn or ranked partners, can be paired by hand."
    named = [entrant for pair in tables for entrant in pair]
    if isinstance(made.field, seating.Field):
        whole = len(set(named).intersection(made.field.players)) == len(named) == len(made.field.players) // 4 * 4
        return None if whole else "Name four players for each table: two partners, and then their opponents."
    playing = {each.entrant for each in made.field.contenders}
    if len(set(named)) < len(named) or not playing.issuperset(named) or len(playing) - len(named) > 1:
        return "Name each entrant who is to play once. Of an odd number, the one left out has the bye."
    return None


def propose(made: PairingInput, by_hand: Sequence[swiss.Pair] | None = None) -> Proposal:
    if made.field is None:
        return _as_scheduled(made, made.schedule)
    if isinstance(made.field, seating.Field):
        return _seated(made, made.field, by_hand)
    if by_hand is None:
        pairs, bye = swiss.cheapest(made.field)
    else:
        pairs, named = tuple(by_hand), {entrant for pair in by_hand for entrant in pair}
        bye = next((each.entrant for each in made.field.contenders if each.entrant not in named), None)
    costs = swiss.Pricing(made.field).of(pairs, bye)
    tables = tuple(ProposedTable(pair, each) for pair, each in zip(pairs, costs, strict=False))
    hand = by_hand is not None
    return Proposal(made, tables, bye, None if bye is None else costs[-1], hand, _broken_hard_rules(costs, hand))


def _as_scheduled(made: PairingInput, schedule: Schedule) -> Proposal:
    tables = (
        ProposedTable(sides, None, partners) for sides, partners in zip_longest(schedule.tables, schedule.partners)
    )
    return Proposal(made, tuple(tables), schedule.bye, sitting_out=schedule.sitting_out)


def _seated(made: PairingInput, field: seating.Field, by_hand: Sequence[swiss.Pair] | None) -> Proposal:
    """Seats an individual event. By hand, each pair is two partners, and two pairs in a row share a table."""
    if by_hand is None:
        return _as_scheduled(made, Schedule.of_seats(*seating.seat(field, made.lots_seed)))
    tables = tuple((a, b, c, d) for (a, c), (b, d) in zip(by_hand[::2], by_hand[1::2], strict=True))
    chosen = seating.Seating(tables, tuple(sorted(set(field.players).difference(*tables))))
    repeats = seating.repeated_partners(field.earlier, chosen)
    broken = [counted(repeats, "repeated partnership")] if repeats else []
    broken += ["a player who sits out before their turn"] if seating.sits_out_of_turn(field, chosen.sitting_out) else []
    breach = f"This seating has {' and '.join(broken)}." if broken else None
    return replace(_as_scheduled(made, Schedule.of_seats(*chosen)), by_hand=True, breach=breach)


def _broken_hard_rules(costs: Sequence[swiss.Costs], by_hand: bool) -> str | None:
    rematches = sum(each.rematches > 0 for each in costs)
    broken = [counted(rematches, "rematch", "rematches")] if rematches else []
    broken += ["a bye for an entrant who has had a free point"] if any(each.earlier_byes for each in costs) else []
    start = "This pairing has" if by_hand else "No pairing keeps the hard rules. The cheapest has"
    return f"{start} {' and '.join(broken)}." if broken else None
