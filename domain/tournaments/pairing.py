"""Pairing the next round, in any system: when it can be done, and what may be published."""

from collections.abc import Sequence

from ..rules.words import counted, listed
from . import swiss
from .events import Paired
from .schedules import scheduled
from .state import Tournament


def roster_order(tournament: Tournament) -> tuple[int, ...]:
    return tuple(entrant.number for entrant in tournament.entrants if not entrant.withdrawn)


def validate_seeds(tournament: Tournament, seeds: Sequence[int]) -> str | None:
    plan, entered = tournament.plan, roster_order(tournament)
    if len(entered) < plan.fewest_entrants:
        return f"A {plan.system} tournament needs {plan.fewest_entrants} entrants, and this has {len(entered)}."
    if tuple(seeds if plan.seeding == "roster" else sorted(seeds)) != entered:
        return "The seeds are not the entrants, in the order that the plan asks for."
    return None


def unfinished(tournament: Tournament) -> str | None:
    waiting = [f"{number}.{table}" for number, table, _ in tournament.pending()]
    if waiting:
        shown = listed([*waiting[:8], *([f"{len(waiting) - 8} more"] if len(waiting) > 8 else [])])
        return f"No result yet at {counted(len(waiting), 'table')} (round.table): {shown}."
    return "A game is still running." if tournament.running else None


def not_ready(tournament: Tournament) -> str | None:
    """Why no round can be paired now."""
    if tournament.closed:
        return "The tournament is closed."
    if not tournament.seeds:
        return "The entrants are not seeded."
    if len(tournament.rounds) >= tournament.length:
        return f"All {counted(tournament.length, 'round')} have been paired."
    if waiting := unfinished(tournament):
        return waiting
    if tournament.plan.system == "swiss" and len(swiss.field_of(tournament).contenders) < 2:
        return "Fewer than two entrants are left to play."
    return None


def validate(tournament: Tournament, paired: Paired) -> str | None:
    """All but whether a Swiss pairing is the cheapest, which is slow to find out."""
    number = len(tournament.rounds) + 1
    if paired.round != number:
        return f"Round {number} is the next to be paired."
    if tournament.plan.system != "swiss":
        as_scheduled = not paired.by_hand and (paired.tables, paired.bye) == scheduled(tournament, number)
        return None if as_scheduled else f"A {tournament.plan.system} keeps to its schedule."
    field, pairs = swiss.field_of(tournament), pairs_of(paired)
    named = [entrant for pair in pairs for entrant in pair] + ([] if paired.bye is None else [paired.bye])
    if sorted(named) != sorted(each.entrant for each in field.contenders):
        return "A pairing names each entrant who is to play exactly once."
    if not paired.by_hand and pairs != swiss.arranged(field, pairs):
        return "The tables are not in their order, or the sides are not as the rules give them."
    return None


def pairs_of(paired: Paired) -> tuple[swiss.Pair, ...]:
    return tuple((first or 0, second or 0) for first, second in paired.tables)
