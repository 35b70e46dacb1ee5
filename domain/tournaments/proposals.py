"""Computes the next round's pairing, for the director to review before it is published."""

from collections.abc import Sequence

from msgspec import Struct

from ..rules.words import counted
from . import swiss
from .events import Sides
from .formats import format_of
from .formats.base import Schedule
from .state import Tournament


class PairingInput(Struct, frozen=True):
    """The inputs of the next pairing: a `field` to pair at the least cost, or else a fixed `schedule`.

    It can be sent to another process.
    """

    round: int
    seeds: tuple[int, ...]
    field: swiss.Field | None
    schedule: Schedule


class ProposedTable(Struct, frozen=True):
    sides: Sides
    costs: swiss.Costs | None


class Proposal(Struct, frozen=True):
    """A pairing that is not yet published. `breach` says which hard rule it breaks, if it breaks one."""

    draft: PairingInput
    tables: tuple[ProposedTable, ...]
    bye: int | None
    bye_costs: swiss.Costs | None = None
    by_hand: bool = False
    breach: str | None = None


def draft(tournament: Tournament) -> PairingInput:
    number, coming = len(tournament.rounds) + 1, format_of(tournament).next_round(tournament)
    if isinstance(coming, swiss.Field):
        return PairingInput(number, tournament.seeds, coming, ((), None))
    return PairingInput(number, tournament.seeds, None, coming)


def validate_by_hand(made: PairingInput, tables: Sequence[swiss.Pair]) -> str | None:
    if made.field is None:
        return "Only a Swiss can be paired by hand."
    named, playing = [entrant for pair in tables for entrant in pair], {each.entrant for each in made.field.contenders}
    if len(set(named)) < len(named) or not playing.issuperset(named) or len(playing) - len(named) > 1:
        return "Name each entrant who is to play once. Of an odd number, the one left out has the bye."
    return None


def propose(made: PairingInput, by_hand: Sequence[swiss.Pair] | None = None) -> Proposal:
    if made.field is None:
        return Proposal(made, tuple(ProposedTable(sides, None) for sides in made.schedule[0]), made.schedule[1])
    if by_hand is None:
        pairs, bye = swiss.cheapest(made.field)
    else:
        pairs, named = tuple(by_hand), {entrant for pair in by_hand for entrant in pair}
        bye = next((each.entrant for each in made.field.contenders if each.entrant not in named), None)
    costs = swiss.Pricing(made.field).of(pairs, bye)
    tables = tuple(ProposedTable(pair, each) for pair, each in zip(pairs, costs, strict=False))
    hand = by_hand is not None
    return Proposal(made, tables, bye, None if bye is None else costs[-1], hand, _broken_hard_rules(costs, hand))


def _broken_hard_rules(costs: Sequence[swiss.Costs], by_hand: bool) -> str | None:
    rematches = sum(each.rematches > 0 for each in costs)
    broken = [counted(rematches, "rematch", "rematches")] if rematches else []
    broken += ["a bye for an entrant who has had a free point"] if any(each.earlier_byes for each in costs) else []
    start = "This pairing has" if by_hand else "No pairing keeps the hard rules. The cheapest has"
    return f"{start} {' and '.join(broken)}." if broken else None
